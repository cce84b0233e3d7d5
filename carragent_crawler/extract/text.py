"""Text as it is shown, compared and searched."""

import re
import unicodedata
from collections.abc import Iterable

# Control, format (direction marks, zero widths), private-use (icon fonts) and surrogate characters.
_INVISIBLE = frozenset({"Cc", "Cf", "Co", "Cs"})
_ACCENT = re.compile(r"[\u0300-\u036f]")
_NOT_WORD = re.compile(r"[^a-z0-9]+")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())


def tidy(text: str) -> str:
    """On one line, without invisible characters."""
    text = " ".join(text.split())
    if text.isprintable():
        return text
    dropped = {ord(char): None for char in set(text) if unicodedata.category(char) in _INVISIBLE}
    return " ".join(text.translate(dropped).split())


def fold(text: str) -> str:
    """In lower case, without accents and with plain apostrophes."""
    if text.isascii():
        return text.lower()
    text = _ACCENT.sub("", unicodedata.normalize("NFD", text))
    return text.lower().replace("’", "'").replace("œ", "oe")


def words(text: str) -> str:
    """Folded, with one space for each run of punctuation."""
    return _NOT_WORD.sub(" ", fold(text)).strip()


def squash(text: str) -> str:
    """Folded, with letters and digits only, as in a domain name."""
    return fold(text).encode("ascii", "ignore").translate(None, _PUNCTUATION).decode()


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


def any_of(*patterns: str) -> str:
    """A pattern made of alternatives, so that each can have its own line and comment."""
    return f"(?:{'|'.join(patterns)})"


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


def lines_matching(text: str, pattern: re.Pattern[str]) -> list[int]:
    """The numbers of the lines in which a pattern is found."""
    numbers: list[int] = []
    number = start = 0
    while start >= 0 and (found := pattern.search(text, start)):
        number += text.count("\n", start, found.start())
        numbers.append(number)
        start = text.find("\n", found.end())
    return numbers
