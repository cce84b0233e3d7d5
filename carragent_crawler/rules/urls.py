"""One spelling for each URL: the one that is judged, sent and stored."""

import re
import socket
from contextlib import suppress

from w3lib.url import safe_url_string
from yarl import URL

LONGEST_URL = 2000
_HOST = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}|[0-9a-f]*:[0-9a-f:.]+")


def clean_url(text: str, base: str | None = None) -> str | None:
    """The absolute http(s) URL that `text` stands for, or None.

    It has a lower-case ASCII host, and no login, default port, dot segment or fragment.
    """
    if len(text) > LONGEST_URL:
        return None
    try:
        url = URL(text.strip())
        if base:
            url = URL(str(URL(base, encoded=True).join(url)))  # spelled as if it came whole
        host = (url.raw_host or "").lower().removesuffix(".")
        if url.scheme not in ("http", "https") or len(host) > 253 or not _HOST.fullmatch(host):
            return None
        with suppress(OSError):  # 2130706433 and 0x7f.1 are addresses too
            host = socket.inet_ntoa(socket.inet_aton(host))
        origin = URL.build(scheme=url.scheme, host=host, port=url.explicit_port)
        clean = safe_url_string(f"{origin}{url.raw_path_qs}")
    except ValueError:
        return None
    return clean if len(clean) <= LONGEST_URL else None


def origin_of(url: str) -> str:
    """`https://host[:port]` of a clean URL."""
    return "/".join(url.split("/", 3)[:3])


def path_of(url: str) -> str:
    """The path and query of a clean URL."""
    return url.removeprefix(origin_of(url))


def host_of(url: str) -> str:
    return URL(url, encoded=True).raw_host or ""
