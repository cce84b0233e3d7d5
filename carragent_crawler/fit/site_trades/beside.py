"""What the words and the other names beside a trade's name say of it."""

from collections.abc import Sequence

from carragent_crawler.fit.site_trades import cues
from carragent_crawler.fit.site_trades.page_terms import PageTerms
from carragent_crawler.knowledge.trades import vocabulary
from carragent_crawler.knowledge.trades.catalogue import BUSINESS_TERMS
from carragent_crawler.knowledge.trades.terms import AND, PAUSE
from carragent_crawler.knowledge.trades.trade import Name

CLAUSE = 10  # terms
_AFTER = ("about", "far_about", "schools")
_SERVE_ONE_TRADE = (
    "professional_association",
    "vocational_and_technical_school",
    "equipment_dealer",
)
_SECTORS_WITH_PREMISES = frozenset(
    ["education", "food", "health", "leisure", "lodging", "restaurants", "shops", "wellness"]
)
_WORK_ON_PREMISES = ("contractor", "home_service")


def heads_a_list_of_customers(text: PageTerms, start: int) -> bool:
    """As in "Nos clients : hôtels et motels"."""
    follows_a_colon = text.written[start - 1] == ":"
    return follows_a_colon and text.terms[start - 2] in cues.words("before_a_name.clientele")


def terms_after(text: PageTerms, end: int) -> Sequence[str]:
    """The next two, unless they are only a landmark: "Pharmacie du Collège"."""
    following = text.terms[end : end + 2]
    is_telling = any(following[0] in cues.words(f"after_a_name.{cue}") for cue in _AFTER)
    if is_telling and text.skipped_before(end) in cues.written("headline.definite"):
        return [PAUSE]
    return following


def names_the_customers(names: Sequence[Name], following: Sequence[Name]) -> bool:
    """Whether an English name says whom the next one serves: "dental practice accountants"."""
    return any(
        name.language == names[0].language == "en"
        and _serves_others(name)
        and not _serves_others(names[0])
        and name.is_sure
        for name in following
    )


def speaks_for_a_trade(names: Sequence[Name]) -> bool:
    """Whether a French name says whom it serves next: "ordre professionnel de physiothérapie"."""
    sure = (name.trade for name in names if name.is_sure and name.language == "fr")
    return any(vocabulary().is_a(trade, body) for trade in sure for body in _SERVE_ONE_TRADE)


def is_a_speciality(leading: Sequence[Name], names: Sequence[Name]) -> bool:
    """Whether a name says whom an earlier one serves: "comptable spécialisé en boulangerie"."""
    serves = any(name.is_sure and vocabulary().serves_trades(name.trade) for name in leading)
    return serves and has_premises(names[0].trade)


def has_premises(trade: str) -> bool:
    """Whether its names stand for places and people, and not for work that is done."""
    return vocabulary()[trade].sector in _SECTORS_WITH_PREMISES


def _serves_others(name: Name) -> bool:
    trades = vocabulary()
    return trades.serves_trades(name.trade) or trades.family(name.trade) in _WORK_ON_PREMISES


def is_a_landmark(text: PageTerms, last_end: int, start: int) -> bool:
    """Whether a name that follows another only tells them apart: "Pharmacie de la Mairie"."""
    has_an_adjective = start == last_end + 1 and text.written[last_end].istitle()
    if not (start == last_end or has_an_adjective):  # "Écuries du Grand Vignoble"
        return False
    if text.terms[last_end - 1] in BUSINESS_TERMS:  # "Clinique du Vélo"
        return False
    return text.skipped_before(last_end) in cues.written("headline.definite")


def is_next_in_list(text: PageTerms, last_end: int, start: int) -> bool:
    """As in "pour boulangeries, pâtisseries et pizzerias"."""
    if not text.span_at(start)[0] <= last_end < start <= last_end + 2:
        return False
    return all(text.terms[at] == AND or text.written[at] == "," for at in range(last_end, start))


def clause_before(terms: Sequence[str], start: int) -> Sequence[str]:
    first = start
    while first > max(0, start - CLAUSE) and terms[first - 1] != PAUSE:
        first -= 1
    return terms[first:start]
