"""Whether a page is an article, a directory's, a job ad or a forum's, and so about others."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.page import Page
from carragent_crawler.fit.site_trades import cues
from carragent_crawler.fit.site_trades.findings import SiteKind
from carragent_crawler.fit.site_trades.headlines import brand_of
from carragent_crawler.fit.site_trades.mentions import is_plural
from carragent_crawler.fit.site_trades.page_terms import PageTerms, is_home
from carragent_crawler.fit.site_trades.signs import DECISIVE, FAINT, FAIR, KINDS, STRONG, Sign
from carragent_crawler.fit.site_trades.text_signs import PHONE, in_text
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.terms import AND, TOKEN, term, terms

# What a type of schema.org says on an inner page. Plug-ins declare "Article" on any page.
_TYPES: dict[str, tuple[SiteKind, float]] = {
    "NewsArticle": ("article", DECISIVE + FAIR),
    "ReportageNewsArticle": ("article", DECISIVE + FAIR),
    "Recipe": ("article", DECISIVE),
    "BlogPosting": ("article", STRONG),
    "Article": ("article", FAIR),
    "JobPosting": ("job_board", DECISIVE),
    "DiscussionForumPosting": ("forum", DECISIVE + FAIR),
    "QAPage": ("forum", STRONG),
    "SearchResultsPage": ("directory", FAIR),
    "ItemList": ("directory", FAINT),
}
_DATED_PATH = re.compile(r"/(?:19|20)\d\d[/-]?[01]\d")  # "/2019/09/11/boulangeries"
_NUMBERED_PATH = re.compile(r"\b\d{5,}\b|/\d{4,}/")  # "/plaisirs/490198/automne"
_WORDS_OF_A_HEADLINE = 6
_LONGEST_RANKING = 100
_HEADER_LINES = 10
_SHORT_LINE, _PARAGRAPH, _ARTICLE_LENGTH = 60, 200, 1200  # characters


class ReadPage(NamedTuple):
    """A page with its terms and its kind."""

    page: Page
    text: PageTerms
    kind: SiteKind


@remembered
def kind_of_page(page: Page, text: PageTerms) -> SiteKind:
    """A page that speaks of its owner is of the kind "business"."""
    weights: dict[SiteKind, float] = dict.fromkeys(KINDS, 0)
    for sign in (*_declared(page), *_in_title(page), *_in_path(page), *in_text(page, text)):
        weights[sign.kind] += sign.weight
    kind = max(weights, key=lambda kind: weights[kind])
    # A ranking is half an article and half a directory.
    weight = max(weights[kind], weights["article"] + weights["directory"])
    return kind if weight > 0 and weight + _lack_of_voice(page, text) >= DECISIVE else "business"


def _lack_of_voice(page: Page, text: PageTerms) -> float:
    """A business says "we" and offers its services. A page that does neither needs fewer signs."""
    offers = len(text.found("page").get("seller", ()))
    if is_home(page) and any(PHONE.search(line.text) for line in text.lines):
        return -FAINT * min(offers + text.says_we, 2)
    if any(PHONE.search(line) for line in page.lines[:_HEADER_LINES] if len(line) <= _SHORT_LINE):
        return -FAINT  # no publisher heads its pages with a phone number
    if offers or text.says_we:
        return -FAINT if offers >= 2 else 0
    if is_home(page):
        return FAIR
    prose = sum(len(line.text) for line in text.lines if len(line.text) >= _PARAGRAPH)
    return STRONG if prose >= _ARTICLE_LENGTH else FAIR


def _declared(page: Page) -> Iterator[Sign]:
    types = sorted(_TYPES[name] for name in page.structured_data.types if name in _TYPES)
    # A home page also declares the posts and the vacancies that it lists.
    discount = FAIR if is_home(page) else 0
    for kind, weight in dict(types).items():
        yield Sign(kind, max(0, weight - discount))
    if page.og_type == "article" and not types and not is_home(page):
        yield Sign("article", FAINT)


def _in_title(page: Page) -> Iterator[Sign]:
    headline = page.title or page.main_heading
    tokens = list(filter(term, TOKEN.findall(headline[:200])))
    title = list(map(term, tokens))
    found = cues.found_outside_names("title", title)
    yield from (Sign(kind, FAIR) for kind in KINDS for _ in found.get(kind, ()))
    brand = cues.found_outside_names("site_name", terms(brand_of(page)))
    yield from (Sign(kind, FAINT) for kind in KINDS if kind in brand)
    if "?" in tokens:
        yield Sign("article", FAINT)
    plurals = [
        start
        for start, end, names in vocabulary().names.find(title)
        if is_plural(tokens[start:end], names)
    ]
    numbers = [at for at, word in enumerate(title) if _is_count(word)]
    praise = found.get("best", {}).values()
    if any(abs(number - at) <= 2 for number in numbers for at in praise) and (
        plurals or not is_home(page)
    ):
        yield Sign("article", DECISIVE)  # "Les 10 meilleures boulangeries"
    elif any(0 < plural - at <= 2 for plural in plurals for at in [*praise, *numbers[:1]]):
        yield Sign("article", STRONG)  # "Best bakeries in Montreal", "12 boulangeries à essayer"
    if plurals:
        # "Boulangeries à Sherbrooke" is a list, and "Toitures Roy" may be a name.
        following = [word for word in headline.split()[1:3] if terms(word) != [AND]]
        is_a_list = plurals[0] == 0 and any(map(str.islower, following))
        yield Sign("directory", FAIR if is_a_list else FAINT)


def _is_count(word: str) -> bool:
    return word.isascii() and word.isdigit() and 2 < int(word) <= _LONGEST_RANKING


def _in_path(page: Page) -> Iterator[Sign]:
    url = urlsplit(page.url)
    *folders, last = url.path[:300].strip("/").split("/")
    host = terms((url.hostname or "").partition(".")[0])
    # "blog.roy.ca" is a blog, but "roy-conseil.fr" is no page of advice.
    is_telling = len(host) == 1 or cues.found("site_name", host)
    words = [*(host if is_telling else ()), *terms(" ".join(folders))]
    found = cues.found_outside_names("path", words)
    yield from (Sign(kind, STRONG if folders else FAIR) for kind in KINDS if kind in found)
    if any(name.is_sure for folder in folders for name in vocabulary().called(folder)):
        yield Sign("directory", FAIR)  # "/plombier/lyon"
    if _DATED_PATH.search(url.path):
        yield Sign("article", STRONG)
    if _NUMBERED_PATH.search(url.path):
        yield Sign("article", FAINT)
    if last.count("-") + 1 >= _WORDS_OF_A_HEADLINE:
        yield Sign("article", FAINT)
    if len(page.main_heading.split()) > _WORDS_OF_A_HEADLINE and not is_home(page):
        yield Sign("article", FAINT)
