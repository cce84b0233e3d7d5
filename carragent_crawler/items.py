"""A prospect and its parts."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from carragent_crawler import clock

Flag = Literal["no_solicitation", "email_protected", "contact_form"]
Status = Literal["new", "kept", "dismissed", "contacted"]
Verdict = Literal["yes", "no", "unclear"]

LIKELY_BUYER = "likely buyer"  # the language model's criterion


@dataclass
class Email:
    value: str
    kind: Literal["role", "personal"]
    source_url: str
    quote: str


@dataclass
class Phone:
    value: str
    source_url: str


@dataclass
class Address:
    street: str | None = None
    city: str | None = None
    region: str | None = None
    postal_code: str | None = None
    country: str | None = None


@dataclass
class Reason:
    criterion: str
    verdict: Verdict
    quote: str | None = None
    source_url: str | None = None


@dataclass
class Fit:
    score: float = 0.0
    reasons: list[Reason] = field(default_factory=list)


@dataclass
class Prospect:
    customer: str
    site: str
    url: str
    name: str | None = None
    description: str | None = None
    language: str | None = None
    emails: list[Email] = field(default_factory=list)
    phones: list[Phone] = field(default_factory=list)
    address: Address | None = None
    contact_url: str | None = None
    social_urls: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    fit: Fit = field(default_factory=Fit)
    status: Status = "new"
    pages: list[str] = field(default_factory=list)
    first_seen: datetime = field(default_factory=clock.now, metadata={"serializer": clock.iso})
    last_seen: datetime = field(default_factory=clock.now, metadata={"serializer": clock.iso})
