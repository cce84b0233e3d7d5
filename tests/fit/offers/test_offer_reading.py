import random

import pytest

from carragent_crawler.fit.offers.nearest import nearest_kinds
from carragent_crawler.fit.offers.reading import read_offer
from carragent_crawler.knowledge.buyers import offer_kinds
from carragent_crawler.knowledge.trades import vocabulary


def buyers(text):
    offer = read_offer(text, "fr")
    return [*offer.named, *(trade for trade, _ in offer.inferred)]


def kinds(text):
    return [kind.id for kind in read_offer(text, "fr").kinds]


@pytest.mark.parametrize(
    ("text", "best", "competitor"),
    [
        ("Je vends de la farine biologique moulue sur pierre", "bakery", "flour_mill"),
        ("FARINES BIO", "bakery", "flour_mill"),
        ("location d'echafaudage", "roofing", "scaffolding_service"),
        ("On déneige les stationnements", "property_management", "snow_removal_service"),
        ("Nous vendons des pneus", "motor_freight_trucking", "tire_shop"),
        (
            "We service and repair autoclaves",
            "dental_clinic",
            "b2b_hospital_equipment_and_supplies",
        ),
        # The head says what is sold, and its object says who needs it.
        ("nettoyage de hottes", "restaurant", "cleaning_service"),
        ("réparation de fours", "bakery", "restaurant_equipment_and_supply"),
        ("formation sur les chariots élévateurs", "warehouse", "business_consulting"),
        ("étiquettes de bière et de vin", "brewery", "label_printer"),
        ("coffee and tea packaging", "coffee_roastery", "packaging_manufacturer"),
        ("boîtes en bois", "restaurant", "packaging_manufacturer"),
        ("plumbing software", "plumbing", "software_development"),
        ("savons à base de lait de chèvre", "gift_shop", "soap_maker"),
        ("farine : pain, pizza, pâtisserie", "bakery", "flour_mill"),
        ("bardeaux d'asphalte", "roofing", "building_supply_store"),
        ("pose de bardeaux d'asphalte", "property_management", "roofing"),
        # A buyer that is named comes first.
        ("logiciel de réservation pour spas", "spa", "software_development"),
        ("commercial cleaning for clinics", "primary_care_or_general_clinic", "cleaning_service"),
        ("Je vends du café aux hôtels", "hotel", "coffee_roastery"),
        ("Tenue de livres. Mes clients sont des fleuristes.", "florist", "accountant"),
        ("Je fournis les hôtels en farine", "hotel", "flour_mill"),
        ("We supply restaurants with fresh fish", "restaurant", "fish_farm"),
        ("We help florists with their bookkeeping", "florist", "accountant"),
        ("batteries pour chariots élévateurs", "warehouse", "auto_parts_store"),
        ("Je vends de la farine et je cherche des hôtels", "hotel", "flour_mill"),
        # Words that seem to name a buyer or another offer.
        ("We supply flour", "bakery", "flour_mill"),
        ("I am looking to sell my honey", "grocery_store", "apiary_beekeeper"),
        ("Vente en gros de houblon et de miel", "brewery", "apiary_beekeeper"),
        ("Cabinet d'expertise comptable", "restaurant", "accountant"),
        ("Service clé en main de déneigement", "property_management", "snow_removal_service"),
        ("Réparation d'équipements de réfrigération", "restaurant", "commercial_refrigeration"),
        ("roofing widgets and flashing", "roofing", "building_supply_store"),
        # A seller may give only their trade.
        ("je suis comptable", "restaurant", "accountant"),
        ("I am a beekeeper", "grocery_store", "apiary_beekeeper"),
        ("fromages de notre ferme", "restaurant", "b2b_dairy"),
    ],
)
def test_the_best_buyer_and_a_competitor(text, best, competitor):
    assert buyers(text)[0] == best
    assert competitor in read_offer(text, "fr").competitors
    assert competitor not in buyers(text)


def test_each_thing_sold_has_a_buyer_near_the_top():
    assert buyers("houblon, foin et autoclaves")[:3] == [
        "brewery",
        "equestrian_facility",
        "dental_clinic",
    ]


def test_named_buyers_keep_only_the_trades_that_share_their_need():
    assert "pizza_restaurant" in buyers("farine pour boulangeries")
    assert buyers("logiciel pour auto-écoles") == ["driving_school"]
    assert "restaurant" in buyers("logiciel pour auto-écoles et PME")


def test_what_is_said_in_passing_is_not_sold():
    assert kinds("Farine biologique, livraison gratuite. Transport inclus.") == ["flour"]
    assert kinds("Gravier, sable et terre livrés en vrac") == ["aggregates"]
    assert kinds("livraison") == ["delivery"]


def test_a_printer_is_not_searched_for_by_a_seller_of_printed_boxes():
    assert "printing_service" not in buyers("Boîtes et sacs imprimés à votre logo")


def test_an_unknown_thing_still_has_the_buyers_that_it_names():
    assert buyers("zorglubs pour dentistes") == ["dental_clinic"]
    assert buyers("restaurant and hotel supplies") == ["restaurant", "hotel"]


def test_a_seller_may_name_their_own_trade_as_a_buyer():
    offer = read_offer("tenue de livres en sous-traitance pour cabinets comptables", "fr")
    assert "accountant" in offer.named
    assert "accountant" not in offer.competitors


