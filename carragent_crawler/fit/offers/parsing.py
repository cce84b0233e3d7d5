"""Tells what an offer sells, and to whom, from what it only mentions."""

from dataclasses import dataclass, field

from carragent_crawler.fit.offers.groups import Group, KindMatch, anchor, split_groups
from carragent_crawler.fit.offers.meanings import things_and_trades
from carragent_crawler.fit.offers.mentions import Mention, trades_known_by, trades_of
from carragent_crawler.fit.offers.tokens import tokenize
from carragent_crawler.fit.word_forms import WORDS
from carragent_crawler.knowledge.buyers import OfferKind, offer_kinds
from carragent_crawler.knowledge.trades import vocabulary

_DEALERS = "supplier_or_distributor"
_MOST_OF_A_SECTOR = 2  # that is only hinted at, so that the usual buyers are searched for too


@dataclass
class ParsedOffer:
    """What the words of an offer say, before anything is inferred from them."""

    sold: list[OfferKind] = field(default_factory=list)
    doubtful: list[OfferKind] = field(default_factory=list)  # "roofing", in "roofing widgets"
    objects: list[OfferKind] = field(default_factory=list)  # "camions", in "lavage de camions"
    sorts: list[OfferKind] = field(default_factory=list)  # the same, in "bâches de camion"
    purposes: list[OfferKind] = field(default_factory=list)  # the same, after "for"
    named: list[str] = field(default_factory=list)  # trades that it says it is for
    implied: list[str] = field(default_factory=list)  # brewers, in "étiquettes de bière"
    audience: list[str] = field(default_factory=list)  # trades named one by one after "for"
    own_trades: list[str] = field(default_factory=list)  # "je suis ébéniste", "notre ferme"
    bare_trades: list[str] = field(default_factory=list)  # named with nothing to say whose
    is_for_several: bool = False  # as in "pour restaurants"
    is_for_anyone: bool = False  # as in "pour PME et commerces"
    own_terms: set[str] = field(default_factory=set)  # "huile" and "collecte"
    words_understood: int = 0


def parse_offer(text: str, language: str) -> ParsedOffer:
    tokens = tokenize(text, language)
    matches, mentions = things_and_trades(text, tokens, language)
    native = [match for match in matches if match.is_exact and not match.is_borrowed]
    offer = ParsedOffer(words_understood=sum(len(match.tokens) for match in native))

    # Before any "for", "equipment sales" and "grossiste alimentaire" are the seller.
    dealers = [each for each in mentions if _is_a_dealer(each) and not each.tokens[0].in_audience]
    offer.own_trades += trades_of(dealers)
    mentions = [mention for mention in mentions if mention not in dealers]

    for group in split_groups(tokens, matches, mentions, language):
        offer.own_terms.update(word.term for word in group.key_words)
        if group.is_of_supplies:
            _read_supplies(offer, group)
        else:
            _read_kinds(offer, group)
            _read_trades(offer, group)
    # In "restaurant and hotel linen", the first word only seems to stand alone.
    if language == "en" and (offer.named or offer.implied):
        offer.named[:0] = offer.bare_trades
    else:
        offer.own_trades += offer.bare_trades

    _read_audience(
        offer,
        [match for match in matches if anchor(match).in_audience],
        [mention for mention in mentions if mention.tokens[0].in_audience],
    )
    if not (offer.named or offer.implied or offer.purposes):
        read = {token for match in matches for token in match.tokens}
        audience = [token for token in tokens if token.in_audience and token not in read]
        offer.implied += trades_known_by(audience, language)
    last_of_groups = {token.group: token for token in tokens if token.in_audience}
    offer.is_for_anyone = any(token.term in WORDS["anyone"] for token in last_of_groups.values())
    return offer


def _is_a_dealer(mention: Mention) -> bool:
    return vocabulary().family(mention.trades[0]) == _DEALERS


def _read_supplies(offer: ParsedOffer, group: Group) -> None:
    """Supplies are for the trade that they are named after, or else are the thing named."""
    is_serviced = any(word.term in WORDS["action"] for word in group.words)
    trades = [mention for mention in group.mentions if mention.is_sure]
    for match in group.matches:
        names_trade = any(mention.overlaps(match.tokens) for mention in trades)
        if match.entry.makers and not match.entry.is_broad:
            offer.implied += match.entry.makers
        elif not names_trade or (is_serviced and not _is_action(match)):
            offer.sold.append(match.entry)
    offer.named += trades_of(trades)


