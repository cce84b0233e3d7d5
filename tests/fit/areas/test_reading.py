import random

import pytest

from carragent_crawler.fit.areas import find_areas, read_area, read_areas
from carragent_crawler.items import Location
from carragent_crawler.knowledge.places.geometry import distance_km


@pytest.mark.parametrize(
    ("text", "country", "label"),
    [
        ("sherbrooke", "CA", "Sherbrooke (QC)"),
        ("Sherbrooke, Québec, Canada", "CA", "Sherbrooke (QC)"),
        ("St-Jean", "CA", "Saint-Jean-sur-Richelieu (QC)"),
        ("ste foy", "CA", "Sainte-Foy (Québec, QC)"),
        ("Le\u0301vis", "CA", "Lévis (QC)"),
        ("Laval", "CA", "Laval (QC)"),
        ("Laval", "FR", "Laval (53)"),
        ("Laval, France", "CA", "Laval (53)"),
        ("53000 Laval", "CA", "Laval (53)"),
        ("Paris", "CA", "Paris (75)"),
        ("Windsor (Québec)", "CA", "Windsor (QC)"),
        ("Portland, Maine", "CA", "Portland (ME)"),
        ("Québec", "CA", "Québec"),
        ("ville de Québec", "CA", "Québec (QC)"),
        ("Joliette", "CA", "Joliette (QC)"),
        ("MRC de Joliette", "CA", "Joliette"),
        ("cantons de l'est", "CA", "Cantons-de-l'Est"),
        ("30 km de Sherbrooke", "CA", "within 30 km of Sherbrooke (QC)"),
        ("Sherbrooke (30km)", "CA", "within 30 km of Sherbrooke (QC)"),
        ("près de Québec", "CA", "within 25 km of Québec (QC)"),
        ("Magog et ses environs", "CA", "within 25 km of Magog (QC)"),
        ("within 20 miles of Ottawa", "CA", "within 32 km of Ottawa (ON)"),
        ("j1h 1p5", "CA", "J1H Sherbrooke"),
        ("33", "FR", "Gironde"),
        ("Gironde (33)", "FR", "Gironde"),
        ("Vienne", "FR", "Vienne"),
        ("Vienne (38)", "FR", "Vienne (38)"),
        ("Paris 11e", "FR", "75011 Paris"),
        ("toute la France", "FR", "France"),
        ("Saint-Denis", "FR", "Saint-Denis (93)"),
        ("Saint-Denis", "RE", "Saint-Denis (974)"),
    ],
)
def test_an_area_is_read_as_typed(text, country, label):
    area = read_area(text, country)
    assert (area.known, area.text, area.label("en")) == (True, text, label)


@pytest.mark.parametrize("text", ["", "?", "Trifouilly", "Laval, Yukon", "30 km", "99999"])
def test_what_the_gazetteer_lacks_is_not_guessed(text):
    area = read_area(text, "CA")
    assert (area.known, area.centre, area.box, area.towns()) == (False, None, None, [])


def test_a_foreign_village_needs_its_region():
    assert not read_area("Chartierville", "FR").known
    assert read_area("Chartierville, Québec", "FR").known


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Montréal et Laval, QC", ["Montréal", "Laval"]),
        ("Sherbrooke, Magog / Estrie", ["Sherbrooke", "Magog", "Estrie"]),
        ("Saint-Pierre-et-Miquelon", ["Saint-Pierre-et-Miquelon"]),
        ("Laval, Yukon", ["Laval, Yukon"]),
        ("Magog et Trifouilly", ["Magog et Trifouilly"]),
    ],
)
def test_a_text_may_list_several_areas(text, names):
    assert [area.name for area in read_areas(text, "CA")] == names


def test_two_spellings_are_one_area():
    assert read_area("Eastern Townships", "CA") == read_area("l'estrie", "CA")
    assert read_area("Magog", "CA") != read_area("près de Magog", "CA")


@pytest.mark.parametrize(
    ("query", "country", "names", "rest"),
    [
        ("fleuristes et pizzerias en estrie", "CA", ["Estrie"], "fleuristes et pizzerias"),
        ("boucherie a moins de 40 km de sherbrooke", "CA", ["Sherbrooke"], "boucherie"),
        ("Sherbrooke boulangerie", "CA", ["Sherbrooke"], "boulangerie"),
        ("cafés de Magog, Granby et Alma", "CA", ["Magog", "Granby", "Alma"], "cafés"),
        ("dentists near kingston ontario", "CA", ["Kingston"], "dentists"),
        ("boulangerie la prairie", "CA", ["La Prairie"], "boulangerie"),
        ("vins de Bordeaux Montréal", "CA", ["Montréal"], "vins de Bordeaux"),
        ("plombier paris pas cher", "FR", ["Paris"], "plombier pas cher"),
        ("location de salles dans le var", "FR", ["Var"], "location de salles"),
        ("salon de thé Québec", "CA", ["Québec"], "salon de thé"),
        ("salon de the laval", "CA", ["Laval"], "salon de the"),
        ("inns in the Eastern Townships", "CA", ["Eastern Townships"], "inns"),
        ("fleuriste privas", "FR", ["Privas"], "fleuriste"),
        ("garage au Mans", "FR", ["Le Mans"], "garage"),
        ("plombier vannes", "FR", ["Vannes"], "plombier"),
        ("plombier 33", "FR", ["Gironde"], "plombier"),
        ("guided tours in Lyon", "FR", ["Lyon"], "guided tours"),
    ],
)
def test_a_query_gives_its_areas_and_the_rest(query, country, names, rest):
    found = find_areas(query, country)
    assert ([area.name for area in found.areas], found.rest) == (names, rest)


