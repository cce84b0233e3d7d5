"""Fills a new search with sites, from a file, a typed query or the customer's profile."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from scrapy.settings import BaseSettings

from carragent_crawler import policy
from carragent_crawler.common import clock
from carragent_crawler.errors import SettingError
from carragent_crawler.fit.plain_queries import is_plain
from carragent_crawler.records.customers import Customer
from carragent_crawler.search.candidates import Picker
from carragent_crawler.search.provider import Provider, Query, Result, is_structured, load_provider
from carragent_crawler.search.results import Results
from carragent_crawler.store.asks import Asked
from carragent_crawler.store.database import Store

if TYPE_CHECKING:
    from carragent_crawler.search.plan import Question

_ROWS_A_PAGE = 1000
_DEEPEST_PAGE = 5  # of one trade in one place: further down, results are seldom businesses
_SHORT_PAGE = 8  # with fewer results than this, a page is the last
_NEXT_PAGE = 0.7  # the share of a page's new sites that the next one should bring
MOST_COUNTED = 1000  # of the sites that open data has left


class Gatherer:
    """Asks the provider until the picker is full, within the allowed calls. Its methods block."""

    def __init__(
        self, store: Store, settings: BaseSettings, customer: Customer, picker: Picker
    ) -> None:
        self.calls = 0
        self.asked: dict[str, Asked] = {}  # to remember, once the search is stored
        self._store, self._settings = store, settings
        self._customer, self._picker = customer, picker

    def from_urls(self, urls: Sequence[str]) -> None:
        rows = range(0, len(urls), _ROWS_A_PAGE)
        self._picker.fill(urls[row : row + _ROWS_A_PAGE] for row in rows)

    def from_query(self, query: str) -> None:
        if is_structured(self._provider):
            self._from_open_data([query])
        else:
            self._from_texts(self._texts_for([query]), self._most_calls)

    def from_profile(self, week: int) -> None:
        """The saved queries, then the buyers in the area."""
        from carragent_crawler.search.coverage import plan_for

        if is_structured(self._provider):
            self._from_open_data(self._customer.queries)
            return
        memory = self._store.asks.of(self._customer.id)
        plan = plan_for(self._store, self._customer, memory)
        if queries := self._customer.queries:
            first = week % len(queries)  # each week another, so that none is always last in line
            texts = self._texts_for(queries[first:] + queries[:first])
            # Queries that have run dry must leave calls for the plan.
            self._from_texts(texts, self._most_calls // 2 if plan else self._most_calls)
        under_way: dict[Question, Iterator[Sequence[Result]]] = {}
        outlook: dict[Question, float] = {}
        while plan and self._may_call() and (question := plan.best(outlook)):
            earlier = memory.get(question.key) or Asked(question.key)
            if question not in under_way:
                query = self._query(question.text(self._customer))
                under_way[question] = iter(Results(self._provider, [query]))
                self.asked[question.key] = replace(earlier, pages=0, asked_at=clock.now())
            asked = self.asked[question.key]
            new_sites = self._next_page(under_way[question], asked, known_pages=earlier.pages)
            plan.note(question, new_sites, is_spent=asked.is_spent)
            outlook[question] = _NEXT_PAGE * new_sites

    def _next_page(self, pages: Iterator[Sequence[Result]], asked: Asked, known_pages: int) -> int:
        """Reads on to a page with new sites, past those that earlier weeks used up."""
        while self._may_call():
            self.calls += 1
            page, room = next(pages, []), policy.SITES_PER_SEARCH - self._picker.unseen_count
            new_sites = self._picker.add(page)
            asked.sites = asked.sites + new_sites[:room]
            if len(new_sites) > room:  # the rest of this page is for next week
                return room
            asked.pages += 1
            is_barren = not new_sites and asked.pages > known_pages
            asked.is_spent = is_barren or len(page) < _SHORT_PAGE or asked.pages >= _DEEPEST_PAGE
            if new_sites or asked.is_spent:
                return len(new_sites)
        asked.pages = max(asked.pages, known_pages)
        return 0

    def _from_texts(self, texts: Sequence[str], most_calls: int) -> None:
        results = Results(self._provider, list(map(self._query, texts)), most_calls)
        try:
            self._picker.fill(results)
        finally:
            self.calls += results.calls.total()

    def _from_open_data(self, queries: Sequence[str]) -> None:
        """Its pages cost nothing, so it is read on to count what is left."""
        from carragent_crawler.search.coverage import open_data_query

        key, query = open_data_query(self._customer, queries)
        for page in Results(self._provider, [query]):
            self._picker.add(page)
            if self._picker.unseen_count >= MOST_COUNTED + policy.SITES_PER_SEARCH:
                break
        left = min(MOST_COUNTED, max(0, self._picker.unseen_count - policy.SITES_PER_SEARCH))
        self.asked[key] = Asked(key, is_spent=not left, sites_left=left)

    def _texts_for(self, queries: Sequence[str]) -> list[str]:
        if all(map(is_plain, queries)):
            return list(dict.fromkeys(queries))
        from carragent_crawler.search.coverage import texts_for

        return texts_for(self._customer, queries)

    def _query(self, text: str) -> Query:
        return Query(text, self._customer.country, self._customer.language, self._seen)

    def _may_call(self) -> bool:
        return not self._picker.is_full and self.calls < self._most_calls

    @cached_property
    def _provider(self) -> Provider:
        return load_provider(self._settings)

    @cached_property
    def _seen(self) -> list[str]:
        return self._store.history.recent(self._customer.id)

    @cached_property
    def _most_calls(self) -> int:
        text = str(self._settings["CARRAGENT_PROVIDER_CALLS"])
        if not text.isdecimal() or int(text) < 2:
            raise SettingError(f"CARRAGENT_PROVIDER_CALLS must be a number from 2 up, not {text!r}")
        return int(text)
