"""The page text that the model is shown, and the check that its quote is really there."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from carragent_crawler.extract.page import Page

PAGE_CHARACTERS = 2500
LONGEST_QUOTE = 200

# Anything shorter ("Accueil", "Contact us") is on every site and proves nothing.
_FEWEST_WORDS = 2
_FEWEST_LETTERS = 15
_APOSTROPHES = "'’‘ʼ"


class Quote(NamedTuple):
    text: str
    source_url: str


def excerpts(pages: Sequence[Page]) -> list[str]:
    """The start of each page's text, without the menus that an earlier page already gave."""
    seen = {""}
    texts = []
    for page in pages:
        lines, room = [], PAGE_CHARACTERS
        for line in (page.title, page.description, *page.lines):
            if room > 0 and line not in seen:
                seen.add(line)
                lines.append(line[:room])
                room -= len(line) + 1
        texts.append("\n".join(lines))
    return texts


def find_quote(claimed: str, pages: Sequence[Page]) -> Quote | None:
    """The page's own spelling of a passage; only white space and apostrophes may differ."""
    parts = claimed.split()
    if (
        len(parts) < _FEWEST_WORDS
        or sum(map(str.isalpha, claimed)) < _FEWEST_LETTERS
        or len(claimed) > PAGE_CHARACTERS
    ):
        return None
    wanted = _levelled(" ".join(parts))
    for page in pages:
        text = " ".join(" ".join((page.title, page.description, *page.lines)).split())
        if (start := _levelled(text).find(wanted)) >= 0:
            found = text[start : start + len(wanted)]
            if len(found) > LONGEST_QUOTE:
                found = found[:LONGEST_QUOTE].rsplit(" ", 1)[0]
            return Quote(found, page.url)
    return None


def _levelled(text: str) -> str:
    return re.sub(f"[{_APOSTROPHES}]", "'", text)