@pytest.mark.parametrize("country", ["CA", "FR"])
@pytest.mark.parametrize(
    "query",
    [
        "Boulangerie Trifouilly",
        "boulangerie bio",
        "four à bois",
        "jus d'orange",
        "boutique en ligne",
        "plombier pas cher",
        "fabricant de vannes",
        "centre dentaire",
        "taxi 24/24",
        "plumber on call",
        "B2B marketing",
        "Real Estate Agents",
        "bakery -laval site:laval.ca",
    ],
)
def test_everyday_words_are_no_places(query, country):
    assert find_areas(query, country) == ((), query)


def test_a_trade_is_not_taken_for_a_town():
    assert find_areas("petits fours tours", "FR").areas
    assert not find_areas("petits fours tours", "FR", lambda word: word == "tours").areas
    assert find_areas("fours à Tours", "FR", lambda word: word.lower() == "tours").areas


def test_any_large_town_is_found_however_it_is_typed():
    chance = random.Random(3)
    for country in ("CA", "FR"):
        for town in chance.sample(read_area(country, country).towns()[:300], 60):
            spelling = chance.choice([str.lower, str.upper, str])(town.name)
            spelling = spelling.replace("-", chance.choice("- "))
            found = find_areas(f"fleuriste à 12 km de {spelling}", country)
            read = [(area.town and area.town.name, area.radius_km) for area in found.areas]
            assert read == [(town.name, 12)]
            assert found.rest == "fleuriste"


def test_any_text_is_read_without_an_error():
    chance = random.Random(4)
    pieces = ["Laval", "de", "d'", "(", ")", ",", "30 km", "0 km", "QC", "33", "J1H", "53000", "-"]
    pieces += ["près", "et", "Paris", "11e", "area", "la", "é\u0301", "\ud800", "東京", "_", "\n"]
    for _ in range(1500):
        text = chance.choice([" ", ""]).join(chance.choices(pieces, k=chance.randint(0, 7)))
        country = chance.choice(["CA", "FR", "GB", "ZZ"])
        assert all(area.known and area.label("fr") for area in find_areas(text, country).areas)
        assert read_area(text, country).text == text


def test_an_areas_towns_come_largest_and_nearest_first():
    assert [town.name for town in read_area("Estrie", "CA").towns()[:3]] == [
        "Sherbrooke",
        "Granby",
        "Magog",
    ]
    near = read_area("30 km de Magog", "CA")
    assert [town.name for town in near.towns()[:2]] == ["Magog", "Sherbrooke"]
    assert max(distance_km(near.centre, town.location) for town in near.towns()) <= 30
    assert [town.name for town in read_area("Magog", "CA").towns()] == ["Magog"]
    assert read_area("Québec", "CA").towns()[0].name == "Québec"


@pytest.mark.parametrize("text", ["Estrie", "Sherbrooke", "près de Sherbrooke", "J1H"])
def test_an_area_holds_its_towns_and_no_far_point(text):
    area = read_area(text, "CA")
    assert all(area.box.holds(t.location) and area.holds(t.location) for t in area.towns())
    assert not area.holds(Location(45.883, -72.483))  # Drummondville


@pytest.mark.parametrize(
    ("typed", "country", "town"),
    [
        ("sherbrook", "CA", "Sherbrooke"),
        ("Drumondville", "CA", "Drummondville"),
        ("longueil", "CA", "Longueuil"),
        ("st-hyacinte", "CA", "Saint-Hyacinthe"),
        ("toulouze", "FR", "Toulouse"),
    ],
)
def test_a_town_with_one_wrong_letter_is_put_right(typed, country, town):
    assert read_area(f"près de {typed}", country) == read_area(f"près de {town}", country)
    areas, rest = find_areas(f"dentiste {typed}", country)
    assert ([area.name for area in areas], rest) == ([town], "dentiste")


@pytest.mark.parametrize("query", ["vannier", "fabricant de charpentes", "garage -sherbrook"])
def test_no_other_word_is_put_right(query):
    assert find_areas(query, "CA") == find_areas(query, "FR") == ((), query)


def test_an_hour_is_sixty_kilometres_but_opening_hours_are_no_distance():
    assert read_area("à une heure de Montréal", "CA").radius_km == 60
    assert read_area("within 2 hours of Ottawa", "CA").radius_km == 120
    assert find_areas("dépanneur 24 h de Laval", "CA").areas[0].radius_km is None


def test_departments_may_be_listed_with_spaces_alone():
    assert [area.name for area in read_areas("44 85", "FR")] == ["Loire-Atlantique", "Vendée"]
