"""Each customer's list."""

from collections import Counter
from collections.abc import Set
from dataclasses import asdict

from pymongo import IndexModel, ReturnDocument

from carragent_crawler.items import Address, Email, Fit, Phone, Prospect, Reason, Status
from carragent_crawler.store.collection import Collection, Document


class Prospects(Collection):
    name = "prospects"
    indexes = (IndexModel([("customer", 1), ("site", 1)], unique=True), IndexModel("site"))

    def save(self, prospect: Prospect) -> Prospect:
        """Returns the prospect as stored: a later visit keeps `status` and `first_seen`."""
        facts = asdict(prospect)
        kept = {key: facts.pop(key) for key in ("status", "first_seen")}
        document = self.documents.find_one_and_update(
            {"customer": prospect.customer, "site": prospect.site},
            {"$set": facts, "$setOnInsert": kept},
            upsert=True,
            return_document=ReturnDocument.AFTER,
        )
        assert document is not None
        return _prospect(document)

    def of(self, customer: str) -> list[Prospect]:
        """The list, best fit first. It never holds a blocked site."""
        prospects = [
            _prospect(document) for document in self.documents.find({"customer": customer})
        ]
        sites = [prospect.site for prospect in prospects]
        blocked = set(self.database.blocklist.distinct("_id", {"_id": {"$in": sites}}))
        listed = (prospect for prospect in prospects if prospect.site not in blocked)
        return sorted(listed, key=lambda prospect: (-prospect.fit.score, prospect.site))

    def set_status(self, customer: str, site: str, status: Status) -> bool:
        key = {"customer": customer, "site": site}
        return bool(self.documents.update_one(key, {"$set": {"status": status}}).matched_count)

    def settled_among(self, customer: str, sites: Set[str]) -> set[str]:
        """Those that the customer dismissed or contacted."""
        settled = {"status": {"$in": ["dismissed", "contacted"]}}
        rows = {"customer": customer, "site": {"$in": list(sites)}, **settled}
        return set(self.documents.distinct("site", rows))

    def statuses(self, customer: str) -> Counter[str]:
        rows = self.documents.find({"customer": customer}, {"status": 1})
        return Counter(row["status"] for row in rows)

    def erase(self, customer: str) -> int:
        return self.documents.delete_many({"customer": customer}).deleted_count


def _prospect(document: Document) -> Prospect:
    del document["_id"]
    address, fit = document["address"], document["fit"]
    parts: Document = {
        "emails": [Email(**email) for email in document["emails"]],
        "phones": [Phone(**phone) for phone in document["phones"]],
        "address": Address(**address) if address else None,
        "fit": Fit(fit["score"], [Reason(**reason) for reason in fit["reasons"]]),
    }
    return Prospect(**document | parts)
