"""Which parts of a page speak for the business, and which for its host, agency or template."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from carragent_crawler.extract.page import Page
from carragent_crawler.extract.text import fold

_LEGAL_PAGE = re.compile(r"mentions?.?l.{1,6}gal|legal.notice|imprint|privacy|confidentialit")
_CREDIT = re.compile(
    r"\b(?:(?:realisee?|creee?|concue?|developpee?|propulsee?|fait|conception|realisation|creation"
    r"|design|designed|developed|powered|built|created|made|maintained|hosted|template|theme"
    r"|(?:web ?)?site(?: web| internet)?)(?: with \S+| avec \S+)? (?:par|by)"
    r"(?! (?:e-?mail|mail|courriel|tel|phone|appointment|calling|nos|notre|our|un|des))\b"
    r"|(?:conception|realisation|creation|developpement|design|credits?)"
    r"(?: (?:et|&) \w+)?(?: du site| de site)?(?: web| internet| graphique| photos?)? ?:"
    r"|agence web ?:|web ?(?:master|mestre)\b(?!@))"
)
_OTHER_PARTY = re.compile(
    r"\b(?:hebergeur|(?:site|est) heberge\b|heberge (?:par|chez)|hebergement (?:du site|web)"
    r"|hosting provider|is hosted|cnil\b|mediat(?:eur|ion) (?:de (?:la )?)?conso|bloctel"
    r"|commission d'acces|privacy commissioner|poison control|anti-?poison|suicide (?:prev|action)"
    r"|crisis (?:text |hot)?line)"
)
# Elsewhere than in a legal notice, "hébergement" is lodging and "réalisation" a past job.
_LEGAL_PARTY = re.compile(r"\b(?:heberge|hosting|mediat|concep|realis|creat(?:ion|eur)|developpe)")
_OWNER = re.compile(
    r"\b(?:editeur|edite par|edition du site|proprietaire|(?:directeur|directrice|responsable) de"
    r"(?: la)? publication|raison sociale de l'ed|nous (?:contacter|joindre)|contactez)|©"
)
_FILLER = re.compile(r"orem ipsum|dolor sit amet|nostrud|adipi?s[ci]+ng elit")
_PARTY_LINES = 6


class Reading:
    """A page's lines, folded and joined so that one search covers them all."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.text = "\n".join(page.lines)
        self.folded = fold(self.text)
        self.folded_lines = self.folded.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in page.lines), initial=0))
        self.is_legal = _LEGAL_PAGE.search(fold(page.url.split("/", 3)[-1] + page.title[:30]))
        self.has_filler = _FILLER.search(self.folded) is not None

    def find(self, pattern: re.Pattern[str], most: int = 300) -> Iterator[int]:
        """The numbers of the lines that hold a match: the first ones and the last ones."""
        numbers: list[int] = []
        start = 0
        while match := pattern.search(self.text, start):
            numbers.append(bisect_right(self._starts, match.start()) - 1)
            start = self._starts[numbers[-1] + 1]
        yield from numbers if len(numbers) <= most else numbers[: most // 2] + numbers[-most // 2 :]

    def is_others(self, number: int, column: int) -> bool:
        """Whether what stands at this place was introduced as another party's."""
        if number >= len(self.page.lines):
            return False
        here = self.folded_lines[number][max(0, column - 300) : column]
        above = self.folded_lines[
            max(0, number - _PARTY_LINES * (1 + bool(self.is_legal))) : number
        ]
        if (credit := _CREDIT.search(here[-90:])) and not _is_prose(here[-90:][credit.end() :]):
            return True
        if above and len(here) < 20 and _ends_with_credit(above[-1]):
            return True
        for line in [here, *reversed(above)]:
            line = line[-300:]
            if _OTHER_PARTY.search(line) or (self.is_legal and _names_a_party(line)):
                return True
            if _OWNER.search(line):
                break
        return False


def _is_prose(text: str) -> bool:
    """A credit is followed by a name, not by a new sentence or a call to get in touch."""
    return re.search(r"\w{4}[.!?] \w+ \w|appelez|call us|contactez|contact us|©", text) is not None


def _ends_with_credit(line: str) -> bool:
    credit = _CREDIT.search(line) if len(line) < 80 else None
    return credit is not None and (credit.end() >= len(line) - 2 or "site" in credit[0])


def _names_a_party(line: str) -> bool:
    return bool(_CREDIT.search(line) or _LEGAL_PARTY.search(line[:40]))
