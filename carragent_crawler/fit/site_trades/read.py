"""From a site's pages to what its owner is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from carragent_crawler.common.folding import squash
from carragent_crawler.extract.page import Page
from carragent_crawler.fit.kept_text import Passage
from carragent_crawler.fit.quotes import quote_around
from carragent_crawler.fit.site_trades.callings import less_those_served
from carragent_crawler.fit.site_trades.closure import closure_in
from carragent_crawler.fit.site_trades.findings import SURE, SiteKind, SiteTrade
from carragent_crawler.fit.site_trades.mentions import Mention, mentions_in
from carragent_crawler.fit.site_trades.page_kinds import ReadPage, kind_of_page
from carragent_crawler.fit.site_trades.page_terms import QUOTATION_MARK, PageTerms, Part, is_home
from carragent_crawler.fit.site_trades.publishers import kind_of_publisher
from carragent_crawler.fit.site_trades.ranking import owners_trades
from carragent_crawler.fit.site_trades.roles import Role
from carragent_crawler.fit.site_trades.site_names import site_names
from carragent_crawler.fit.site_trades.tally import WEIGHTS, Tallies
from carragent_crawler.items import Prospect
from carragent_crawler.knowledge.trades import vocabulary

_TRADE_OF_KIND = {
    "article": "media_news_company",
    "directory": "online_directory",
    "job_board": "job_board",
}
_PUBLISHER_CONFIDENCE = 0.8
_VENDOR = "software_development"
_LONG_READ = 200  # terms
# They list jobs or businesses too, as part of another trade.
_ALSO_LIST = ("employment_agency", "community_and_government", "visitor_center")


@dataclass
class Owner:
    """What a site says of whoever runs it."""

    trades: list[SiteTrade] = field(default_factory=list)
    kind: SiteKind = "business"
    kind_proof: Passage | None = None
    closure: Passage | None = None


def read_owner(prospect: Prospect, texts: Sequence[PageTerms], pages: Sequence[Page]) -> Owner:
    """`pages[0]` is the page that was found."""
    if not pages:
        return Owner()
    read = [ReadPage(p, text, kind_of_page(p, text)) for p, text in zip(pages, texts, strict=True)]
    found = read[0]
    names = site_names(prospect, read)
    is_all_reading = _is_all_reading(prospect, texts)
    tallies = _tallies(read, names, prospect.site, is_all_reading)
    trades = owners_trades(tallies, _declared_trades(read), prospect.site)
    fronts = [one.text for one in read if one is found or is_home(one.page)]
    trades = less_those_served(trades, fronts, names, tallies)
    if is_all_reading and not _can_be_reached(prospect, pages):  # then a mention proves little
        trades = [
            one for one in trades if tallies[one.id].words or tallies[one.id].is_in_owners_name
        ]
    sure = [trade.id for trade in trades if trade.confidence >= SURE]
    kind = kind_of_publisher(read, names, is_all_reading)
    if kind and not any(vocabulary().is_a(one, other) for one in sure[:1] for other in _ALSO_LIST):
        return _publisher(kind, found, is_certain=True)
    is_named = found.kind != "forum" and any(tallies[one].is_in_owners_name for one in sure)
    is_a_named_place = is_named and prospect.address
    if found.kind != "business" and (not sure or (is_all_reading and not is_a_named_place)):
        return _publisher(found.kind, found, is_certain=False)
    own = [one for one in read if one.kind == "business" or one.text.says_we]
    closure = next(filter(None, (closure_in(one.text) for one in own)), None)
    return Owner(trades, closure=closure)


def _is_all_reading(prospect: Prospect, texts: Sequence[PageTerms]) -> bool:
    """Whether it has much to read, no phone number, and hardly a word of a seller's."""
    offers = {phrase for text in texts for phrase in text.found("page").get("seller", ())}
    has_a_shop_front = prospect.address and (offers or texts[0].has_a_sellers_menu)
    is_a_sellers = prospect.phones or has_a_shop_front or len(offers) > 1
    return len(texts[0].terms) > _LONG_READ and not is_a_sellers


def _can_be_reached(prospect: Prospect, pages: Sequence[Page]) -> bool:
    return bool(prospect.address or prospect.emails) or any(one.has_message_box for one in pages)


def _publisher(kind: SiteKind, found: ReadPage, is_certain: bool) -> Owner:
    page = found.page
    quote = quote_around(page.title or page.main_heading or page.line(0), 0)
    owner = Owner(kind=kind, kind_proof=Passage(quote, page.url, "title"))
    if is_certain and kind in _TRADE_OF_KIND:
        owner.trades = [SiteTrade(_TRADE_OF_KIND[kind], _PUBLISHER_CONFIDENCE, quote, page.url)]
    return owner


def _tallies(
    read: Sequence[ReadPage], names: PageTerms, site: str, is_all_reading: bool
) -> Tallies:
    tallies = Tallies()
    is_about_others = read[0].kind != "business"
    is_a_long_list = read[0].kind == "directory" and len(read[0].text.terms) > _LONG_READ
    is_a_shop = len(read[0].text.found("page").get("shop", ())) > 1
    for mention in mentions_in(names):
        is_first = mention.is_sure and not mention.start  # "Plombiers Lyon"
        is_a_list = mention.is_plural and (is_first or is_a_long_list)
        is_a_theme = (is_all_reading or is_a_shop) and not mention.is_sure  # "Tom's Hardware"
        if not (is_about_others and (is_a_list or is_a_theme)):
            tallies.count_name(mention, most=1)
    for one in read:
        if one.kind == "business":
            is_front = one is read[0] or is_home(one.page) or is_about_others
            tallies.count(one.text, is_front)
            continue
        for mention in _owners_mentions(one, site, is_all_reading):
            tallies.count_name(mention, most=WEIGHTS[Part.OPENING])
    return tallies


def _owners_mentions(one: ReadPage, site: str, is_all_reading: bool) -> Iterator[Mention]:
    """On a page about others, the names that are still the owner's."""
    mentions = mentions_in(one.text)
    in_footer = {
        mention.trade
        for mention in mentions
        if mention.part is Part.FOOTER and not mention.is_plural
    }
    # A post that ends in "get a quote" is on a business's own blog, and often about its trade.
    is_own_post = one.kind == "article" and one.text.speaks_as_a_seller and not is_all_reading
    # A comparison site and a software vendor end theirs in the same way.
    is_own_post &= not (one.text.found("publisher") or _VENDOR in one.text.found("calling"))
    for mention in mentions:
        is_quoted = QUOTATION_MARK.search(one.text.line_at(mention.start).text)
        # In a job ad or an interview, "notre boulangerie" is somebody else's.
        says_ours = mention.role is Role.OURS and one.kind == "article" and not is_quoted
        written = "".join(one.text.written[mention.start : mention.end])
        is_known = mention.trade in in_footer or squash(written) in squash(site)
        if mention.part is Part.FOOTER or says_ours or (is_own_post and is_known):
            yield mention


def _declared_trades(read: Sequence[ReadPage]) -> set[str]:
    trades = vocabulary().by_schema_type
    own = [one.page for one in read if one.kind == "business"]
    return {trades[kind] for page in own for kind in page.structured_data.types if kind in trades}
