"""The optional language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from scrapy.settings import BaseSettings

from carragent_crawler.customers import Customer
from carragent_crawler.extract.page import Page
from carragent_crawler.items import Fit, Prospect


@dataclass(frozen=True)
class Proposal:
    queries: list[str]
    keywords: list[str]


class LanguageModel:
    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self | None:
        return cls() if settings.get("CARRAGENT_LLM_URL") else None

    def propose(self, customer: Customer) -> Proposal:
        return Proposal([], [])

    def judge(self, prospect: Prospect, pages: Sequence[Page], customer: Customer) -> Fit:
        return prospect.fit
