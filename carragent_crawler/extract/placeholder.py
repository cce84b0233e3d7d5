"""Pages that stand where a business's site would be."""

import re

from carragent_crawler.extract.page import Page
from carragent_crawler.extract.text import fold
from carragent_crawler.outcomes import Outcome
from carragent_crawler.urls import host_of

# A real site can say any of these things in passing, so they count only on a page with little else.
_SHORT_TEXT, _BARE_TEXT, _FEW_PAGES = 2500, 600, 3
_THIS_DOMAIN = r"(?:this (?:premium )?domain(?: name)?|ce nom de domaine|(?:the |le )?<host>)"
_ON_SALE = (
    r" (?:(?:is|may be|might be|est|peut etre) )?(?:(?:now|currently|available|peut.etre) )?"
    r"(?:for sale|for purchase|a vendre|en vente|disponible a (?:la vente|l'achat))"
)
_STATEMENTS = {
    Outcome.FOR_SALE: rf"{_THIS_DOMAIN}{_ON_SALE}|(?:buy|purchase|offer on) this domain"
    rf"|achete[rz] ce (?:nom de )?domaine|^(?:ce |nom de )?domaine?(?: name)?{_ON_SALE}\W*$",
    Outcome.SUSPENDED: r"\b(?:account|(?:web ?)?site(?: web)?|domain(?: name)?|hosting|compte"
    r"|domaine|hebergement|<host>) (?:(?:has|been|is|was|a|ete|est|temporarily|temporairement"
    r"|currently|actuellement) ){0,4}(?:suspend(?:ed|u)|expired?|deactivated|desactive)\b"
    r"|this (?:store|shop|(?:web)?site) is (?:currently unavailable|no longer available)"
    r"|cette boutique (?:est (?:actuellement )?in|n'est (?:pas|plus) )disponible",
    Outcome.PARKED: r"(?:domain(?: name)?|page|<host>) (?:is |has been )?(?:currently )?parked"
    r"|^parked (?:domain|free)|courtesy of godaddy|^related searches|^recherches associees"
    r"|domaine (?:est )?(?:parque|en parking)|page (?:de )?parking\W*$|^future home of"
    r"|(?:this domain(?: name)?|<host>) (?:is|was|has)(?: been| just| recently){0,3} registered"
    r"|(?:ce|votre) (?:nom de )?domaine (?:\S+ )?(?:est|a (?:bien )?ete) (?:deja )?"
    r"(?:enregistre|reserve|cree)|domain (?:isn't|is not) (?:yet )?connected",
    Outcome.ERROR_PAGE: r"^(?:welcome to nginx|apache2? .{0,30}(?:default|test) page|index of /"
    r"|it works!$|iis\d* windows|test page for the|web server's default page|default web ?site page"
    r"|directory listing for|error establishing a database|erreur (?:lors )?de (?:la )?connexion a"
    r"|checking (?:your browser|if the site connection)|verify(?:ing)? (?:that )?you are (?:a )?hum"
    r"|enable javascript and cookies|(?:php )?(?:fatal|parse) error ?:|there has been a critical"
    r"|il y a eu une erreur critique|there isn't a github pages|request unsuccessful)",
}
_ERROR_HEADLINE = re.compile(
    r"(?:(?:oops|oups|sorry|desole|http|error|erreur|[45]\d\d)\W*+){0,4}"
    r"(?:(?:(?:the|this|that|la|cette) )?(?:page|file|site|fichier)(?: demandee)? "
    r"(?:introuvable|non trouvee?|inexistante|n'existe (?:pas|plus)|est introuvable"
    r"|(?:was |could |can ?)?(?:not|'t) (?:be )?found|does(?: not|n't) exist)"
    r"|not found|forbidden|unauthorized|access denied|acces (?:refuse|interdit)|bad gateway"
    r"|internal server error|service (?:temporarily )?unavailable|database error|just a moment"
    r"|un instant|attention required|one moment, please|(?:ro)?bot (?:challenge screen|verif\w+)"
    r"|(?:error|erreur)(?: [45]\d\d)?|40[34](?: error)?)(?:\W*+40[34])?\W*+"
)
_NOT_YET = re.compile(
    r"coming soon|launching soon|opening soon|under (?:construction|maintenance)|en construction"
    r"|(?:en|for|scheduled) maintenance|maintenance mode|bientot (?:disponible|en ligne)"
)
_WAY_TO_REACH = re.compile(r"\w@\w|\d{3}[ .-]\d{4}|(?:\d\d[ .-]){4}\d\d|mailto:|tel:")


def not_a_business(page: Page) -> Outcome | None:
    """Why the page stands for no business, or None if it may."""
    host = host_of(page.url).removeprefix("www.")

    def plain(text: str) -> str:
        return fold(text).replace(f"www.{host}", host).replace(host, "<host>")

    title = plain(page.title)
    if re.search(f"<host>{_ON_SALE}", title):
        return Outcome.FOR_SALE
    headlines = [*re.split(r" [-|–—·•] ", title), fold(page.main_heading)]
    errors = [bool(_ERROR_HEADLINE.fullmatch(headline)) for headline in headlines]
    size = sum(map(len, page.lines))
    # A soft 404 comes with the site's whole menu; a business may be named "Un Instant".
    if any(errors) and re.search(r"found|trouv|exist|(?:or|eur) 404|^404$", title):
        return Outcome.ERROR_PAGE
    is_small = size <= _SHORT_TEXT and _own_pages(page, host) <= _FEW_PAGES
    text = "\n".join([*headlines, *map(plain, page.lines if is_small else ())])
    reachable = _WAY_TO_REACH.search(" ".join([text, *(link.href[:7] for link in page.links)]))
    for outcome, statement in _STATEMENTS.items():
        # On a full page, only a server's own title counts: Apache's default page is long.
        counts = is_small or outcome is Outcome.ERROR_PAGE
        found = counts and re.search(statement, text, re.MULTILINE)
        if found and not (reachable and size > _BARE_TEXT and not _is_about_itself(found[0])):
            return outcome
    if size <= _SHORT_TEXT and not reachable and any(errors) and (is_small or errors[-1]):
        return Outcome.ERROR_PAGE
    is_blank = not (text.strip() or page.links or page.has_scripts or page.refresh_url)
    is_bare = size <= _BARE_TEXT and not reachable and not _own_pages(page, host)
    if is_bare and not page.has_cloaked_email and (is_blank or _NOT_YET.search(text)):
        return Outcome.ERROR_PAGE
    return None


def _is_about_itself(statement: str) -> bool:
    return re.search(r"this |<host>|ce nom", statement) is not None


def _own_pages(page: Page, host: str) -> int:
    hrefs = {link.href.partition("#")[0].partition("?")[0].rstrip("/") for link in page.links}
    return sum(
        f"{host}/" in href or (":" not in href and "//" not in href) for href in hrefs - {""}
    )
