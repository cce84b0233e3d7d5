"""The holder that a page's copyright line names."""

import re

from carragent_crawler.common.folding import words
from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.names.forms import is_a_place
from carragent_crawler.extract.names.trimming import (
    LEGAL_FORM,
    head_of,
    parts_of,
    split_at,
    without_opening,
)
from carragent_crawler.extract.page import Page
from carragent_crawler.extract.wordings import Wording

_COPYRIGHT = Wording("names", "copyright")
_RIGHTS_RESERVED = Wording("names", "rights_reserved")
_BEFORE_THE_HOLDER = Wording("names", "before_the_holder")
_AFTER_THE_HOLDER = Wording("names", "after_the_holder")

_SIGNS = ("©", "ⓒ", "(c) 2")
_MOST_LINES = 2  # the last ones: those above are the credits of photos
_MOST_EXAMINED = 8
_LONGEST_LINE = 300
_SHORTEST_HOLDER = 3
_SIGN_OR_YEARS = r"""(?xi)
      ©\ufe0f? | Ⓒ | \(c\) | copyrights?
    | \b (?:19|20)\d\d \b  (?: [ ]?[-–][ ]? (?:\d{2,4}\b)? )?   # "2026", "2019-2026", "2019-26"
"""
_SENTENCE_END = r"(?<=\w{3})\. "  # not the full stop of "J. Roy" or "St. Clair"


@remembered
def copyright_holders(page: Page) -> list[str]:
    numbers = page.lines_holding(_SIGNS + _COPYRIGHT.hints, most=_MOST_EXAMINED)
    lines = [page.line(number)[-_LONGEST_LINE:] for number in numbers]
    notices = [line for line in lines if _is_a_notice(line)]
    return [holder for line in notices[-_MOST_LINES:] if (holder := _holder(line))]


def _is_a_notice(line: str) -> bool:
    return any(sign in line.lower() for sign in _SIGNS) or _COPYRIGHT.is_in(words(line))


def _holder(line: str) -> str | None:
    """The holder usually follows the sign and the years, and sometimes precedes them."""
    before, *after = re.split(_SIGN_OR_YEARS, line)
    pieces = [half for piece in [*after, before] for half in split_at(piece, _RIGHTS_RESERVED)]
    return next(filter(None, map(_name_opening, pieces)), None)


def _name_opening(piece: str) -> str | None:
    """Gives "Roy Inc." for " by Roy Inc. | Site map", and None for a town."""
    part = next(iter(parts_of(piece.lstrip(" .,:|-–—·•"))), "")
    if is_a_place(part, city=None) and not LEGAL_FORM.is_in(words(part)):
        return None
    part, _ = split_at(without_opening(part, _BEFORE_THE_HOLDER), _AFTER_THE_HOLDER)
    holder = head_of(re.split(_SENTENCE_END, part)[0]).strip(" ,")
    if len(holder) < _SHORTEST_HOLDER:
        return None
    return holder if LEGAL_FORM.closes(words(holder)) else holder.rstrip(".")
