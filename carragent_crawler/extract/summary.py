"""What a site says it is, and in which language.

The words are in each language's `summary.toml`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from carragent_crawler.common.display import shorten
from carragent_crawler.common.folding import words
from carragent_crawler.extract.page import Page
from carragent_crawler.extract.wordings import Wording
from carragent_crawler.knowledge.languages import by_language

_CONSENT = Wording("summary", "consent")
_BOILERPLATE = Wording("summary", "boilerplate")

_FEWEST_WORDS = 3
_SHORTEST_PARAGRAPH = 60
_MOST_PARAGRAPHS = 20
_LONGEST_DESCRIPTION = 300

_SAMPLE_SIZE = 4000  # characters
# The text settles the language when its common words are this many, this dense, and this far
# ahead of the next language's.
_FEWEST_COMMON_WORDS = 3
_LEAST_DENSITY = 0.04
_LEAST_LEAD = 2
_LANGUAGE_OF_TEMPLATES = "en"
_DECLARED_LANGUAGE = r"[a-z]{2}(?![a-z])"  # the "fr" of "fr-ca"


def read_description(pages: Sequence[Page]) -> str | None:
    """The site's own summary, or else its first paragraph."""
    description = next(filter(_describes, _possible_descriptions(pages)), None)
    return description and shorten(description, _LONGEST_DESCRIPTION)


def _possible_descriptions(pages: Sequence[Page]) -> Iterator[str]:
    first, *others = pages
    yield first.description
    yield from _paragraphs(first.lines_in("main", "header"))
    yield from (page.description for page in others)
    yield from _paragraphs(first.lines_in("aside", "footer"))


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    long_lines = (line for line in lines if len(line) >= _SHORTEST_PARAGRAPH)
    return islice((line for line in long_lines if "." in line or "!" in line), _MOST_PARAGRAPHS)


def _describes(text: str) -> bool:
    # An email address stays out, since the prospect's may have to be withheld.
    if len(text.split()) < _FEWEST_WORDS or "@" in text or "©" in text:
        return False
    return not _CONSENT.is_in(words(text)) and not _BOILERPLATE.is_in(words(text))


def read_language(page: Page) -> str | None:
    """By the text, where that is clear: templates declare English whatever is written in them."""
    sample = _own_words(page)
    frequencies = Counter(sample)
    counts = Counter(
        {
            language: sum(frequencies[word] for word in lists["common_words"])
            for language, lists in by_language("summary").items()
        }
    )
    (likeliest, most), (_, next_most) = counts.most_common(2)
    if most >= max(_FEWEST_COMMON_WORDS, _LEAST_DENSITY * len(sample), _LEAST_LEAD * next_most):
        return likeliest
    by_text = likeliest if most > next_most else None
    declared = re.match(_DECLARED_LANGUAGE, page.language.lower())
    if not declared:
        return by_text
    return (by_text or declared[0]) if declared[0] == _LANGUAGE_OF_TEMPLATES else declared[0]


def _own_words(page: Page) -> list[str]:
    """The first words of a page, less those of its plug-ins, which are often left in English."""
    kept: list[str] = []
    size = 0
    for number, line in enumerate(page.folded_lines):
        if size >= _SAMPLE_SIZE:
            break
        if page.position(number).zone in ("banner", "dialog"):
            continue
        if len(line) < _SHORTEST_PARAGRAPH or not _CONSENT.is_in(words(line)):
            kept += line.split()
            size += len(line)
    return kept
