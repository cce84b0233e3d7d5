"""The businesses that a customer already knows."""

from collections.abc import Set

from pymongo import IndexModel, UpdateOne

from carragent_crawler.store.collection import Collection


class Known(Collection):
    name = "known"
    indexes = (IndexModel([("customer", 1), ("site", 1)], unique=True),)

    def add(self, customer: str, sites: Set[str]) -> int:
        """Returns how many of the sites are new."""
        rows = [{"customer": customer, "site": site} for site in sites]
        writes = [UpdateOne(row, {"$set": row}, upsert=True) for row in rows]
        return self.documents.bulk_write(writes, ordered=False).upserted_count

    def among(self, customer: str, sites: Set[str]) -> set[str]:
        rows = self.documents.find({"customer": customer, "site": {"$in": list(sites)}})
        return {row["site"] for row in rows}

    def erase(self, customer: str) -> None:
        self.documents.delete_many({"customer": customer})
