"""The client of one service."""

import json
from base64 import b64encode
from collections.abc import Mapping
from http.client import HTTPException
from urllib.parse import urlencode

from w3lib.url import safe_url_string
from yarl import URL

from carragent_crawler import policy
from carragent_crawler.errors import InputError, ServiceError
from carragent_crawler.services.deadline import Deadline
from carragent_crawler.services.endpoint import Endpoint
from carragent_crawler.services.exchange import EndlessReplyError, Exchange
from carragent_crawler.services.reply import Reply

_SHORTEST_SECRET = 4  # to hide the 1 of "?v=1" would only garble a message


class Service:
    """Calls one service at a base URL, and keeps that URL's secrets out of every message.

    A login in the URL becomes Basic authentication, and its query goes with every call. It follows
    no redirect, takes no proxy from the environment, and trusts the system's certificates. A call
    blocks for `seconds` at most, and raises ServiceError if no whole reply comes.
    """

    def __init__(
        self,
        name: str,
        url: str,
        headers: Mapping[str, str] | None = None,
        *,
        login: tuple[str, str] | None = None,
        without_suffix: str = "",
    ) -> None:
        """`login` serves if the URL has none. `without_suffix` is cut from the URL's path."""
        endpoint, given = Endpoint.parse(name, url), dict(headers or {})
        if not all(value.isascii() and value.isprintable() for value in given.values()):
            raise InputError(f"the key for {name} holds a character that no key has")
        self.name = name
        self.url = endpoint.url  # safe to show
        if self.url.removesuffix(without_suffix).count("/") > 1:  # a host named "search" stays
            self.url = self.url.removesuffix(without_suffix)
        self._query = endpoint.query
        self._secrets = endpoint.secrets
        if login := endpoint.login or login:
            given["Authorization"] = f"Basic {b64encode(':'.join(login).encode()).decode()}"
            self._secrets.append(login[1])
        self._secrets += [
            value.rpartition(" ")[2] for header, value in given.items() if _holds_a_key(header)
        ]
        self._headers = {"User-Agent": policy.USER_AGENT, "Accept": "application/json"} | given

    def get(self, path: str, query: Mapping[str, object], seconds: float | Deadline = 30) -> Reply:
        return self._call("GET", path, seconds, query=urlencode(query))

    def get_range(self, path: str, span: str, seconds: float | Deadline = 30) -> Reply:
        """Asks for part of a file. `span` is as HTTP writes it: "0-99", or "-8" for its end."""
        return self._call("GET", path, seconds, {"Accept": "*/*", "Range": f"bytes={span}"})

    def post_json(self, path: str, value: object, seconds: float | Deadline = 30) -> Reply:
        headers = {"Content-Type": "application/json"}
        return self._call("POST", path, seconds, headers, json.dumps(value).encode())

    def post(
        self, path: str, content: bytes, headers: Mapping[str, str], seconds: float | Deadline = 30
    ) -> Reply:
        return self._call("POST", path, seconds, headers, content)

    def post_form(
        self, path: str, fields: Mapping[str, object], seconds: float | Deadline = 30
    ) -> Reply:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._call("POST", path, seconds, headers, urlencode(fields, doseq=True).encode())

    def redact(self, text: object) -> str:
        """The service's own words, less any secret of ours that they repeat."""
        shown = str(text)
        for secret in sorted(self._secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                shown = shown.replace(secret, "…")
        return shown

    def _call(
        self,
        method: str,
        path: str,
        seconds: float | Deadline,
        headers: Mapping[str, str] | None = None,
        content: bytes | None = None,
        query: str = "",
    ) -> Reply:
        deadline = seconds if isinstance(seconds, Deadline) else Deadline(seconds)
        path, _, own_query = path.partition("?")
        query = "&".join(filter(None, (self._query, own_query, query)))
        url, who = f"{self.url}{path}{query and '?'}{query}", f"{self.name} at {self.url}"
        headers = {**self._headers, **(headers or {})}
        try:
            target = URL(safe_url_string(url), encoded=True)
            return Exchange(method, target, headers, content).run(deadline)
        except TimeoutError:
            allowed = round(deadline.ends_at - deadline.started, 2)
            raise ServiceError(f"{who} did not answer within {allowed:g} s") from None
        except EndlessReplyError:
            raise ServiceError(f"{who} sent an endless reply") from None
        except (OSError, HTTPException, ValueError) as error:
            raise ServiceError(f"{who} can't be reached: {self.redact(error)}") from None


def _holds_a_key(header: str) -> bool:
    return any(word in header.lower() for word in ("auth", "key", "secret", "token"))
