from carragent_crawler.fit.areas import read_area
from carragent_crawler.fit.profile import read_profile
from carragent_crawler.records.customers import Customer
from carragent_crawler.search.coverage import first_searches
from carragent_crawler.search.plan import Plan
from carragent_crawler.store.asks import Asked

PADDING = ["a.test", "b.test", "c.test"]


def plan_of(keywords, memory, buyers=frozenset()):
    reading = read_profile(Customer("acme", keywords=keywords))
    return Plan(reading, [read_area("Estrie", "CA")], memory, buyers)


def spent(plan, trade, place, sites):
    (key,) = (one.key for one in plan.questions if (one.trade, one.place) == (trade, place))
    return {key: Asked(key, is_spent=True, sites=sites)}


def test_a_trade_that_the_city_lacks_waits_until_the_villages_have_been_asked():
    keywords = ["beignerie", "boulangerie"]
    blank, memory, bakeries = plan_of(keywords, {}), {}, [f"{n}.test" for n in range(10)]
    for place in ("Estrie", "Sherbrooke"):
        memory |= spent(blank, "donut_shop", place, PADDING)
    for place in ("Estrie", "Sherbrooke", "Granby", "Magog", "Cowansville", "Bromont"):
        memory |= spent(blank, "bakery", place, bakeries[: 10 if place == "Estrie" else 2])
    assert plan_of(keywords, memory, set(bakeries)).best().trade == "bakery"


def test_one_search_does_not_try_one_rare_trade_after_another():
    keywords = ["beignerie", "biscuiterie", "boulangerie"]
    bakeries = [f"{n}.test" for n in range(10)]
    memory = spent(plan_of(keywords, {}), "bakery", "Estrie", bakeries)
    plan = plan_of(keywords, memory, set(bakeries))
    first = plan.best()
    plan.note(first, len(PADDING), is_spent=True)
    assert (first.trade, plan.best().trade) == ("donut_shop", "bakery")


def test_a_first_page_that_gives_what_was_expected_holds_no_trade_back():
    customer = Customer("acme", offer="Farine", areas=["Estrie"])
    trades = {text.rpartition(" ")[0] for text in first_searches(customer, 6)}
    assert len(trades) >= 4