def _read_kinds(offer: ParsedOffer, group: Group) -> None:
    if not (head := group.head):
        return
    # "Financement disponible", or a later sentence on transport, is a detail of what came before.
    is_perk = any(word.term in WORDS["perk"] for word in group.unmatched)
    is_detail = is_perk or (head.entry.is_broad and group.words[0].sentence)
    if is_detail and (offer.sold or offer.doubtful):
        return
    kind = _goods_or_work(head.entry, group)
    (offer.doubtful if group.has_unknown_head else offer.sold).append(kind)
    for match in group.matches:
        is_material = match.tokens[0 if group.language == "fr" else -1].term in WORDS["material"]
        names_trade = any(mention.overlaps(match.tokens) for mention in group.mentions)
        if match is head or is_material or (names_trade and _is_its_user(match, group)):
            continue
        if not kind.is_broad:
            if group.qualifies_the_head(match) and not match.entry.makers:
                offer.sorts.append(match.entry)  # "hearing aid batteries"
        # Wine labels are for those who make wine, and truck washing for those who have trucks.
        elif match.entry.makers:
            offer.implied += match.entry.makers
        else:
            offer.objects.append(match.entry)


def _is_its_user(match: KindMatch, group: Group) -> bool:
    """As plumbers are of "plumbing software". The makers of goods are found another way."""
    return group.is_of_a_tool and not match.entry.makers


def _goods_or_work(kind: OfferKind, group: Group) -> OfferKind:
    """Whoever lays shingles sells roofing, and a wholesaler of water heaters sells no plumbing."""
    if any(word.term == "installation" for word in group.words):
        return kind.when_installed
    if WORDS["wholesale"].isdisjoint(word.term for word in group.unmatched):
        return kind
    goods = (each for each in offer_kinds().values() if each.fields.get("installed") == kind.id)
    return next(goods, kind)


def _read_trades(offer: ParsedOffer, group: Group) -> None:
    """A trade named beside what is sold may be the seller's, the buyers' or neither."""
    head = group.head
    things = [head] if head and group.is_of_a_tool else group.matches
    # "Bakery display cases" are no bread.
    things = [one for one in things if not (one.entry.makers and group.qualifies_the_head(one))]
    taken = {token for match in things for token in match.tokens}
    for mention in group.mentions:
        if taken.issuperset(mention.tokens):  # a "dental office" is more than "office cleaning"
            continue
        is_aside = offer.sold or mention.tokens[0] in group.key_words
        if mention.tokens[0].before in WORDS["owner"] | WORDS["are"]:
            offer.own_trades += mention.trades
        elif group.stands_alone(mention):
            offer.bare_trades += mention.trades
        elif not head and mention.is_sector and not mention.is_plural and is_aside:
            continue  # neither "construction de…" nor "commercial et industriel" names a buyer
        elif not head or head.entry.is_broad:
            offer.named += mention.trades if mention.is_sure else ()
        else:
            # "Pneus agricoles" are for farms, and "fromages de la ferme" are not.
            buyers = {trade for need in head.entry.needs for trade in need.trades}
            is_in_compound = mention.tokens[0].chunk == anchor(head).chunk
            is_near = is_in_compound or group.is_beside_head(mention)
            is_for_it = is_near and mention.is_sure and not head.entry.makers
            usual = [trade for trade in mention.trades if trade in buyers]
            offer.implied += usual or (mention.trades[:_MOST_OF_A_SECTOR] if is_for_it else ())


def _read_audience(offer: ParsedOffer, matches: list[KindMatch], mentions: list[Mention]) -> None:
    """Reads what follows "for": trades are buyers, and things say whose needs are met."""
    sellers = {trade for kind in offer.sold for trade in kind.sellers}
    for match in matches:
        same = [mention for mention in mentions if mention.overlaps(match.tokens)]
        # The catalogue has things in the plural ("ascenseurs"), and trades in the singular.
        is_thing = match.has_same_number and any(token.is_plural for token in match.tokens)
        sure = [] if is_thing else [mention for mention in same if mention.is_sure]
        if any(each.is_sector or (each.is_plural and not is_thing) for each in same):
            continue  # "pour les plombiers"
        if match.entry.makers:
            offer.implied += match.entry.makers
            continue
        # "For heavy equipment" is not for its dealers.
        is_trade = any(sellers.isdisjoint(each.trades) and not _is_a_dealer(each) for each in sure)
        if match.entry.is_broad or not is_trade:
            mentions = [mention for mention in mentions if mention not in same]
        if not match.entry.is_broad and not is_trade:
            offer.purposes.append(match.entry)
    offer.audience = trades_of([mention for mention in mentions if not mention.is_sector])
    offer.is_for_several = any(mention.is_plural for mention in mentions)
    offer.named[:0] = trades_of(mentions)


def _is_action(match: KindMatch) -> bool:
    return all(token.term in WORDS["action"] for token in match.tokens)
