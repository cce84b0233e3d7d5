"""Signs that a site keeps an email address from robots. Such an address is never decoded."""

import re
from functools import cache
from itertools import islice

from carragent_crawler.common.folding import squash, words
from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.emails.mailboxes import addresses_in
from carragent_crawler.extract.page import Page
from carragent_crawler.extract.wordings import Wording
from carragent_crawler.knowledge.languages import terms

_MOST_LINES, _MOST_IN_A_LINE = 200, 10
_INSTRUCTION_REACH = 80  # characters on each side of an address
_WORDS_AFTER_THE_VERB = 4
_CAPITALS = re.compile(r"[A-Z]{4,}")
_NOT_A_SMALL_LETTER = re.compile(r"\d|[A-Z]{2}")  # in "sales123" or "infoXYZ"
_REMOVAL = Wording("emails", "disguises.removal")
_REMOVED_PARTS = Wording("emails", "disguises.removed_parts")

_SPELT_OUT = r"""(?x)
    [\[({{<] [ ]? (?:{at}|@) [ ]? [\])}}>] [ ]? {name} [ ]?
    (?: \.\w | [\[({{] | (?:{dot})[ ] )                                  # info [at] roy.ca
  | (?: [ ](?:{at})[ ] | @ ) {name} [ ]?
    [ \[(] (?:{dot}) [\]) ] [ ]? {ending}                               # info at roy dot ca
  | [ _-] (?:ar+obase?|@) [ _-] {name} [ ]? \. [ ]? {ending}            # info @ roy.ca
  | [_-] at [_-] {name} \. {ending}                                     # info_at_roy.ca
  | (?<![\w.]) (?:moc|ac|rf|ten|gro) \. {name} @ \w                     # ac.yor@ofni
"""
_SHAPE_HINTS = ("@", ")", "]", "}", ">", "robas", "_at_", "-at-")


@remembered
def disguises_an_email(page: Page) -> bool:
    if page.has_cloaked_email or any("/email-protection" in link.href for link in page.links):
        return True
    for number in page.lines_holding(_hints(), _MOST_LINES):
        if page.position(number).email_doubt == "disguised":
            return True
        if is_spelt_out(page.folded_lines[number]):
            return True
        addresses = islice(addresses_in(page.line(number)), _MOST_IN_A_LINE)
        if any(must_be_edited(address, span, page, number) for address, span in addresses):
            return True
    return False


def is_spelt_out(folded: str) -> bool:
    """Whether a folded text holds an address that is written as none is, or a stand-in for one."""
    if not any(hint in folded for hint in _hints()):
        return False
    stand_ins = terms("emails", "disguises.stand_ins")
    return any(text in folded for text in stand_ins) or bool(_spelt_out().search(folded))


def _holds_a_decoy(address: str) -> bool:
    """As "infoNOSPAM@…" does."""
    return any(decoy in squash(address) for decoy in terms("emails", "disguises.decoys"))


def must_be_edited(address: str, span: tuple[int, int], page: Page, number: int) -> bool:
    """Whether a visitor is to take something out of it: "infoXYZ@… (remove XYZ)"."""
    if _holds_a_decoy(address):
        return True
    line, (start, end) = page.line(number), span
    capitals = _CAPITALS.findall(line[start:end])
    if any(_REMOVAL.opens(word.lower()) for word in capitals) and not line[start:end].isupper():
        return True  # "info.REMOVE@…"
    before = f"{page.line(number - 1)} {line[:start]}"[-_INSTRUCTION_REACH:]
    after = f"{line[end:]} {page.line(number + 1)}"[:_INSTRUCTION_REACH]
    box = line[start:end].partition("@")[0]
    for plain in (words(before), words(after)):
        for _, rest in _REMOVAL.split(plain):
            named = rest.split()[:_WORDS_AFTER_THE_VERB]
            if any(_is_quoted(word, line[start:end], f"{before} {after}") for word in named):
                return True
            is_about_it = after.lstrip().startswith("(") or _NOT_A_SMALL_LETTER.search(box)
            if is_about_it and _REMOVED_PARTS.is_in(" ".join(named)):  # "delete the digits"
                return True
    return False


def _is_quoted(word: str, written: str, context: str) -> bool:
    """Whether a word of the instruction is a part of the address, and not there by chance."""
    if word not in written.lower() or word == written.lower().partition("@")[0]:
        return False
    if word.upper() in written and word.upper() in context:  # in capitals in both
        return True
    # Between quotes, or in a remark in brackets.
    return bool(
        re.search(rf"""(?i)["'«“] ?[._-]?{word}[._-]? ?["'»”]|\([^()]*\b{word}\b""", context)
    )


@cache
def _hints() -> tuple[str, ...]:
    """Any line with a disguise holds one of these, which are far quicker to look for."""
    dots = (f" {dot} " for dot in terms("emails", "disguises.dot"))
    return (*_SHAPE_HINTS, *dots, *terms("emails", "disguises.stand_ins"))


@cache
def _spelt_out() -> re.Pattern[str]:
    ats, dots = terms("emails", "disguises.at"), terms("emails", "disguises.dot")
    ending = r"(?:com|ca|fr|net|org|be|ch|co)\b"
    name = r"[\w-]{2,63}+"
    return re.compile(
        _SPELT_OUT.format(at="|".join(ats), dot="|".join(dots), name=name, ending=ending)
    )
