"""Which links lead to a site's contact page and about page."""

import re
from collections import Counter
from dataclasses import dataclass
from urllib.parse import unquote

from carragent_crawler.extract.page import Page
from carragent_crawler.extract.text import lines_holding, words
from carragent_crawler.sites import site_of
from carragent_crawler.urls import clean_url, origin_of, path_of

_MOST_LINKS, _MOST_CANDIDATES = 4, 40


@dataclass(frozen=True)
class _Kind:
    """Patterns over a link's words, from its text or from the end of its address."""

    hints: str  # fragments of either, as it is written, for a cheap first test
    name: str  # all the words, for a page of this kind
    mention: str  # some of the words, for one that probably is
    stand_in: str  # all the words, for one that will do when there is no other

    def grade(self, label: str) -> int:
        if re.fullmatch(self.name, label):
            return 6
        if label.count(" ") < 7 and re.search(self.mention, label):
            return 4
        return int(re.fullmatch(self.stand_in, label) is not None)


_CONTACT = _Kind(
    hints="ontact ontakt joindre coordonn touch reach crire crivez mail talk find trouver situer"
    " locat localis direction hours acce accè pratique visit soumission devis quote estimat",
    name=r"[ck]onta[ck]t(?:s|o|e[rz]|ar)?(?: ?(?:us|me|nous|moi|info|page|form))?"
    r"|(?:pour )?(?:nous|me) ?(?:joindre|contacter|ecrire)|(?:nos |mes )?coordonnees|get in touch",
    mention=r"^contact|\bcontact(?:s|e[rz]|us)?\b|\b(?:nous|me) joindre|\bcoordonnees\b"
    r"|\bin touch\b|\breach (?:us|out|me)\b|\b(?:ecrivez|joignez) (?:nous|moi)\b|\be ?mail us\b",
    stand_in=r"(?:(?:how|where) to )?(?:find|visit) us|(?:ou )?nous (?:trouver|situer)|let s talk"
    r"|(?:(?:our|hours|map|and) )*(?:location|directions)(?: and)?(?: hours| map)?|our locations"
    r"|localisation|(?:plan d |horaires (?:et )?)?acces|info(?:rmation)?s pratiques"
    r"|(?:(?:demande[rz]?|obtenir|obtenez|get|request|de|une?|an?|free) )*"
    r"(?:soumission|devis|quote|estimate)(?: gratuite?| request| en ligne)?",
)
_ABOUT = _Kind(
    hints="about propos sommes suis who sentation histo story quipe team staff meet entreprise"
    " company soci cabinet clinique agence firm practice mission bio profil conna parcours gal"
    " imprint",
    name=r"about(?: ?(?:us|me))?|a ?propos(?: de (?:nous|moi))?|qui ?(?:sommes ?nous|suis ?je)"
    r"|qui nous sommes|who we are|our story|notre (?:histoire|entreprise)",
    mention=r"^(?:about|a propos|qui sommes nous|qui suis je)\b|\babout us\b"
    r"|^(?:(?:notre|mon|our|my|the|l|la|le) )?(?:presentation|histoire|historique|history"
    r"|entreprise|company|societe|cabinet|clinique|agence|firm|practice|mission|bio"
    r"|biographie|parcours|(?:company )?profile|equipe|team|staff)$|^(?:mieux )?nous connaitre$"
    r"|^meet (?:the |our )?(?:team|staff|doctors?|dentists?|owners?|dr \w+|us)\b",
    stand_in=r"(?:mentions?|info(?:rmation)?s|notices?) ?legales?\b.{0,40}|legal notice|imprint",
)
_OTHER_TOPIC = re.compile(
    r"\b(?:lentilles?|verres? de contact|lens|lenses|sans contact|contactless|contacteurs?"
    r"|contactors?|(?:full|eye|order|de) contacts|full contact|contact (?:alimentaire|dermatitis"
    r"|cement|paper|sports?|improvisation|tracing)|(?:colle|boxe|dermatite) (?:de )?contact"
    r"|emplois?|carrieres?|careers?|jobs?|recrutement|merci|thank|thanks|privacy|cookies?)\b"
)
_NOT_A_PAGE = re.compile(
    r"\.(?!(?:[sxp]?html?|php\d?|aspx?|jsp|cfm|cgi)\b)[a-z][a-z\d]{1,4}(?:\?|$)"
    r"|[/=](?:cart|panier|checkout|commande|log-?in|log-?out|sign-?(?:in|up)|(?:de)?connexion"
    r"|register|(?:my-|mon-)?(?:account|compte)|(?:wp-)?admin|wp-(?:login|content|json)|cdn-cgi"
    r"|feed|search|download|tags?|categor(?:y|ie)|produ[ci]ts?|collections|blog(?:ue|s)?/[^/]++)"
    r"(?:[/.?&]|$)|[?&](?:add[-_]to[-_]\w+|action|share|replytocom|s|q|_wpnonce|download)=",
)
_TRACKING = re.compile(r"(?:utm_\w+|[fg]b?clid|msclkid|srsltid|ref|lang|phpsessid)=", re.I)
_ENDING = re.compile(r"(?:/(?:index|default))?(?:\.[a-z]{3,5}\d?)?/*$")


