"""Which search a run works on: an open one, or a new one that spends a quota."""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from scrapy.settings import BaseSettings

from carragent_crawler.common import clock
from carragent_crawler.errors import CarragentError, InputError, QuotaError
from carragent_crawler.records.customers import Customer
from carragent_crawler.records.searches import Search
from carragent_crawler.rules.sites import ExcludedSites
from carragent_crawler.search.arguments import Arguments
from carragent_crawler.search.candidates import Picker
from carragent_crawler.search.gathering import Gatherer
from carragent_crawler.store.database import Store
from carragent_crawler.store.searches import with_first_claims


class Opener:
    """Finds or opens the search that some arguments ask for. Its methods block."""

    def __init__(
        self, store: Store, settings: BaseSettings, customer: Customer, arguments: Arguments
    ) -> None:
        self.dropped: Counter[str] = Counter()  # why results were passed over
        self.tried_new = False
        self._store, self._settings, self._arguments = store, settings, arguments
        self._customer = replace(
            customer,
            country=arguments.country or customer.country,
            language=arguments.language or customer.language,
        )
        self._excluded = ExcludedSites.from_settings(settings)

    def search(self, run: str | None = None) -> Search | None:
        """None if there is nothing to do. A search with no candidate is not stored.

        A new one is stored with its first sites claimed by `run`.
        """
        searches, arguments, wanted = self._store.searches, self._arguments, self._wanted()
        searches.close_expired(self._customer.id)
        # Read before the open searches: a search that counts against the quota can then be joined.
        last = searches.last(self._customer.id, arguments.trigger)
        while True:
            open_searches = searches.open(self._customer.id)
            if arguments.query or arguments.sites or arguments.from_profile:
                found = (search for search in open_searches if wanted and search.key == wanted.key)
            else:
                if self._customer.paused:  # it is run only for the searches that it asked for
                    open_searches.sort(key=lambda search: search.trigger != "manual")
                found = (search for search in open_searches if search.due())
            if (search := next(found, None)) or not wanted:
                self.tried_new = False
                return search
            self.tried_new = True
            search, is_stored = self._fill_and_store(_numbered(wanted, last), run)
            if is_stored:
                return search
            # Unless another run has just opened one, and so taken the number or the results.
            last = searches.last(search.customer, search.trigger)
            if not last or last.number < search.number:
                return search

    def join(self, search: Search, url: str) -> str:
        """Adds a redirect's target to the search, and says how that went."""
        picker = self._new_picker()
        picker.add([url])
        if not (picked := picker.candidates()):
            return f"which is passed over ({', '.join(picker.dropped)})"
        joined = self._store.searches.add(search, picked[0])
        return "which joins the search" if joined else "for which the search has no room"

    def _wanted(self) -> Search | None:
        """The search that the arguments describe."""
        arguments, customer = self._arguments, self._customer
        queries: tuple[str, ...] = ()
        if arguments.sites:
            label, content = arguments.sites.name, list(arguments.sites.urls)
        elif arguments.query:
            label, queries = arguments.query, (arguments.query,)
            content = [arguments.query.casefold()]
        elif arguments.from_profile or (arguments.trigger == "scheduled" and customer.is_scheduled):
            label, queries = _profile_label(customer), tuple(customer.queries)
            content = ["profile", label, *customer.areas]
        else:
            return None
        return Search(
            customer.id,
            arguments.trigger,
            number=0,
            opened_at=clock.now(),
            key=hashlib.sha256("\n".join(content).encode()).hexdigest(),
            label=label,
            queries=queries,
            country=customer.country,
            language=customer.language,
        )

    def _fill_and_store(self, search: Search, run: str | None) -> tuple[Search, bool]:
        picker = self._new_picker()
        gatherer = Gatherer(self._store, self._settings, self._customer, picker)
        try:
            if self._arguments.sites:
                gatherer.from_urls(list(self._arguments.sites.urls.values()))
            elif self._arguments.query:
                gatherer.from_query(self._arguments.query)
            else:
                gatherer.from_profile(week=search.number - 1)
        except CarragentError:
            self._store.counters.add(provider_calls={"failed": gatherer.calls})
            raise
        self.dropped = picker.dropped
        search = replace(
            search, candidates=tuple(picker.candidates()), provider_calls=gatherer.calls
        )
        if run:
            search = with_first_claims(search, run)
        is_stored = bool(search.candidates) and self._store.searches.insert(search)
        self._store.counters.add(
            provider_calls={"opened" if is_stored else "empty": gatherer.calls}
        )
        if is_stored or not search.candidates:  # else its sites were not taken after all
            self._store.asks.save(search.customer, gatherer.asked.values())
        return search, is_stored

    def _new_picker(self) -> Picker:
        return Picker(self._store, self._customer.id, self._excluded)


def _numbered(search: Search, last: Search | None) -> Search:
    if last and last.quota_lapses_at > clock.now():
        period = "24 hours" if last.trigger == "manual" else "7 days"
        moment = clock.spoken(last.quota_lapses_at + timedelta(seconds=1))
        had = f"{last.customer} has had its {last.trigger} search for these {period}"
        raise QuotaError(f"{had}; the next may open at {moment}", last.quota_lapses_at)
    return replace(search, number=last.number + 1 if last else 1, opened_at=clock.now())


def _profile_label(customer: Customer) -> str:
    """It raises InputError if the profile gives nothing to search for."""
    if customer.queries:
        return " + ".join(customer.queries)
    from carragent_crawler.fit.profile import read_profile
    from carragent_crawler.search.coverage import not_understood

    reading = read_profile(customer)
    if reading.needs_keyword:
        raise not_understood(reading)
    if not (reading.buyers or reading.phrases):
        raise InputError(f"{customer.id} has no offer, keyword or saved query to search by")
    trades = [*reading.phrases, *(buyer.name for buyer in reading.buyers)]
    return customer.offer or ", ".join(trades)
