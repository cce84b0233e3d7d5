"""Searches with their candidates. Inserting a search is what spends a quota."""

from dataclasses import asdict, replace
from datetime import datetime

from pymongo import IndexModel, ReturnDocument
from pymongo.errors import DuplicateKeyError

from carragent_crawler import policy
from carragent_crawler.common import clock
from carragent_crawler.outcomes import Outcome
from carragent_crawler.records.searches import Candidate, Search
from carragent_crawler.store.collection import (
    EXPIRY,
    HISTORY_RETENTION,
    Collection,
    Dated,
    Document,
)
from carragent_crawler.store.decoding import decode
from carragent_crawler.store.runs import LONGEST_RUN

_OPEN = {"candidates.due_at": {"$type": "date"}}
_WHILE_OPEN = ("url", "lead", "due_at", "run", "lost_run")  # until a site's outcome is final
_WAITING = [{"c.due_at": {"$exists": True}}]
_BY_CUSTOMER = [("customer", 1), ("trigger", 1), ("number", 1)]


class Searches(Collection):
    """Each customer's searches, numbered by trigger."""

    name = "searches"
    indexes = (
        IndexModel(_BY_CUSTOMER, unique=True),
        IndexModel("candidates.due_at", sparse=True),
        IndexModel("opened_at"),
        IndexModel("touched_at"),
        IndexModel("unannounced", sparse=True),
        EXPIRY,
    )
    # `touched_at` is when it was opened or last claimed from: due times are counted from there.
    dated = (Dated("opened_at"), Dated("touched_at", along=("candidates",)))

    def migrate(self, from_format: int) -> None:
        if from_format < 2:
            added = {"$set": {"touched_at": "$opened_at"}}
            self.documents.update_many({"touched_at": {"$exists": False}}, [added])
            self.documents.update_many(_OPEN, {"$set": {"unannounced": True}})

    def insert(self, search: Search) -> bool:
        """False if another run took the search's number first."""
        document = asdict(search) | {
            "_id": search.id,
            "candidates": [_stored(candidate) for candidate in search.candidates],
            "touched_at": search.opened_at,
            "unannounced": True,
            "expires_at": search.opened_at + HISTORY_RETENTION,
        }
        try:
            self.documents.insert_one(document)
        except DuplicateKeyError:
            return False
        return True

    def find(self, customer: str, trigger: str, number: int) -> Search | None:
        """None also for a search that was emptied when its customer was removed."""
        key = {"customer": customer, "trigger": trigger, "number": number}
        document = self.documents.find_one(key | {"candidates": {"$ne": []}})
        return _search(document) if document else None

    def last(self, customer: str, trigger: str) -> Search | None:
        of_trigger = {"customer": customer, "trigger": trigger}
        document = self.documents.find_one(of_trigger, sort=[("number", -1)])
        return _search(document) if document else None

    def latest(self, customer: str, count: int) -> list[Search]:
        documents = self.documents.find({"customer": customer, "candidates": {"$ne": []}})
        return [_search(document) for document in documents.sort("opened_at", -1).limit(count)]

    def open(self, customer: str) -> list[Search]:
        """The oldest first."""
        documents = self.documents.find({"customer": customer, **_OPEN}).hint(_BY_CUSTOMER)
        return sorted(map(_search, documents), key=lambda search: search.opened_at)

    def all_open(self) -> list[Search]:
        return list(map(_search, self.documents.find(_OPEN)))

    def count_open(self) -> int:
        return self.documents.count_documents(_OPEN)

    def finished_unannounced(self, customer: str | None = None) -> list[Search]:
        wanted = {"unannounced": True, "$nor": [_OPEN], "candidates": {"$ne": []}}
        documents = self.documents.find(wanted | ({"customer": customer} if customer else {}))
        return list(map(_search, documents.hint(_BY_CUSTOMER if customer else "unannounced_1")))

    def mark_announced(self, search: Search) -> None:
        self.documents.update_one({"_id": search.id}, {"$unset": {"unannounced": ""}})

    def customers_due(self, **fields: str) -> dict[str, datetime]:
        """Each customer who has a site due in a search with these fields, and since when."""
        rows = self.documents.aggregate(
            [
                {"$match": {"candidates.due_at": {"$lte": clock.now()}, **fields}},
                {
                    "$group": {
                        "_id": "$customer",
                        "due_at": {"$min": {"$min": "$candidates.due_at"}},
                    }
                },
            ]
        )
        return {row["_id"]: row["due_at"] for row in rows}

    def claim(self, search: Search, run: str) -> list[Candidate]:
        """Takes the run's share of the due sites. A claim lapses by itself if the run dies."""
        claimed = search.claimed_by(run)
        while wanted := search.due()[: policy.SITES_PER_RUN - len(claimed)]:
            now = clock.now()
            claim = {"candidates.$[c].run": run, "candidates.$[c].due_at": now + LONGEST_RUN}
            still_due = {"c.site": {"$in": [c.site for c in wanted]}, "c.due_at": {"$lte": now}}
            document = self.documents.find_one_and_update(
                {"_id": search.id},
                {"$set": claim | {"touched_at": now}, "$unset": {"candidates.$[c].lost_run": ""}},
                array_filters=[still_due],
                return_document=ReturnDocument.AFTER,
            )
            if document is None:
                break
            search = _search(document)
            claimed = search.claimed_by(run)
        return claimed

    def update(self, search: Search, run: str, candidate: Candidate) -> bool:
        """Stores a candidate's new state; False if the run no longer has the claim on it."""
        mine = {"$elemMatch": {"site": candidate.site, "$or": [{"run": run}, {"lost_run": run}]}}
        result = self.documents.update_one(
            {"_id": search.id, "candidates": mine}, {"$set": {"candidates.$": _stored(candidate)}}
        )
        return bool(result.matched_count)

    def give_back(self, search: Search, run: str) -> None:
        """Makes the sites that the run claimed and never started due again."""
        self.documents.update_one(
            {"_id": search.id},
            {
                "$set": {"candidates.$[c].due_at": clock.now()},
                "$unset": {"candidates.$[c].run": ""},
            },
            array_filters=[{"c.run": run, "c.due_at": {"$lte": clock.now() + LONGEST_RUN}}],
        )

    def mark_lost(self, search: Search, run: str) -> None:
        """No run is on its sites any more. Should it be alive after all, it may still end them."""
        self.documents.update_one(
            {"_id": search.id},
            {"$set": {"candidates.$[c].lost_run": run}, "$unset": {"candidates.$[c].run": ""}},
            array_filters=[{"c.run": run}],
        )

    def add(self, search: Search, candidate: Candidate) -> bool:
        """Adds a site, if the search has room and lacks it."""
        has_room = {
            "_id": search.id,
            "candidates.site": {"$ne": candidate.site},
            "candidates.0": {"$exists": True},
            f"candidates.{policy.SITES_PER_SEARCH - 1}": {"$exists": False},
        }
        update = {"$push": {"candidates": _stored(candidate)}}
        return bool(self.documents.update_one(has_room, update).matched_count)

    def close(self, search: Search, outcome: Outcome, detail: str) -> None:
        """Gives every site that still waits this final outcome."""
        ending = _ending(outcome, detail)
        self.documents.update_one({"_id": search.id}, ending, array_filters=_WAITING)

    def close_expired(self, customer: str | None = None) -> None:
        too_old = {"opened_at": {"$lte": clock.now() - policy.SEARCH_LIFETIME}, **_OPEN}
        self.documents.update_many(
            too_old | ({"customer": customer} if customer else {}),
            _ending(Outcome.EXPIRED, "the search ran out of time"),
            array_filters=_WAITING,
            hint=_BY_CUSTOMER if customer else "candidates.due_at_1",
        )

    def let_lapse(self, customer: str) -> None:
        """Empties the customer's searches, and keeps their times only while a quota needs them."""
        longest = max(policy.QUOTA_PERIODS.values()).total_seconds() * 1000
        kept = dict.fromkeys(("customer", "trigger", "number", "opened_at"), 1)
        emptied = {"candidates": [], "expires_at": {"$add": ["$opened_at", longest]}}
        self.documents.update_many({"customer": customer}, [{"$project": kept}, {"$set": emptied}])


def with_first_claims(search: Search, run: str) -> Search:
    """A new search as `claim` would leave it. The run that opens it then stores both at once."""
    count, lapses_at = policy.SITES_PER_RUN, clock.now() + LONGEST_RUN
    claimed = [replace(one, run=run, due_at=lapses_at) for one in search.candidates[:count]]
    return replace(search, candidates=(*claimed, *search.candidates[count:]))


def _ending(outcome: Outcome, detail: str) -> Document:
    return {
        "$set": {"candidates.$[c].outcome": outcome, "candidates.$[c].detail": detail},
        "$unset": {f"candidates.$[c].{field}": "" for field in _WHILE_OPEN},
    }


def _stored(candidate: Candidate) -> Document:
    return {key: value for key, value in asdict(candidate).items() if value is not None}


def _search(document: Document) -> Search:
    return decode(Search, document)
