"""What the collections have in common."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, ClassVar

from pymongo import IndexModel
from pymongo.database import Database
from pymongo.errors import BulkWriteError

Document = dict[str, Any]

# Tidies up after `expires_at`. No rule relies on it: queries compare times themselves.
EXPIRY = IndexModel("expires_at", expireAfterSeconds=0)
RECORD_RETENTION = timedelta(days=90)  # runs and visits
HISTORY_RETENTION = timedelta(days=400)  # searches, and which sites a customer has seen
_DUPLICATE_KEY = 11000


class Collection:
    name: ClassVar[str]
    indexes: ClassVar[Sequence[IndexModel]] = ()

    def __init__(self, database: Database[Document]) -> None:
        self.database = database
        self.documents = database[self.name]

    def count(self, **fields: str) -> int:
        return self.documents.count_documents(fields)

    def insert_missing(self, documents: list[Document]) -> None:
        """Several times faster than upserts. A document that is already there is passed over."""
        try:
            if documents:
                self.documents.insert_many(documents, ordered=False)
        except BulkWriteError as error:
            codes = {fault["code"] for fault in error.details["writeErrors"]}
            if codes != {_DUPLICATE_KEY} or error.details["writeConcernErrors"]:
                raise

    def create_indexes(self) -> None:
        if self.indexes:
            self.documents.create_indexes(list(self.indexes))
