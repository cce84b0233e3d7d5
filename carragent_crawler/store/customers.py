"""Customers' profiles, and when each one's weekly search is due."""

from collections.abc import Set
from datetime import datetime

from pymongo import IndexModel, ReturnDocument

from carragent_crawler import policy
from carragent_crawler.common import clock
from carragent_crawler.errors import NotFoundError
from carragent_crawler.records.customers import Customer, ListedCustomer
from carragent_crawler.store.collection import Collection, Dated, Document
from carragent_crawler.store.decoding import decode


class Customers(Collection):
    """One document a customer."""

    name = "customers"
    indexes = (IndexModel("weekly_due_at", sparse=True),)
    dated = (Dated("weekly_due_at", horizon=policy.QUOTA_PERIODS["scheduled"]),)

    def find(self, customer: str) -> Customer | None:
        document = self.documents.find_one({"_id": customer})
        return _customer(document) if document else None

    def get(self, customer: str) -> Customer:
        if not (found := self.find(customer)):
            raise NotFoundError("customer", customer)
        return found

    def all(self, after: str = "", limit: int = 0) -> list[ListedCustomer]:
        """In the order of their ids. A `limit` of 0 is none."""
        documents = self.documents.find({"_id": {"$gt": after}}).sort("_id").limit(limit)
        return [decode(ListedCustomer, found | {"id": found["_id"]}) for found in documents]

    def save(self, customer: str, **changes: object) -> Customer:
        """Creates the customer if need be, and sets the given fields of its profile."""
        return _customer(self._update(customer, {"$set": changes}, upsert=True))

    def remove(self, customer: str) -> None:
        self.documents.delete_one({"_id": customer})

    def set_weekly_due(self, customer: str, moment: datetime | None) -> None:
        field = {"weekly_due_at": moment}
        self._update(customer, {"$set" if moment else "$unset": field})

    def weekly_due_at(self, customer: str) -> datetime | None:
        return (self.documents.find_one({"_id": customer}) or {}).get("weekly_due_at")

    def with_weekly_due(self, customer: str | None = None) -> dict[str, datetime]:
        due = {"weekly_due_at": {"$lte": clock.now()}} | ({"_id": customer} if customer else {})
        documents = self.documents.find(due, {"weekly_due_at": 1})
        return {document["_id"]: document["weekly_due_at"] for document in documents}

    def active_among(self, customers: Set[str], even_if_paused: Set[str] = frozenset()) -> set[str]:
        goes_on = [{"paused": {"$ne": True}}, {"_id": {"$in": list(even_if_paused)}}]
        active = {"_id": {"$in": list(customers)}, "$or": goes_on}
        return {document["_id"] for document in self.documents.find(active, {"_id": 1})}

    def setbacks(self, customer: str) -> int:
        return int((self.documents.find_one({"_id": customer}) or {}).get("setbacks", 0))

    def add_setback(self, customer: str) -> int:
        """Counts a run that failed or found nothing; returns how many have in a row."""
        return int(self._update(customer, {"$inc": {"setbacks": 1}}).get("setbacks", 1))

    def clear_setbacks(self, customer: str) -> None:
        self._update(customer, {"$unset": {"setbacks": ""}})

    def _update(self, customer: str, update: Document, *, upsert: bool = False) -> Document:
        document = self.documents.find_one_and_update(
            {"_id": customer}, update, upsert=upsert, return_document=ReturnDocument.AFTER
        )
        return document or {}


def _customer(document: Document) -> Customer:
    if document.keys() == {"_id"}:  # it has no profile to decode
        return Customer(document["_id"])
    return decode(Customer, document | {"id": document["_id"]})
