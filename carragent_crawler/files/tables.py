"""A text, CSV or xlsx file as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import median_high

from charset_normalizer import from_bytes

from carragent_crawler.errors import InputError

MOST_ROWS = 100_000
LARGEST_FILE = 100 * 1024 * 1024
_TITLE_ROWS = 100  # allowed on top of MOST_ROWS

Row = tuple[int, list[str]]  # its number in the file, and its cells


def read_tables(path: Path, is_wanted: Callable[[str], object]) -> Iterator[list[Row]]:
    """The rows that aren't empty, for each sheet. The cells wanted tell the separator."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"{path} is larger than {LARGEST_FILE >> 20} MiB")
    if data.startswith(b"PK\x03\x04"):
        yield from _sheets(path, data)
    elif (
        text := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    ) is None:
        raise InputError(f"{path} is not text, CSV or xlsx: save it as one of these")
    else:
        yield _separated(path, str(text), is_wanted)


def _separated(path: Path, text: str, is_wanted: Callable[[str], object]) -> list[Row]:
    def rows(separator: str) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline=None)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)

    def merit(separator: str) -> tuple[int, int]:
        sample = list(islice(filter(any, rows(separator)), 200))
        wanted = sum(bool(is_wanted(cell)) for row in sample for cell in row)
        return wanted, median_high([len(row) for row in sample] or [0])

    try:
        return _filled(path, rows(max("\t;,|", key=merit)))
    except csv.Error as error:
        raise InputError(f"{path} is not valid CSV: {error}") from None


def _sheets(path: Path, data: bytes) -> Iterator[list[Row]]:
    import openpyxl

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist)
            > 5 * LARGEST_FILE
        ):
            raise InputError(f"{path} unpacks to more than {5 * LARGEST_FILE >> 20} MiB")
        with warnings.catch_warnings(action="ignore"):  # about styles, which don't matter here
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some tools understate them
                yield _filled(path, sheet.iter_rows(values_only=True))
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError):
        raise InputError(f"{path} is not a readable xlsx file: save it as xlsx or CSV") from None


def _filled(path: Path, rows: Iterable[Iterable[object]]) -> list[Row]:
    filled: list[Row] = []
    for number, row in enumerate(rows, 1):
        if any(cells := ["" if cell is None else str(cell).strip() for cell in row]):
            filled.append((number, cells))
        if len(filled) > MOST_ROWS + _TITLE_ROWS:
            raise InputError(f"{path} has more than {MOST_ROWS:,} rows: split it")
    return filled
