"""A page as one run of terms, each of which knows its line and how prominent that line is."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from itertools import compress
from typing import NamedTuple
from urllib.parse import urlsplit

from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.page import Page
from carragent_crawler.fit.site_trades import cues
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.terms import PAUSE, TOKEN, term
from carragent_crawler.knowledge.trades.trade import Name

_LONGEST_LINE = 700
# A long page is read at its start, and at its end, where the footer is.
_FIRST_CHARACTERS, _FIRST_OF_OTHER_PAGES, _LAST_CHARACTERS = 6000, 2000, 800
# The end of a long list of short lines is skipped, such as a shop's choice of 200 countries.
_LONGEST_ITEM, _MOST_ITEMS, _MOST_LINES = 50, 80, 2000
_OPENING_LINES = 5
_WORDS_OF_A_PHRASE, _TERMS_OF_A_TAGLINE = 3, 25
_HOME_PATH = re.compile(
    r"""
    (?: / [a-z]{2} (?: -[a-z]{2} )? )?                          # a language
    (?: / (?: index | home | accueil | default ) (?: \.\w+ )? )?
    /?
    """,
    re.VERBOSE,
)
_SECOND_LANGUAGE_SHARE = 0.4
_FIRST_PERSON_SHARE = 0.015
QUOTATION_MARK = re.compile('[«»“”"]')


class Part(StrEnum):
    """Where a line stands."""

    NAME = "name"
    TITLE = "title"
    DESCRIPTION = "description"
    MAIN_HEADING = "main heading"
    OPENING = "opening"  # the first lines, where a tagline is seldom marked as a heading
    HEADING = "heading"
    MENU = "menu"
    TEXT = "text"
    FOOTER = "footer"
    COMMENT = "comment"


class Line(NamedTuple):
    text: str
    part: Part
    url: str


class PageTerms:
    """Lines of one page, as terms with a pause after each line."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines: list[Line] = []
        self.written: list[str] = []  # the token of each term
        self._starts: list[int] = []
        self._tokens: set[str] = set()
        self.terms: list[str] = []
        for line in lines:
            tokens = TOKEN.findall(line.text)
            self._tokens.update(tokens)
            self.lines.append(line)
            self._starts.append(len(self.written))
            reduced = list(map(term, tokens))
            self.written += [*compress(tokens, reduced), PAUSE]
            self.terms += [*filter(None, reduced), PAUSE]

    def found(self, table: str) -> cues.Found:
        """The cues of a table of site_trades.toml that it holds."""
        return self._found[table] if table in self._found else cues.found(table, self.terms)

    @cached_property
    def _found(self) -> dict[str, cues.Found]:
        return cues.found_in_page(self.terms)

    def line_at(self, at: int) -> Line:
        return self.lines[bisect_right(self._starts, at) - 1]

    def part_at(self, at: int) -> Part:
        """How prominent a term is. Far into an opening paragraph, it is only running text."""
        number = bisect_right(self._starts, at) - 1
        part = self.lines[number].part
        is_far = part is Part.OPENING and at - self._starts[number] > _TERMS_OF_A_TAGLINE
        return Part.TEXT if is_far else part

    def span_at(self, at: int) -> tuple[int, int]:
        """Where the line of a term starts and ends among the terms."""
        number = bisect_right(self._starts, at)
        end = self._starts[number] if number < len(self._starts) else len(self.terms)
        return self._starts[number - 1], end

    def column_at(self, at: int) -> int:
        """Where a term stands in the text of its line."""
        tokens = [token for token in TOKEN.finditer(self.line_at(at).text) if term(token[0])]
        number = at - self.span_at(at)[0]
        return tokens[number].start() if number < len(tokens) else 0  # the line's final pause

    def skipped_before(self, at: int) -> str:
        """The words that were left out just before a term, such as "de la"."""
        tokens = TOKEN.findall(self.line_at(at).text)
        kept = [-1, *compress(range(len(tokens)), map(term, tokens)), len(tokens)]
        place = at - self.span_at(at)[0]
        return " ".join(tokens[kept[place] + 1 : kept[place + 1]]).lower()

    @cached_property
    def speaks_as_a_seller(self) -> bool:
        return "seller" in self.found("page")

    def count_in_menu(self, cue: str) -> int:
        """How many phrases of a list in the table `menu` stand in its menu."""
        places = self.found("menu").get(cue, {}).values()
        return sum(self.line_at(at).part is Part.MENU for at in places)

    @property
    def has_a_sellers_menu(self) -> bool:
        return self.count_in_menu("seller") > 0

    @cached_property
    def says_we(self) -> bool:
        """Whether it speaks in the first person, outside what it quotes."""
        first_person = cues.words("first_person")
        places = compress(range(len(self.terms)), map(first_person.__contains__, self.terms))
        count = sum(not QUOTATION_MARK.search(self.line_at(at).text) for at in places)
        return count >= max(1, _FIRST_PERSON_SHARE * len(self.terms))

    @cached_property
    def names(self) -> list[tuple[int, int, list[Name]]]:
        """The start, end and meanings of each name of a trade."""
        return list(vocabulary().names.find(self.terms))

    @cached_property
    def trade_words(self) -> list[tuple[int, int, list[str]]]:
        """The start, end and trades of each word that trades use on their own pages."""
        indexes = map(vocabulary().page_words, self.languages)
        return [found for index in indexes for found in index.find(self.terms)]

    @cached_property
    def languages(self) -> list[str]:
        """Those that it is written in; all of them if it is too short to tell."""
        counts = {name: len(self._tokens & words) for name, words in cues.common_words().items()}
        least = max(counts.values()) * _SECOND_LANGUAGE_SHARE
        return [name for name, count in counts.items() if count >= least]


