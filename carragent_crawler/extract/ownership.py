"""Which parts of a page speak for the business, and which for its host, agency or template."""

import re

from carragent_crawler.extract.page import Page
from carragent_crawler.extract.text import fold, lines_holding
from carragent_crawler.urls import path_of

_LEGAL_PAGE = re.compile(r"\bmentions?\b|mentions?.?l|legal.notice|imprint|privacy|confidentialit")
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
    r"(?: la)? publication|raison sociale de l'ed|nous (?:contacter|joindre)|contactez|coordonnees)|©"
)
_FILLER = ("lorem ipsum", "dolor sit amet", "nostrud", "cing elit")
_PARTY_LINES = 6


class Reading:
    """A page's lines, folded and joined so that one search covers them all."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.text = "\n".join(page.lines)
        self.folded_lines = [fold(line) for line in page.lines]
        self.folded = "\n".join(self.folded_lines)
        self.is_legal = bool(_LEGAL_PAGE.search(fold(path_of(page.url) + page.title[:30])))
        self.has_filler = any(filler in self.folded for filler in _FILLER)

    def lines_holding(self, *hints: str, most: int = 10_000) -> list[int]:
        """The numbers of the lines that hold a folded hint: the first ones and the last ones."""
        return _ends(lines_holding(self.folded, hints), most)

    def lines_matching(self, pattern: re.Pattern[str], most: int) -> list[int]:
        """The same, for a pattern over the lines as they are written."""
        return _ends([n for n, line in enumerate(self.page.lines) if pattern.search(line)], most)

    def is_others(self, number: int, column: int) -> bool:
        """Whether what stands at this place was introduced as another party's."""
        if number >= len(self.page.lines):
            return False
        here = self.folded_lines[number][max(0, column - 200) : max(0, column)]
        reach = _PARTY_LINES * (2 if self.is_legal else 1)
        above = self.folded_lines[max(0, number - reach) : number]
        if (credit := _CREDIT.search(here[-90:])) and not _is_prose(here[-90:][credit.end() :]):
            return True
        if above and len(here) < 20 and _ends_with_credit(above[-1]):
            return True
        for line in [here, *reversed(above)]:
            # A paragraph that names a party in passing doesn't introduce what follows it.
            introduces = self.is_legal or line is here or len(line) < 120 or line.endswith(":")
            line = line[-300:]
            if introduces and _OTHER_PARTY.search(line):
                return True
            if self.is_legal and (_CREDIT.search(line) or _LEGAL_PARTY.search(line[:40])):
                return True
            if _OWNER.search(line):
                break
        return False


def _ends(numbers: list[int], most: int) -> list[int]:
    return numbers if len(numbers) <= most else numbers[: most // 2] + numbers[-most // 2 :]


def _is_prose(text: str) -> bool:
    """A credit is followed by a name, not by a new sentence or a call to get in touch."""
    return re.search(r"\w{4}[.!?] \w+ \w|appelez|call us|contactez|contact us|©", text) is not None


def _ends_with_credit(line: str) -> bool:
    credit = _CREDIT.search(line) if len(line) < 80 else None
    return credit is not None and (credit.end() >= len(line) - 2 or "site" in credit[0])
