import pytest

from carragent_crawler.fit.areas import judge_areas, read_area
from carragent_crawler.items import Address, Location, Phone, Prospect, Reason

URL = "https://a.test/"
LAVAL = Address("1, rue Principale", "Laval", "QC", "H7N 1A1", "CA")
FRENCH_LAVAL = Address("1 rue du Pont", "Laval", None, "53000", "FR")
MONTREAL = Address("1, rue Sherbrooke Ouest", "Montréal", "QC", "H3A 1B1", "CA")
SHERBROOKE = Address("12, rue King Ouest", "Sherbrooke", "QC", "J1H 1P5", "CA")
WATERVILLE = Address("170, rue Principale Sud", "Waterville", "QC", "J0B 3H0", "CA")
WINDSOR = Address("22, rue Saint-Georges", "Windsor", "QC", "J1S 1J4", "CA")
GASPE = Address("6, rue de la Reine", "Gaspé", "QC", "G4X 1T1", "CA")


def judged(areas, *lines, country="CA", language="fr", **facts):
    areas = [read_area(area, country) for area in areas.split(";")]
    proof = [(line, URL) for line in lines]
    return judge_areas(areas, Prospect("acme", "a.test", URL, **facts), language, proof)


@pytest.mark.parametrize(
    ("area", "address", "verdict"),
    [
        ("Laval", LAVAL, "yes"),
        ("laval qc canada", LAVAL, "yes"),
        ("Laval", FRENCH_LAVAL, "no"),
        ("Laval, France", FRENCH_LAVAL, "yes"),
        ("53000 Laval", LAVAL, "no"),
        ("53", FRENCH_LAVAL, "yes"),
        ("Pays de la Loire", FRENCH_LAVAL, "yes"),
        ("Lyon", Address(city="Lyon Cedex 03", country="FR"), "yes"),
        ("Sherbrooke", MONTREAL, "no"),
        ("Montreal", Address(city="Verdun", region="QC"), "yes"),
        ("St-Jérôme", Address(city="Saint-Jerome"), "yes"),
        ("Saint-Jean", Address(city="St-Jean-sur-Richelieu"), "yes"),
        ("Saint-Jean", Address(city="Saint-Jean-Baptiste"), "no"),
        ("QC", LAVAL, "yes"),
        ("Quebec", Address(postal_code="J1H 1P5", country="CA"), "yes"),
        ("ville de Québec", LAVAL, "no"),
        ("Ontario", LAVAL, "no"),
        ("Estrie", WINDSOR, "yes"),
        ("Estrie", Address(city="Weedon", region="QC"), "yes"),
        ("Estrie", LAVAL, "no"),
        ("Estrie", Address(city="Valbrune", region="QC"), "unclear"),
        ("Estrie", Address(city="Valbrune", region="ON", country="CA"), "no"),
        ("Windsor", WINDSOR, "unclear"),
        ("Windsor, ON", WINDSOR, "no"),
        ("Valence", Address(city="Valence", postal_code="82400", country="FR"), "no"),
        ("30 km de Sherbrooke", WATERVILLE, "yes"),
        ("30 km de Sherbrooke", MONTREAL, "no"),
        ("h7n", LAVAL, "yes"),
        ("H7N 1A1", MONTREAL, "no"),
        ("Portland, Maine", Address(city="Portland", region="OR", country="US"), "no"),
        ("Fresno, CA", Address(city="Fresno", region="CA", country="US"), "yes"),
        ("Canada", FRENCH_LAVAL, "no"),
        ("Laval", Address(city="Berlin", country="DE"), "no"),
        ("Martinique", Address(None, "Fort-de-France", None, "97200", "MQ"), "yes"),
        ("Valbrune", Address(city="VALBRUNE"), "yes"),
        ("Valbrune", LAVAL, "unclear"),
        ("près de Valbrune", Address(city="Valbrune"), "yes"),
    ],
)
def test_the_address_decides(area, address, verdict):
    assert judged(area, address=address).reason.verdict == verdict


@pytest.mark.parametrize("area", ["Sherbrooke", "40 km de Sherbrooke"])
def test_nearer_is_better(area):
    addresses = (SHERBROOKE, WATERVILLE, None, MONTREAL, GASPE)
    there, near, unknown, far, farthest = (judged(area, address=a).closeness for a in addresses)
    assert 1 == there > near > unknown > far >= farthest == 0
    assert near > 0.6