def is_home(page: Page) -> bool:
    """Whether its address is that of a home page, such as "/", "/fr/" or "/index.html"."""
    return bool(_HOME_PATH.fullmatch(urlsplit(page.url).path.lower()))


@remembered
def terms_of(page: Page, was_found: bool) -> PageTerms:
    return PageTerms(lines_of(page, was_found))


def lines_of(page: Page, was_found: bool = True) -> Iterator[Line]:
    """A bounded number of a page's distinct lines, each with its part."""
    seen = {""}
    for text, part in ((page.title, Part.TITLE), (page.description, Part.DESCRIPTION)):
        if text:
            yield Line(text[:_LONGEST_LINE], part, page.url)
    headings = set(page.headings)
    link_texts = {link.text for link in page.links}
    opening = _OPENING_LINES
    for number in _numbers_to_read(page, was_found):
        text, position = page.lines[number], page.position(number)
        zone, level = position.zone, position.heading_level
        if zone == "banner" or (text in seen and level != 1):
            continue
        seen.add(text)
        if zone in ("comments", "aside"):
            part = Part.COMMENT
        elif zone == "footer":
            part = Part.FOOTER
        elif text == page.main_heading:
            part = Part.MAIN_HEADING
        elif zone == "navigation" or (text in link_texts and not level):
            part = Part.MENU
        elif opening and (level or _is_a_phrase(text) or len(page.lines) <= _OPENING_LINES):
            part, opening = Part.OPENING, opening - 1
        else:
            part = Part.HEADING if level or text in headings else Part.TEXT
        yield Line(text[:_LONGEST_LINE], part, page.url)


def _is_a_phrase(text: str) -> bool:
    return text.count(" ") + 1 >= _WORDS_OF_A_PHRASE


def _numbers_to_read(page: Page, was_found: bool) -> list[int]:
    room = _FIRST_CHARACTERS if was_found or is_home(page) else _FIRST_OF_OTHER_PAGES
    first = _lines_within(page, range(len(page.lines)), room)
    end = first[-1] if first else 0
    last = _lines_within(page, range(len(page.lines) - 1, end, -1), _LAST_CHARACTERS)
    return first + last[::-1]


def _lines_within(page: Page, numbers: range, room: int) -> list[int]:
    taken, listed = [], 0
    for number in numbers[:_MOST_LINES]:
        if room <= 0:
            break
        length = len(page.lines[number])
        listed = listed + 1 if length <= _LONGEST_ITEM else 0
        if listed <= _MOST_ITEMS:
            taken.append(number)
            room -= min(length, _LONGEST_LINE) + 1
    return taken
