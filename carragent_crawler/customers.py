"""A customer's profile, and the checks on its fields wherever they are typed."""

import re
import unicodedata
from dataclasses import dataclass, field

from carragent_crawler.errors import InputError


@dataclass
class Customer:
    id: str
    offer: str | None = None
    queries: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    excludes: list[str] = field(default_factory=list)
    areas: list[str] = field(default_factory=list)
    country: str = "CA"
    language: str = "fr"
    paused: bool = False

    @property
    def is_scheduled(self) -> bool:
        """Whether the customer gets a weekly search."""
        return bool(self.queries) and not self.paused


def customer_id(text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip().lower())
    if not re.fullmatch(r"\w[\w.@+ -]{0,99}", name):
        raise InputError(
            f"{text!r} is not a customer id: use up to 100 letters, digits, spaces and . _ - @ +"
        )
    return name


def country_code(text: str) -> str:
    from phonenumbers import SUPPORTED_REGIONS

    code = text.strip().upper()
    if code not in SUPPORTED_REGIONS:
        raise InputError(f"{text!r} is not a country: use a two-letter code such as CA, FR or US")
    return code


def language_code(text: str) -> str:
    if not (match := re.fullmatch(r"(fr|en)([-_][a-z]{2})?", text.strip().lower())):
        raise InputError(f"{text!r} is not a supported language: use fr or en")
    return match[1]


def query_text(text: str) -> str:
    query = " ".join(unicodedata.normalize("NFC", text).split())
    if not query:
        raise InputError("the query is empty")
    if len(query) > 400:
        raise InputError("the query is longer than the 400 characters that providers take")
    return query