def test_the_reason_gives_the_distance_to_the_nearest_area():
    quote = "22, rue Saint-Georges, Windsor, QC, J1S 1J4"
    fit = judged("Gaspé;Sherbrooke", address=WINDSOR)
    assert fit.reason == Reason("Sherbrooke (à 21 km)", "no", quote, URL, "area")
    line = "22 St-Georges, Windsor J1S 1J4"
    reason = judged("près de sherbrooke", line, address=WINDSOR, language="en").reason
    assert (reason.criterion, reason.quote) == ("Sherbrooke (21 km away)", line)


def test_no_area_gives_no_verdict():
    assert judge_areas([], Prospect("acme", "a.test", URL), "fr") is None


def test_a_location_stands_in_for_an_address():
    assert judged("Estrie", location=Location(45.27, -72.15)).reason.verdict == "yes"


def test_a_foreign_phone_says_which_town_is_meant():
    assert judged("Laval", "À Laval", phones=[Phone("+33243000000", URL)]).reason.verdict == "no"


@pytest.mark.parametrize(
    ("area", "line", "verdict"),
    [
        ("Sherbrooke", "Au cœur de Sherbrooke depuis 1990", "yes"),
        ("Estrie", "Boulangerie Magog", "yes"),
        ("Sherbrooke", "450, rue Sherbrooke Est", "unclear"),
        ("Sherbrooke", "450 Rue Sherbrooke Est", "unclear"),
        ("Sherbrooke", "450 Sherbrooke St. West", "unclear"),
        ("Sherbrooke", "Fiers d'être sherbrookois", "unclear"),
        ("Laval", "Diplômée de l'Université Laval", "unclear"),
        ("Laval, Québec", "53000 Laval", "unclear"),
        ("Laval, Québec", "Laval (Québec)", "yes"),
        ("Laval", "Laval, France", "unclear"),
        ("Laval", "Laval, Laurentides et Lanaudière", "yes"),
        ("Saint-Jérôme", "Livraison à ST-JEROME", "yes"),
        ("Saint Louis, MO", "Serving St. Louis", "yes"),
        ("Le Havre", "Notre atelier du Havre", "yes"),
        ("Ottawa", "Au centre d'Ottawa", "yes"),
        ("Aix-en-Provence", "Traiteur à Aix en Provence", "yes"),
        ("Québec", "Magog QC", "yes"),
        ("Ontario", "ON SALE NOW", "unclear"),
        ("Valbrune", "Le fournil de Valbrune", "yes"),
    ],
)
def test_without_an_address_the_text_decides(area, line, verdict):
    reason = judged(area, line).reason
    assert (reason.verdict, reason.quote) == (verdict, line if verdict == "yes" else None)


def test_a_town_served_from_elsewhere_is_unclear():
    lines = ["Nous livrons à Granby.", "1, rue Sherbrooke Ouest, Montréal H3A 1B1"]
    there, served, away = (
        judged(town, *lines, address=MONTREAL) for town in ("Montréal", "Granby", "Sherbrooke")
    )
    assert there.closeness > served.closeness > away.closeness
    assert [(fit.reason.verdict, fit.reason.quote) for fit in (there, served, away)] == [
        ("yes", lines[1]),
        ("unclear", lines[0]),
        ("no", lines[1]),
    ]


def test_the_province_in_an_address_is_not_the_city():
    line = "12, rue King Ouest, Sherbrooke (Québec) J1H 1P5"
    assert judged("ville de Québec", line, address=SHERBROOKE).reason.verdict == "no"


def test_a_towns_adjective_names_its_surroundings():
    blagnac = Address("3 rue Haute", "Blagnac", None, "31700", "FR")
    verdicts = [
        judged(area, country="FR", address=blagnac).reason.verdict
        for area in ("région toulousaine", "agglomération nantaise")
    ]
    assert verdicts == ["yes", "no"]


def test_a_namesake_overseas_is_elsewhere():
    address = Address(city="Saint-Denis", postal_code="97400", country="RE")
    assert judged("Saint-Denis", country="FR", address=address).reason.verdict == "no"