def test_a_word_of_both_languages_is_read_in_the_offers_own():
    assert "bread" in kinds("je vends du pain")
    assert "bread" not in kinds("we sell pain relief for athletes")


@pytest.mark.parametrize("text", ["zorglub quantique", "des solutions innovantes", "?!", "pour"])
def test_an_offer_that_says_nothing_known_has_no_buyers(text):
    assert buyers(text) == []


def test_a_misspelt_offer_has_its_kind_among_the_nearest():
    assert nearest_kinds("échaffaudajes")[0].id == "scaffolding"


@pytest.mark.parametrize("seed", range(4))
def test_no_text_makes_a_competitor_a_buyer(seed):
    rng = random.Random(seed)
    pieces = [kind.name(code) for kind in offer_kinds().values() for code in ("fr", "en")]
    joints = [
        "pour",
        "for",
        "de",
        "et",
        "and",
        ",",
        ".",
        ":",
        "je suis",
        "à",
        "(",
        "日本",
        "e\u0301",
    ]
    joints += [
        "restaurants",
        "cliniques",
        "notre",
        "équipement",
        "installation",
        "mes clients sont",
    ]
    for _ in range(100):
        text = " ".join(rng.choice(rng.choice([pieces, joints])) for _ in range(rng.randrange(9)))
        found = buyers(text)
        assert len(found) == len(set(found)), text
        assert all(trade in vocabulary() for trade in found), text
        assert set(found).isdisjoint(read_offer(text, "fr").competitors), text


def test_a_need_of_every_business_adds_only_the_like_of_the_named_buyers():
    assert "roofing" in buyers("bookkeeping")
    assert "roofing" not in buyers("bookkeeping for restaurants")


def test_a_trade_before_what_is_sold_buys_it_unless_it_makes_it():
    assert read_offer("Church sound systems", "en").named == ("christian_place_of_worship",)
    assert read_offer("Winery honey", "en").named == ()


def test_a_list_may_share_its_word_for_supplies():
    assert "drywall_service" in read_offer("Drywall and insulation supplies", "en").named


@pytest.mark.parametrize(
    ("offer", "language", "buyer"),
    [
        ("Hearing aid batteries", "en", "audiology"),
        ("Chauffe-eau en gros", "fr", "plumbing"),
        ("Dental practice software", "fr", "dental_clinic"),
    ],
)
def test_the_words_beside_what_is_sold_say_who_buys_it(offer, language, buyer):
    reading = read_offer(offer, language)
    assert buyer in [*reading.named, *(trade for trade, _ in reading.inferred)][:4]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("pneus agricoles", "farm"),
        ("cliniques vétérinaires : entretien d'autoclaves", "veterinarian"),
        ("nettoyage de fours à bois", "bakery"),
        ("mobile mechanic for heavy equipment", "excavation_service"),
        ("nettoyage pour bureaux", "attorney_or_law_firm"),
        ("dental office cleaning", "dental_clinic"),
        ("farine pour artisans", "bakery"),
        ("légumes, pas aux restaurants, seulement aux épiceries", "grocery_store"),
        ("construction de cliniques dentaires", "dental_clinic"),
        ("je livre du poisson", "restaurant"),
        ("hearing aid batteries", "audiology"),
        ("brosses pour les vaches", "dairy_farm"),
        ("réparation de lave-vaiselle", "restaurant"),
        ("location d'échaffaudages", "roofing"),
        ("custom printed pizza boxes", "pizza_restaurant"),
        ("tow truck dispatch software", "towing_service"),
    ],
)
def test_a_sort_a_purpose_or_a_slip_still_leads_to_the_best_buyer(text, best):
    assert buyers(text)[0] == best


@pytest.mark.parametrize(
    ("text", "stranger"),
    [
        ("moulée et suppléments pour chevaux", "gym"),
        ("kombucha en fût", "brewery"),
        ("wedding cakes", "custom_cakes_shop"),
        ("pain pour les cafés", "coffee_roastery"),
        ("x-ray equipment sales", "equipment_dealer"),
        ("beer line cleaning and CO2 delivery", "dental_clinic"),
        ("reclaimed wood tables", "sawmill"),
        ("logiciel de réservation pour salons de coiffure", "restaurant"),
        ("vêtements de travail brodés", "uniform_store"),
        ("plans de maison", "architectural_designer"),
    ],
)
def test_another_sense_of_its_words_brings_no_buyer(text, stranger):
    assert buyers(text)
    assert stranger not in buyers(text)


def test_a_sector_said_in_passing_rules_no_buyer_out():
    assert {"manufacturer", "building_contractor"} <= {
        *buyers("électricien commercial et industriel")
    }


@pytest.mark.parametrize(
    "text",
    [
        "Autoclaves à prix d'usine, financement disponible, voir notre site web",
        "We're a startup with industry leading autoclaves, training included",
    ],
)
def test_sales_talk_is_neither_sold_nor_a_buyer(text):
    assert (kinds(text), buyers(text)) == (["sterilizers"], buyers("autoclaves"))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("nous soudons l'aluminium", "welding"),
        ("nous usinons des pièces", "machining"),
        ("we plow parking lots", "snow_removal"),
        ("we pump septic tanks", "septic"),
        ("store signs for the mall", "signs"),
    ],
)
def test_a_verb_says_what_is_sold_only_after_its_subject(text, kind):
    assert kinds(text) == [kind]
