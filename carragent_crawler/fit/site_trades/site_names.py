"""What a site calls itself. On a page about others, the name that was read may be theirs."""

from collections.abc import Sequence

from carragent_crawler.common.folding import squash
from carragent_crawler.fit.site_trades import cues
from carragent_crawler.fit.site_trades.headlines import brand_of
from carragent_crawler.fit.site_trades.page_kinds import ReadPage
from carragent_crawler.fit.site_trades.page_terms import Line, PageTerms, Part, is_home
from carragent_crawler.items import Prospect
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.terms import terms

_MOST_WORDS = 6
_LONGEST_NAME = 100


def site_names(prospect: Prospect, read: Sequence[ReadPage]) -> PageTerms:
    found = read[0].page
    brand, name = brand_of(found), prospect.name or ""
    is_confirmed = bool(name) and _is_the_sites(name, prospect.site, read)
    if read[0].kind != "business":
        names = [brand, name] if is_confirmed else [brand]
        names = [name for name in names if len(name.split()) <= _MOST_WORDS]
    elif cues.found("brand", terms(brand)):
        names = [brand]  # "Welding | Lakeshore College" is a page of the college
    else:
        is_a_headline = brand and not is_confirmed and squash(name) not in squash(brand)
        names = [found.site_name] if is_a_headline else [found.site_name, name]
        names.append(_masthead(read))
    distinct = filter(_is_a_proper_name, dict.fromkeys(names))
    return PageTerms(Line(name[:_LONGEST_NAME], Part.NAME, found.url) for name in distinct)


def _masthead(read: Sequence[ReadPage]) -> str:
    """A short main heading that several pages share."""
    heading = read[0].page.main_heading
    is_shared = any(other.page.main_heading == heading for other in read[1:])
    return heading if is_shared and len(heading.split()) <= _MOST_WORDS else ""


def _is_the_sites(name: str, site: str, read: Sequence[ReadPage]) -> bool:
    found = read[0].page
    signatures = [line.text for line in read[0].text.lines if line.part is Part.FOOTER]
    signatures += [other.page.title for other in read[1:] if other.kind == "business"]
    return (
        (is_home(found) and name == found.title)
        or squash(name) in squash(site)
        or any(name in signature for signature in signatures)
    )


def _is_a_proper_name(name: str) -> bool:
    """False for "Électricien" and "Ouvrir une boulangerie", which are only a page's subject."""
    text = terms(name[:_LONGEST_NAME])
    is_a_trade = vocabulary().called(name[:_LONGEST_NAME])
    return bool(text) and not is_a_trade and cues.found("title", text).keys() <= {"best"}
