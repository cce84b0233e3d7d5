"""Whether a business says that it has closed for good."""

import re
from collections.abc import Sequence

from carragent_crawler.fit.kept_text import Passage
from carragent_crawler.fit.quotes import quote_around
from carragent_crawler.fit.site_trades import cues
from carragent_crawler.fit.site_trades.page_terms import Line, PageTerms, Part
from carragent_crawler.knowledge.trades.terms import AND, PAUSE, terms

_SENTENCE = re.compile(r"[^.!?]+[.!?]*")
_PAST_CENTURY = re.compile(r"\b(?:en|vers|in|by) 1[89]\d\d\b")  # the story of a building, not news
_LABEL = re.compile(r" [-–—|(\[] ?(\w+)[)\]]?$")  # "The Anchor | Closed", "Chez Paul (fermé)"
_YEAR = re.compile(r"\b20\d\d\b")
_HOUR = re.compile(r"(?i)\d ?(?:h|heures|[ap]\.?m)(?![a-z])")  # "à 18 h 30", "at 9pm"
_NEXT_LINES = 1


def closure_in(text: PageTerms) -> Passage | None:
    """The sentence that says so. A holiday, a move or the end of one branch is no closure."""
    for title in text.lines[:1]:
        label = _LABEL.search(title.text)
        if label and label[1].lower() in cues.written("closure.labels"):
            return Passage(quote_around(title.text, 0), title.url)
    found = text.found("closure")
    places = [at for name in cues.CLOSURE_SAYINGS for at in found.get(name, {}).values()]
    for line in dict.fromkeys(map(text.line_at, places)):
        if line.part is not Part.COMMENT and (passage := _closure_in_line(line, text)):
            return passage
    return None


def _closure_in_line(line: Line, text: PageTerms) -> Passage | None:
    number = text.lines.index(line)
    nearby = " | ".join(other.text for other in text.lines[number : number + 1 + _NEXT_LINES])
    around = cues.found("closure", terms(nearby))
    if "goes_on" in around or "welcomes" in cues.found("closure", terms(line.text)):
        return None
    for sentence in _SENTENCE.finditer(line.text):
        if _is_a_closure(sentence[0], around, title=text.lines[0].text):
            return Passage(quote_around(sentence[0], 0), line.url)
    return None


def _is_a_closure(sentence: str, around: cues.Found, title: str) -> bool:
    """The weaker the saying, the more it needs. `around` are the cues of its line and the next."""
    words = terms(sentence)
    said = cues.found("closure", words)
    if "doubts" in said or "pause" in said or "?" in sentence or _PAST_CENTURY.search(sentence):
        return False
    if "for_good" in said:
        return True
    if "pause" in around or "breaks" in said or _HOUR.search(sentence):
        return False
    starts = (at for name in cues.CLOSURE_SAYINGS for at in said.get(name, {}).values())
    is_its_own = any(_ends_with_the_owner(words[:at], title) for at in starts)
    is_dated = bool(_YEAR.search(sentence))
    if "ended" in said and is_its_own:
        return True
    if "ended" in said or "maybe" in said:
        return is_dated or "farewell" in around or "aftermath" in around
    looks_back = "farewell" in around and "years" in around
    is_lasting = (is_dated and "since" in said) or "aftermath" in around
    return "closed" in said and "days" not in said and (looks_back or (is_its_own and is_lasting))


def _ends_with_the_owner(before: Sequence[str], title: str) -> bool:
    """Whether what closes is "we", "the shop" or a word of the title, and not "our pool"."""
    subject = [word for word in before if word not in cues.words("closure_subjects.auxiliaries")]
    owners = {*cues.words("closure_subjects.owners"), *terms(title)} - {PAUSE, AND}
    return bool(subject) and subject[-1] in owners
