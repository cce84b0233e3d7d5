"""A run's share of a search: the sites that it claims, and what the store says of each."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from scrapy.settings import BaseSettings

from carragent_crawler.common import clock
from carragent_crawler.crawl import report
from carragent_crawler.errors import CarragentError, QuotaError
from carragent_crawler.outcomes import Ending, NotRead, Outcome
from carragent_crawler.records.customers import Customer
from carragent_crawler.records.searches import Candidate, Search
from carragent_crawler.rules.urls import path_of
from carragent_crawler.scheduling.timetable import Timetable
from carragent_crawler.search.arguments import Arguments
from carragent_crawler.search.finishing import announce_finished
from carragent_crawler.search.opening import Opener
from carragent_crawler.store.database import Store
from carragent_crawler.store.runs import RunRecord


class Share:
    """Keeps the books of one run of a search. Its methods block."""

    def __init__(
        self, store: Store, settings: BaseSettings, arguments: Arguments, record: RunRecord
    ) -> None:
        self.customer = _customer_of(store, arguments, is_job=bool(record.job))
        self.record = record
        self.search: Search | None = None
        self.claimed: dict[str, Candidate] = {}  # by site, as each was when it was claimed
        self.due_times: list[datetime] = []  # of the customer's sites that remain, once it closes
        self._store, self._is_scheduled = store, arguments.trigger == "scheduled"
        self._opener = Opener(store, settings, self.customer, arguments)
        self._timetable = Timetable(store, arguments.customer)
        self._ended: dict[str, Candidate] = {}

    @property
    def profile(self) -> Customer:
        """The customer, with the country and the language of this search."""
        assert self.search
        return replace(self.customer, country=self.search.country, language=self.search.language)

    @property
    def queries(self) -> tuple[str, ...]:
        """Those that a person typed for this search, which fit also judges by."""
        return self.search.queries if self.search else ()

    def open(self) -> None:
        """Finds or opens the search, and claims this run's sites."""
        self._store.runs.save(self.record)
        self._timetable.run_started(self.record)
        search = self.search = self._opener.search(self.record.id)
        if not search:
            return
        report.say(report.opened(search, self._opener.dropped, is_new=self._opener.tried_new))
        claimed = self._store.searches.claim(search, self.record.id) if search.candidates else []
        self.claimed = {candidate.site: candidate for candidate in claimed}

    def count_attempt(self, site: str) -> None:
        """Stores what holds if the run is killed from here on. The visit's end overwrites it."""
        killed = Ending(Outcome.INTERRUPTED, "the run stopped during the visit")
        state = replace(self.claimed[site].after(killed, sent=True), run=self.record.id)
        if not self._update(state):
            raise NotRead(Outcome.DROPPED, "the site is no longer this run's to visit")

    def end(self, site: str, ending: Ending, *, sent: bool) -> Candidate:
        """Stores the site's outcome, or when to try it again."""
        assert self.search
        candidate = self.claimed[site]
        if ending.moved_to:
            joining = self._opener.join(self.search, ending.moved_to)
            ending = replace(ending, detail=f"{ending.detail}, {joining}")
        state = candidate.after(ending, sent=sent)
        if self._is_gone(candidate, ending, state):
            self._store.prospects.mark_gone(self.customer.id, site, "site_gone")
        if ending.outcome.is_our_trouble and not state.attempts:
            self._store.history.give_back(self.customer.id, site, self.search.id)
        self._update(state)
        self._ended[site] = state
        return state

    def close(self, failure: CarragentError | None, *, cancelled: bool) -> None:
        record, search = self.record, self.search
        if search and len(self._ended) < len(self.claimed):
            self._store.searches.give_back(search, record.id)
        if search and search.candidates:
            announce_finished(self._store, self.customer.id)
        if failure:
            record.outcome = "refused" if isinstance(failure, QuotaError) else "failed"
            record.detail = str(failure)
        elif cancelled:
            record.outcome = "cancelled"
        elif search and not search.candidates:
            record.outcome = "found_nothing"
        else:
            record.outcome = "finished" if self.claimed else "idle"
        record.sites = dict(Counter(str(state.outcome) for state in self._ended.values()))
        record.ended_at = clock.now()
        self._store.runs.save(record)
        tried_weekly = self._is_scheduled and self._opener.tried_new
        self._timetable.run_ended(record, tried_weekly=tried_weekly)
        searches = self._store.searches.open(self.customer.id)
        self.due_times = [c.due_at for left in searches for c in left.candidates if c.due_at]

    def _update(self, state: Candidate) -> bool:
        assert self.search
        return self._store.searches.update(self.search, self.record.id, state)

    def _is_gone(self, candidate: Candidate, ending: Ending, state: Candidate) -> bool:
        """Whether a prospect listed by an earlier visit can no longer be trusted."""
        if state.outcome == Outcome.GAVE_UP:
            return ending.outcome in (Outcome.UNREACHABLE, Outcome.TIMEOUT, Outcome.SERVER_ERROR)
        if not ending.is_gone or not candidate.url:
            return False
        if ending.outcome is Outcome.UNREACHABLE or path_of(candidate.url) == "/":
            return True
        # Another page may go or move while the business stays, unless it was the proof.
        prospect = self._store.prospects.find(self.customer.id, candidate.site)
        return prospect is not None and path_of(prospect.url) == path_of(candidate.url)


def _customer_of(store: Store, arguments: Arguments, *, is_job: bool) -> Customer:
    """It is created on first use, but a job that waited in a queue can't undo its removal."""
    if is_job and not (arguments.query or arguments.sites):
        return store.customers.find(arguments.customer) or Customer(arguments.customer)
    return store.customers.save(arguments.customer)
