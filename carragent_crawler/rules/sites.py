"""Which site a URL belongs to, and which sites are never visited."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Self

from scrapy.settings import BaseSettings
from yarl import URL

from carragent_crawler.errors import InputError
from carragent_crawler.rules.addresses import as_address
from carragent_crawler.rules.suffixes import domain_size, has_known_suffix
from carragent_crawler.rules.urls import clean_url, host_of

_RESERVED_SUFFIXES = (".example", ".test")


def site_of(url: str) -> str:
    """The site of a clean URL: its registrable domain, or its tenant on a shared host."""
    host = host_of(url)
    if tenant_path := _tenant_paths().get(host.removeprefix("www.")):
        tenant = tenant_path.match(URL(url, encoded=True).raw_path.lower())
        return host.removeprefix("www.") + (tenant[0] if tenant else "")
    return _site_of_host(host)


def typed_url(text: str) -> str | None:
    """The clean URL of an address as people type it, a bare domain included, or None."""
    text = text.strip().strip("<>\"'")
    if "://" not in text:
        if re.match(r"[^/]*[@\s]|[\d.,]+$", text):  # an email address, words or a number
            return None
        text = f"http://{text.removeprefix('//')}"
    if not (url := clean_url(text)):
        return None
    host = host_of(url)
    if as_address(host) or host.endswith(_RESERVED_SUFFIXES):
        return url
    return url if "." in host and has_known_suffix(host) else None


def typed_site(text: str) -> str:
    if not (url := typed_url(text)):
        raise InputError(f"{text!r} is not a site's address, such as example.com")
    return site_of(url)


def is_shared_host(site: str) -> bool:
    """Whether many businesses have their sites under this name."""
    return site in _tenant_paths() or _site_of_host(f"tenant.{site}") != site


class ExcludedSites:
    """Social networks, marketplaces and directories, with the operator's additions."""

    def __init__(self, additions: Iterable[str] = ()) -> None:
        self._names = {*_entries("excluded-sites.txt"), *additions}

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        entries = " ".join(settings.getlist("CARRAGENT_EXCLUDED_SITES")).split()
        try:
            return cls(map(typed_site, entries))
        except InputError as error:
            raise InputError(f"CARRAGENT_EXCLUDED_SITES: {error}") from None

    def __contains__(self, url: str) -> bool:
        site, labels = site_of(url), host_of(url).split(".")
        names = {site, *(".".join(labels[start:]) for start in range(len(labels)))}
        if "/" not in site and domain_size(site, only_icann=True) == site.count(".") + 1:
            names.add(f"{site.partition('.')[0]}.*")
        return not self._names.isdisjoint(names)


@lru_cache(maxsize=1024)
def _site_of_host(host: str) -> str:
    if as_address(host):
        return host
    host = host.removeprefix("www.") if host.count(".") > 1 else host
    labels = host.split(".")
    size = domain_size(host) or len(labels)
    if ".".join(labels[-size:]) in _shared_hosts():
        size += 1
    return ".".join(labels[-size:])


@cache
def _shared_hosts() -> frozenset[str]:
    return frozenset(entry for entry in _entries("shared-hosts.txt") if "/" not in entry)


@cache
def _tenant_paths() -> dict[str, re.Pattern[str]]:
    entries = (entry.partition("/") for entry in _entries("shared-hosts.txt"))
    return {host: re.compile(f"/{path}") for host, _, path in entries if path}


def _entries(name: str) -> list[str]:
    text = (files(__package__) / "data" / name).read_text(encoding="utf-8")
    return re.sub(r"#.*", "", text).split()
