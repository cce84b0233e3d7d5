import pytest

from carragent_crawler.fit.query import Criteria, read_query


@pytest.mark.parametrize(
    ("query", "keywords", "areas"),
    [
        ("boulangerie Sherbrooke", "boulangerie", "Sherbrooke"),
        ("boulangerie sherbrooke", "boulangerie", "sherbrooke"),
        ("Sherbrooke boulangerie", "boulangerie", "Sherbrooke"),
        ("boulangeries à st-jérôme qc", "boulangeries", "st-jérôme qc"),
        ("plombier Laval, Québec", "plombier", "Laval, Québec"),
        ("plombier 53000 Laval", "plombier", "53000 Laval"),
        ("plumbers in austin tx 78701", "plumbers", "austin tx 78701"),
        ("traiteur aix en provence", "traiteur", "aix en provence"),
        ("avocat Paris 11e", "avocat", "Paris"),
        ("garage Toyota Laval", "garage Toyota", "Laval"),
        ("boulangerie ou pâtisserie Laval ou Magog", "boulangerie|pâtisserie", "Laval|Magog"),
        # Towns that are in no list.
        ("savonnerie Weedon", "savonnerie", "Weedon"),
        ("traiteur près de weedon", "traiteur", "weedon"),
        ("plombier saint-tite", "plombier", "saint-tite"),
        ("Tire Shop Elk Grove CA", "Tire Shop", "Elk Grove CA"),
        # No place.
        ("coiffure à domicile", "coiffure à domicile", ""),
        ("consultant WordPress", "consultant WordPress", ""),
        ("Real Estate Agents", "Real Estate Agents", ""),
        ("Bubble Tea", "Bubble Tea", ""),
        ("bike tours", "bike tours", ""),
        ("plumbers near me", "plumbers", ""),
        ("Sherbrooke", "", "Sherbrooke"),
        ("?!", "", ""),
    ],
)
def test_trades_are_told_from_places(query, keywords, areas):
    criteria = read_query(query)
    assert ("|".join(criteria.keywords), "|".join(criteria.areas)) == (keywords, areas)


def test_a_minus_excludes_and_other_operators_are_dropped():
    query = '"café" -franchise -"grande chaîne" site:.ca -site:annuaire.test'
    assert read_query(query) == Criteria(("café",), (), ("franchise", "grande chaîne"))