def contact_links(page: Page) -> list[str]:
    """The page's links to its site's contact page, best first."""
    return [] if is_contact_page(page) else _links(page, _CONTACT)


def about_links(page: Page) -> list[str]:
    """The page's links to its site's about page, best first; a legal notice comes last."""
    return [] if re.fullmatch(_ABOUT.name, _slug(page.url)) else _links(page, _ABOUT)


def is_contact_page(page: Page) -> bool:
    return re.fullmatch(_CONTACT.name, _slug(page.url)) is not None


def _links(page: Page, kind: _Kind) -> list[str]:
    grades: Counter[str] = Counter()
    listing = "\n".join([f"{text} {href}".replace("\n", "") for href, text, _ in page.links])
    numbers = lines_holding(listing.lower(), kind.hints.split())
    for href, text in dict.fromkeys(page.links[number][:2] for number in numbers):
        label, slug = words(text), _slug(href)
        grade = 0 if href.startswith("#") else kind.grade(label) + kind.grade(slug)
        if grade and not _OTHER_TOPIC.search(f"{label} / {slug}"):
            grades[href] = max(grades[href], grade)
    site, origin, here = site_of(page.url), origin_of(page.url), _identity(page.url)
    ranks: dict[str, tuple[int, bool, int]] = {}
    for href, grade in grades.most_common(_MOST_CANDIDATES):
        url = clean_url(href, page.base_url or page.url)
        if url and site_of(url) == site and not _NOT_A_PAGE.search(path_of(url).lower()):
            # Another origin costs a request for its robots.txt.
            rank = (-grade, origin_of(url) != origin, _distance(url, page.url))
            ranks.setdefault(url, rank)
    distinct: dict[str, str] = {}
    for url in sorted(ranks, key=ranks.__getitem__):
        distinct.setdefault(_identity(url), url)
    return [url for identity, url in distinct.items() if identity != here][:_MOST_LINKS]


def _slug(href: str) -> str:
    """The words that end an address: `/fr/nous_joindre/index.php` gives "nous joindre"."""
    path, _, query = unquote(href).lower().partition("#")[0].partition("?")
    if named := re.search(r"(?:^|&)(?:page|p|controller|view)=([^\d&][^&]*)", query):
        return words(named[1])
    path = path.split("//", 1)[-1].partition("/")[2] if "//" in path else path
    name = _ENDING.sub("", path.rstrip("/")[-200:]).rpartition("/")[2]
    return re.sub(r"^\d+ | (?:\d+|fr|en)$", "", words(name))


def _identity(url: str) -> str:
    """The same for all the spellings of a page's address."""
    address, _, query = url.partition("://")[2].removeprefix("www.").partition("?")
    host, _, path = address.partition("/")
    kept = sorted(part for part in query.split("&") if part and not _TRACKING.match(part))
    return host + _ENDING.sub("", f"/{path}".rstrip("/")[-200:].lower()) + "?" + "&".join(kept)


def _distance(url: str, start: str) -> int:
    """The folders of `url` that `start` is not in, such as another language's."""
    return len(set(url.rstrip("/").split("/")[3:-1]) ^ set(start.split("/")[3:-1]))
