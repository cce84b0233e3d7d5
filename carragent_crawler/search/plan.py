"""Which trade to ask for in which place: where new buyers are likeliest. It does no I/O."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass

from carragent_crawler.common.folding import words
from carragent_crawler.fit.areas import Area
from carragent_crawler.fit.profile import ProfileReading
from carragent_crawler.fit.search_texts import search_text
from carragent_crawler.records.customers import Customer
from carragent_crawler.store.asks import Asked

MOST_TOWNS = 150  # of one area, the largest and nearest

# A first guess of how many new buyers a question brings, until its trade and place have a record.
_BUYERS_A_PAGE = 10
_TOWN_THAT_FILLS_A_PAGE = 100_000  # inhabitants
_SMALLEST_SHARE = 0.005
# A trade that can't fill one page in the whole area has little to give in its towns.
_WEIGHT_OF_A_WHOLE_AREA = 5
# Each buyer of an offer counts for this share of the one before it.
_NEXT_BUYER = 0.93
# A trade counts for half once it has brought this many sites to one search: a week is mixed.
_SITES_OF_ONE_TRADE = 12
# A rare trade brings only padding. After each that did, the untried ones count for this share.
_AFTER_A_POOR_TRIAL = 0.3


@dataclass(frozen=True)
class Question:
    """One trade in one place. A keyword that the vocabulary lacks stands for a trade."""

    trade: str
    place: str
    is_keyword: bool
    size: float  # the share of a page that such a place should fill

    @property
    def key(self) -> str:
        return f"{self.trade} @ {words(self.place)}"

    @property
    def kind(self) -> tuple[str, bool]:
        """A rare trade may do well in a city, and bring only padding in a small town."""
        return self.trade, self.size < 1

    def text(self, customer: Customer) -> str:
        if self.is_keyword:
            return f"{self.trade} {self.place}".strip()
        return search_text(self.trade, self.place, customer)


class Plan:
    """Ranks a customer's questions by what their trade and their place gave before.

    `buyers` are the sites that turned out to be buyers, and `lesson` gives, from -1 to 1, what the
    customer's decisions say of a trade.
    """

    def __init__(
        self,
        reading: ProfileReading,
        areas: Sequence[Area],
        memory: Mapping[str, Asked],
        buyers: Set[str] = frozenset(),
        lesson: Callable[[str], float] = lambda trade: 0,
    ) -> None:
        trades = dict.fromkeys(reading.phrases, True)
        trades |= {buyer.trade: False for buyer in reading.buyers}
        self._liking = {
            trade: _NEXT_BUYER**rank * (1 + lesson(trade)) ** 2 for rank, trade in enumerate(trades)
        }
        places = _places(areas)
        self._whole_areas = {area.name for area in areas}
        self.questions = [
            Question(trade, place, is_keyword, size)
            for trade, is_keyword in trades.items()
            for place, size in places.items()
        ]
        self.left: dict[Question, None] = {}
        self._expected: dict[str, float] = defaultdict(float)  # by trade, and by place
        self._given: dict[str, float] = defaultdict(float)
        self._sites: Counter[tuple[str, bool]] = Counter()  # by kind, of earlier searches
        self._buyers: Counter[tuple[str, bool]] = Counter()
        self._this_search: Counter[str] = Counter()
        self._tried: set[str] = set()  # trades
        self._poor_trials = 0  # in this search
        for question in self.questions:
            if not (asked := memory.get(question.key)) or not asked.is_spent:
                self.left[question] = None
            if asked:
                found = len(buyers & set(asked.sites))
                self._learn(question, found)
                self._tried.add(question.trade)
                self._sites[question.kind] += len(asked.sites)
                self._buyers[question.kind] += found

    def best(self, outlook: Mapping[Question, float] | None = None) -> Question | None:
        """`outlook` has the new sites to expect from the next page of the questions under way."""
        known = outlook or {}

        def promise(question: Question) -> float:
            expected = known[question] if question in known else self.expected(question)
            variety = 0.5 ** (self._this_search[question.trade] / _SITES_OF_ONE_TRADE)
            worth = self._liking[question.trade] * self._precision(question) ** 2
            risk = 1 if question.trade in self._tried else _AFTER_A_POOR_TRIAL**self._poor_trials
            return float(expected * worth * variety * risk)

        return max(self.left, key=promise, default=None)

    def expected(self, question: Question) -> float:
        rates = self._rate(question.trade) * self._rate(question.place)
        return _BUYERS_A_PAGE * min(1, question.size * rates)

    def note(self, question: Question, new_sites: int, *, is_spent: bool) -> None:
        """Takes in a page that has just come."""
        self._this_search[question.trade] += new_sites
        is_poor = is_spent and 0 < new_sites < round(self.expected(question))
        if is_poor and question.trade not in self._tried:
            self._poor_trials += 1
        self._tried.add(question.trade)
        # Until they are visited, new sites only show that a question is not empty.
        likely = min(new_sites, _BUYERS_A_PAGE * question.size) * self._precision(question)
        self._learn(question, likely)
        if is_spent:
            del self.left[question]

    def _learn(self, question: Question, given: float) -> None:
        expected = _BUYERS_A_PAGE * question.size
        if question.place in self._whole_areas:
            if given >= _BUYERS_A_PAGE:
                return  # that says nothing of how many the towns still hold
            expected *= _WEIGHT_OF_A_WHOLE_AREA
        self._expected[question.trade] += expected
        self._given[question.trade] += given
        self._expected[question.place] += _BUYERS_A_PAGE * question.size
        self._given[question.place] += given

    def _precision(self, question: Question) -> float:
        """The share of buyers among the sites that such questions gave. The rest wasted a place."""
        in_cities = question.trade, False
        guess = (self._buyers[in_cities] + 1) / (self._sites[in_cities] + 1)
        if question.kind == in_cities:
            return guess
        # What a city lacks, a small town lacks too.
        return (self._buyers[question.kind] + guess) / (self._sites[question.kind] + 1)

    def _rate(self, name: str) -> float:
        """What a trade or a place gave against what was expected, steadied by one usual page."""
        return (self._given[name] + _BUYERS_A_PAGE) / (self._expected[name] + _BUYERS_A_PAGE)


def _places(areas: Sequence[Area]) -> dict[str, float]:
    """Each area by its own name, then its towns. With no area, the whole country."""
    places = {area.name: 1.0 for area in areas} or {"": 1.0}
    for area in areas:
        for town in area.towns()[:MOST_TOWNS]:
            share = town.population / _TOWN_THAT_FILLS_A_PAGE
            places.setdefault(town.name, min(1, max(_SMALLEST_SHARE, share)))
    return places
