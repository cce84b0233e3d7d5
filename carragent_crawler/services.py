"""HTTP calls to the operator's own services, which may be on a private network."""

import json
import ssl
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Any
from urllib.parse import urlencode

import httpcore2
from yarl import URL

from carragent_crawler import policy
from carragent_crawler.errors import InputError, ServiceError

LARGEST_REPLY = 16 * 1024 * 1024


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self) -> dict[str, Any]:
        """The body's JSON object; empty if it holds none."""
        try:
            value = json.loads(self.body)
        except ValueError:
            return {}
        return value if isinstance(value, dict) else {}


class Service:
    """One endpoint. It follows no redirect, and a login in its URL becomes Basic authentication."""

    def __init__(self, name: str, url: str, headers: Mapping[str, str] | None = None) -> None:
        try:
            parsed = URL(url.strip())
        except ValueError:
            parsed = URL()
        if parsed.scheme not in ("http", "https") or not parsed.host:
            raise InputError(f"the address of {name} must start with http:// or https://")
        self.name = name
        self.url = str(parsed.with_user(None)).rstrip("/")
        self._headers = {"User-Agent": policy.USER_AGENT, "Accept": "application/json"}
        self._headers |= headers or {}
        if not all(value.isascii() and value.isprintable() for value in self._headers.values()):
            raise InputError(f"the key for {name} holds a character that no key has")
        if parsed.user:
            login = b64encode(f"{parsed.user}:{parsed.password or ''}".encode()).decode()
            self._headers["Authorization"] = f"Basic {login}"

    def get(self, path: str, query: Mapping[str, object], seconds: float = 30) -> Reply:
        return self._call("GET", f"{path}?{urlencode(query)}", {}, None, seconds)

    def post_json(self, path: str, value: object, seconds: float = 30) -> Reply:
        headers = {"Content-Type": "application/json"}
        return self._call("POST", path, headers, json.dumps(value).encode(), seconds)

    def post_form(self, path: str, fields: Mapping[str, object], seconds: float = 30) -> Reply:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._call("POST", path, headers, urlencode(fields, doseq=True).encode(), seconds)

    def _call(
        self, method: str, path: str, headers: dict[str, str], content: bytes | None, seconds: float
    ) -> Reply:
        deadline = monotonic() + seconds
        context = ssl.create_default_context() if self.url.startswith("https:") else None
        try:
            with (
                httpcore2.ConnectionPool(ssl_context=context) as pool,
                pool.stream(
                    method,
                    self.url + path,
                    headers=list((self._headers | headers).items()),
                    content=content,
                    extensions={"timeout": dict.fromkeys(("connect", "write", "read"), seconds)},
                ) as response,
            ):
                body = bytearray()
                for chunk in response.iter_stream():
                    body += chunk
                    if monotonic() > deadline:
                        raise httpcore2.ReadTimeout
                    if len(body) > LARGEST_REPLY:
                        raise ServiceError(f"{self.name} at {self.url} sent an endless reply")
        except httpcore2.TimeoutException:
            raise ServiceError(
                f"{self.name} at {self.url} did not answer within {seconds:g} s"
            ) from None
        except (httpcore2.NetworkError, httpcore2.RemoteProtocolError) as error:
            raise ServiceError(f"{self.name} at {self.url} can't be reached: {error}") from None
        received = {key.decode().lower(): text.decode("latin-1") for key, text in response.headers}
        return Reply(response.status, received, bytes(body))
