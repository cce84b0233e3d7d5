"""A prospect's parts in plain words, in the customer's language."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

import phonenumbers

from carragent_crawler.fit.keywords import EXCLUSION
from carragent_crawler.items import LIKELY_BUYER, Prospect, Reason

_WORDS = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))


class Words:
    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, key: str, *values: object) -> str:
        return str(_WORDS[key][self.language]).format(*values)

    def criterion(self, reason: Reason) -> str:
        if reason.criterion.startswith(EXCLUSION):
            return self("exclusion", self("quoted", reason.criterion.removeprefix(EXCLUSION)))
        if reason.criterion.startswith(LIKELY_BUYER):
            return self("likely_buyer") + reason.criterion.removeprefix(LIKELY_BUYER)
        return reason.criterion

    def reasons(self, prospect: Prospect) -> list[str]:
        return [
            f"{self.criterion(reason)}{self('colon')}{self(reason.verdict)}"
            + (f" {self('quoted', reason.quote)}" if reason.quote else "")
            for reason in prospect.fit.reasons
        ]

    def notes(self, prospect: Prospect, twins: Sequence[str]) -> list[str]:
        notes = [self(flag) for flag in prospect.flags]
        if twins:
            notes.append(self("same_business", ", ".join(twins)))
        if prospect.emails:
            notes.append(self("no_notice"))
        return notes

    def proof(self, prospect: Prospect) -> list[str]:
        """Each contact detail with its page and date, and an email with the words around it."""
        day = f"{prospect.last_seen:%Y-%m-%d}"
        emails = (
            f"{email.value} – {email.source_url} – {day} – {self('quoted', email.quote)}"
            for email in prospect.emails
        )
        phones = (
            f"{dialled(phone.value)} – {phone.source_url} – {day}" for phone in prospect.phones
        )
        return [*emails, *phones]


def dialled(e164: str) -> str:
    """`(+1) 819-555-0142`. The brackets keep Excel from reading a number or a formula."""
    number = phonenumbers.parse(e164)
    text = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    return f"(+{number.country_code}) {text.partition(' ')[2]}"


def one_line_address(prospect: Prospect) -> str:
    if not (address := prospect.address):
        return ""
    if address.country in ("CA", "US"):
        parts = [address.city, " ".join(filter(None, (address.region, address.postal_code)))]
    else:
        parts = [" ".join(filter(None, (address.postal_code, address.city)))]
    return ", ".join(filter(None, [address.street, *parts]))


def city(prospect: Prospect) -> str:
    return (prospect.address and prospect.address.city) or ""


def percent(prospect: Prospect) -> int:
    return round(100 * prospect.fit.score)
