"""A database as one file: gzipped BSON, a header and then each document with its collection."""

import gzip
import zlib
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

import bson
from bson.errors import InvalidBSON
from pymongo.database import Database

from carragent_crawler.errors import InputError
from carragent_crawler.files.writing import replacing
from carragent_crawler.store.collection import Document
from carragent_crawler.store.database import FORMAT, Store

_BATCH = 1000
_NO_HEADER: Document = {}


def back_up(store: Store, path: Path) -> int:
    """Safe beside runs: see the order of `Store.collections`. Cached pages are left out."""
    count = 0
    with replacing(path, 0o600) as file, gzip.GzipFile("", "wb", 3, file) as packed:
        packed.write(bson.encode({"carragent_backup": FORMAT}))
        for collection in store.collections:
            if collection is not store.cache:
                for document in collection.documents.find():
                    packed.write(bson.encode({"in": collection.name, "document": document}))
                    count += 1
    return count


def restore(database: Database[Document], path: Path) -> int:
    """Only into an empty database, or one whose restore was cut short."""
    count = sum(1 for _ in _entries(path))  # read to its end before anything is written
    store = Store(database)
    has_data = any(part.count() for part in store.collections if part is not store.passes)
    if has_data and not database.meta.find_one({"_id": "format", "restoring": True}):
        raise InputError(
            "the database is not empty: restore into a new one, by CARRAGENT_MONGODB_URI or "
            "CARRAGENT_DATA_DIR"
        )
    # Half a database may lack the blocklist, so nothing else may open it meanwhile.
    database.meta.replace_one(
        {"_id": "format"}, {"version": FORMAT, "restoring": True}, upsert=True
    )
    for collection in store.collections:
        collection.documents.drop()
        collection.create_indexes()
    for name, entries in groupby(_entries(path), lambda entry: entry["in"]):
        while batch := [entry["document"] for entry in islice(entries, _BATCH)]:
            database[name].insert_many(batch)
    database.meta.replace_one({"_id": "format"}, {"version": FORMAT})
    return count


def _entries(path: Path) -> Iterator[Document]:
    try:
        with gzip.open(path) as packed:
            entries: Iterator[Document] = bson.decode_file_iter(packed)  # type: ignore[call-overload]
            if not (version := next(entries, _NO_HEADER).get("carragent_backup")):
                raise InvalidBSON
            if version > FORMAT:
                raise InputError(f"{path} is in format {version}: upgrade CarragentBot")
            yield from entries
    except (gzip.BadGzipFile, EOFError, InvalidBSON, zlib.error):
        raise InputError(f"{path} is not a whole backup made by `store backup`") from None
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}") from None
