"""Text as it is shown, compared and quoted."""

import re
import unicodedata
from collections.abc import Iterable

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\uf8ff\ufeff\ufffe\uffff\U000e0000-\U000e007f]+"
)
_ACCENTS = re.compile(r"[\u0300-\u036f]+")
_NOT_WORD = re.compile(r"[^a-z0-9]+")


def tidy(text: str) -> str:
    """On one line, without control, direction or icon-font characters."""
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def fold(text: str) -> str:
    """In lower case, without accents and with plain apostrophes."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return text.lower().replace("’", "'").replace("œ", "oe")


def words(text: str) -> str:
    """Folded, with one space for each run of punctuation."""
    return _NOT_WORD.sub(" ", fold(text)).strip()


def squash(text: str) -> str:
    """Folded, with letters and digits only, as in a domain name."""
    return _NOT_WORD.sub("", fold(text))


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"


def around(line: str, start: int, end: int, margin: int = 70) -> str:
    """A span of a line with the whole words on either side."""
    before, after = line[max(0, start - margin) : start], line[end : end + margin]
    if start > margin:
        before = before.partition(" ")[2]
    if end + margin < len(line):
        after = after.rpartition(" ")[0]
    return before + line[start:end] + after


def lines_holding(text: str, hints: Iterable[str]) -> list[int]:
    """The numbers of the lines that hold any hint. Far faster than a pattern with many branches."""
    numbers: set[int] = set()
    for hint in hints:
        number = start = 0
        while start >= 0 and (found := text.find(hint, start)) >= 0:
            number += text.count("\n", start, found)
            numbers.add(number)
            start = text.find("\n", found)
    return sorted(numbers)
