"""The name, the description, the language, the profiles, and what a page declares."""

import json

import pytest

from carragent_crawler.items import Address
from tests.extract.pages import phones, prospect

BAKERY = {
    "@type": "Bakery",
    "name": "Pains Roy",
    "telephone": "+1-819-555-0142",
    "faxNumber": "+1-819-555-0143",
    "address": {
        "streetAddress": "12 rue King",
        "addressLocality": "Sherbrooke",
        "addressRegion": "Québec",
        "postalCode": "j1h1p5",
    },
    "sameAs": ["https://www.facebook.com/painsroy.example"],
}
ADDRESS = Address("12 rue King", "Sherbrooke", "QC", "J1H 1P5", "CA")


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


@pytest.mark.parametrize(
    "html",
    [
        "<title>Accueil - Pains Roy</title>",
        "<title>Welcome to Pains Roy in Salem, OR</title>",
        "<title>Pains Roy | Le meilleur pain au levain en ville</title>",
        "<title>Boulangerie à Sherbrooke | Pains Roy</title>",
        "<title>Du bon pain depuis toujours</title><p>© 2019-2026 Pains Roy. Tous droits réservés",
        '<title>Home</title><img src="logo.png" alt="Logo de Pains Roy">',
        "<title>Accueil</title><h1>Bienvenue chez Pains Roy!</h1>",
        '<title>Pain frais</title><meta property="og:site_name" content="Pains Roy">',
        "<h1>Pains Roy</h1><p>info@painsroy.example</p><p>© 2026 Pixel</p>",
        '<title>Pains Roy</title><meta property="og:site_name" content="mysite">',
        "<p>© 2026 Pains Roy | Site web par Pixel</p>",
    ],
)
def test_the_name_is_not_the_slogan(html):
    assert prospect(html).name == "Pains Roy"


@pytest.mark.parametrize(
    "name",
    [
        "Home Sweet Bakery",
        "About Face",
        "Roy, Blais, Côté & Fils",
        "Roy Funeral Home",
        "Roy & Fils inc.",
    ],
)
def test_a_name_is_kept_whole(name):
    assert prospect(f"<title>{name}</title>").name == name


def test_the_part_that_titles_share_is_the_name():
    found = prospect(
        "<title>Levain bio | Pains Roy</title>", {"contact": "<title>Pains Roy</title>"}
    )
    assert found.name == "Pains Roy"


def test_a_page_without_a_name_gives_none():
    assert prospect("<title>Untitled Document</title><h1>Bienvenue</h1>").name is None


@pytest.mark.parametrize("value", [BAKERY, [BAKERY], {"@graph": [{"@type": "WebPage"}, BAKERY]}])
def test_json_ld(value):
    found = prospect(json_ld(value))
    assert (found.name, found.address) == ("Pains Roy", ADDRESS)
    assert [phone.value for phone in found.phones] == ["+18195550142"]
    assert found.social_urls == BAKERY["sameAs"]


def test_json_ld_tells_an_unlabelled_fax():
    assert phones(json_ld(BAKERY) + "<p>819 555-0142</p><p>819 555-0143</p>") == ["+18195550142"]


def test_json_ld_about_someone_else_is_ignored():
    found = prospect(json_ld({"@type": "Event", "location": BAKERY, "author": BAKERY}))
    assert (found.name, found.address, found.phones) == (None, None, [])


def test_microdata():
    found = prospect(
        '<meta itemprop="telephone" content="819-555-0142">'
        '<p itemprop="streetAddress">12 rue King</p><p itemprop="addressLocality">Sherbrooke</p>'
        '<meta itemprop="addressRegion" content="QC"><meta itemprop="postalCode" content="J1H 1P5">'
    )
    assert (found.address, found.phones[0].value) == (ADDRESS, "+18195550142")


def test_the_description_is_the_sites_own_or_its_first_paragraph():
    paragraph = "Nous cuisons chaque matin des pains au levain pour les familles du quartier."
    banner = "Ce site utilise des cookies pour améliorer votre expérience de navigation."
    body = f"<p>{banner}</p><p>{paragraph}</p>"
    summary = '<meta property="og:description" content="Pains et cookies maison">'
    assert prospect(summary + body).description == "Pains et cookies maison"
    assert prospect(body).description == paragraph


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ('<html lang="en">Nous cuisons le pain pour vous et les vôtres', "fr"),
        ("We bake the bread for you and your family", "en"),
        ('<html lang="fr-CA">Pain', "fr"),
        ("1990", None),
    ],
)
def test_language(html, language):
    assert prospect(html).language == language


def test_profiles_are_the_businesss_own():
    hrefs = [
        "https://www.facebook.com/sharer/sharer.php?u=x",
        "https://www.facebook.com/wix",
        "https://twitter.com/intent/tweet",
        "https://www.instagram.com/p/Cx12/",
        "https://www.instagram.com/fournil.example/?hl=fr",
    ]
    found = prospect("".join(f'<a href="{href}"></a>' for href in hrefs))
    assert found.social_urls == ["https://www.instagram.com/fournil.example"]
