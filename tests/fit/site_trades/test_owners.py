from dataclasses import replace

import pytest

from carragent_crawler.fit.site_trades.findings import LIKELY
from carragent_crawler.knowledge.trades import vocabulary
from tests.support.owners import evidence_of, page, trades_of

ADDRESS = "12, rue King Ouest, Sherbrooke (Québec) J1H 1P5"
PROSE = (
    "<p>Le boulanger se lève avant l'aube pour pétrir le levain, façonner les baguettes et cuire "
    "les croissants. Le métier attire chaque année davantage de candidats en reconversion, mais "
    "la boulangerie reste un commerce exigeant, où les marges sont minces, chapitre {}.</p>"
)
LONG_PROSE = "".join(PROSE.format(number) for number in range(6))


def has(trades, wanted):
    return any(vocabulary().is_a(trade, wanted) for trade in trades)


@pytest.mark.parametrize(
    ("title", "text", "trades"),
    [
        ("Boulangerie Mie", "Ouvert du mardi au samedi.", ["bakery"]),
        ("Les Vraies Miches", "Pains au levain, baguettes.", ["bakery"]),
        ("Chez Odile", "Pains au levain, baguettes.", ["bakery"]),
        ("Crumb", "Sourdough loaves and croissants, baked fresh daily.", ["bakery"]),
        ("Pizzeria Nonna", "Pizzas cuites au four à bois.", ["pizza_restaurant"]),
        ("Garage Beaulac", "Pneus, freins et mécanique générale.", ["automotive_repair"]),
        ("Dépanneur du Coin", "Bière froide et loterie.", ["convenience_store"]),
        ("Érablière Roy", "Beurre d'érable et tire d'érable.", ["maple_producer"]),
        ("CPE Les Lutins", "Nos éducatrices accueillent les poupons.", ["early_childhood_centre"]),
        ("Ville de Val-Clair", "Conseil municipal, avis publics, mot du maire.", ["town_hall"]),
        ("Assurances Boulanger", "Assurance auto, assurance habitation.", ["insurance_agency"]),
        ("Plomberie Charpentier", "Chauffe-eau et robinetterie.", ["plumbing"]),
        ("Baker & Sons Roofing", "Shingles and flat roof repairs.", ["roofing"]),
        (
            "Roy et Lavoie",
            "Notre équipe d'avocats plaide devant le barreau.",
            ["attorney_or_law_firm"],
        ),
        ("Votre spécialiste pour la toiture", "Bardeaux, toit plat et solins.", ["roofing"]),
        ("Best Dentists in Leeds | Hollin Dental", "Crowns and whitening.", ["dental_clinic"]),
        ("Hôtel du Parc", "À deux pas des restaurants, près du musée.", ["hotel"]),
        ("Fleuriste Lys", "Bouquets. 12, rue de la Boucherie.", ["florist"]),
        ("Boulangerie-pâtisserie Mie", "Baguettes et éclairs.", ["bakery", "patisserie_cake_shop"]),
        (
            "Roy | Excavation et déneigement",
            "Nivellement.",
            ["excavation_service", "snow_removal_service"],
        ),
        ("Volt & Fils", "Filage, disjoncteurs.", ["electrician"]),
        ("Ferme Roy", "Saucisses, rôtis et côtelettes.", ["butcher_shop", "farm"]),
        ("Pharmacie de la Mairie", "Ordonnances.", ["pharmacy"]),
        ("Clinique du Vélo", "Dérailleurs et casques.", ["bike_store"]),
        ("Bienvenue", "Ce site est le nôtre. Écrivez-nous.", []),
    ],
)
def test_a_business_has_its_own_trades_and_no_other(title, text, trades):
    assert sorted(trades_of(page(title, text))) == trades


@pytest.mark.parametrize(
    ("title", "text", "customers", "own"),
    [
        (
            "Farine pour boulangeries | Moulin Roy",
            "Notre meunerie fournit les boulangeries et les pizzerias.",
            "bakery",
            "flour_mill",
        ),
        (
            "Fours pour boulangeries | Équipements Lupien",
            "Vente de fours et de pétrins.",
            "bakery",
            "equipment_dealer",
        ),
        (
            "Logiciel de salon de coiffure | Agendo",
            "Gérez votre salon de coiffure : coloration, balayage, mèches. Essai gratuit.",
            "hair_salon",
            "software_development",
        ),
        (
            "Bakery Software | Ovenly",
            "Run your bakery: sourdough, croissants and bread costed. Book a demo.",
            "bakery",
            "software_development",
        ),
        (
            "Dental Marketing Agency | Brightside",
            "We help dentists fill chairs with implants, whitening and Invisalign patients.",
            "dental_clinic",
            "marketing_agency",
        ),
        (
            "École de boulangerie du Nord",
            "Préparez le CAP boulanger : levain, baguettes, viennoiseries.",
            "bakery",
            "education",
        ),
        (
            "Assurance pour restaurants, bars et traiteurs | Courtage Lemay",
            "Courtier d'assurance.",
            "caterer",
            "insurance_agency",
        ),
        (
            "Association des plombiers du Nord",
            "Devenir membre. Assemblée générale des adhérents.",
            "plumbing",
            "civic_organization",
        ),
        (
            "Agence web Pixel",
            "<h3>Boulangerie Mie</h3><p>Un site pour ses pains au levain et croissants.</p>",
            "bakery",
            "web_designer",
        ),
        (
            "Commercial cleaning for clinics | Spotless",
            "We clean dental clinics and medical clinics.",
            "outpatient_care_facility",
            "janitorial_service",
        ),
    ],
)
def test_who_serves_a_trade_has_its_own(title, text, customers, own):
    trades = trades_of(page(title, text))
    assert has(trades, own)
    assert not has(trades, customers)


LISTED = "".join(
    f"<h3>Boulangerie {name}</h3><p>Pains et croissants. 819 555-010{number}</p>"
    for number, name in enumerate(["Roy", "Lupien", "Mie", "Dumas", "Côté"])
)


@pytest.mark.parametrize(
    ("found", "kind"),
    [
        (
            page(
                "Les 10 meilleures boulangeries de Magog | Gourmand", "Pains au levain, baguettes."
            ),
            "article",
        ),
        (
            page("Best bakeries in Ottawa", "Posted on May 3. Sourdough.", "/best-bakeries"),
            "article",
        ),
        (
            page("Une boulangerie ouvre | La Gazette", "Publié le 4 mars.", declares="NewsArticle"),
            "article",
        ),
        (
            page(
                "Boulanger : un métier qui se lève tôt, même le dimanche",
                LONG_PROSE,
                "/metier-55765",
            ),
            "article",
        ),
        (
            page("Pain au levain", "Levain, seigle, pétrissage, miche.", "/levain", "Recipe"),
            "article",
        ),
        (page("Boulangerie Magazine", "Levain, baguettes et croissants."), "article"),
        (page("Boulangeries à Sherbrooke", LISTED), "directory"),
        (page("Annuaire des boulangeries", "Pains au levain, baguettes."), "directory"),
        (
            page(
                "Boulangerie Roy, Magog | Cylo",
                "Baguettes. C'est votre entreprise? Modifier cette fiche.",
                "/roy",
            ),
            "directory",
        ),
        (
            page(
                "Boulanger, boulangerie | Emplois Estrie",
                "Temps plein. Postulez.",
                declares="JobPosting",
            ),
            "job_board",
        ),
        (
            page("Baker - Full-time | Workly", "Apply now. Similar jobs. Post a job.", "/jobs/123"),
            "job_board",
        ),
        (
            page("Quelle boulangerie à Magog?", "Bonjour à tous. Merci d'avance!", "/forum/12"),
            "forum",
        ),
    ],
)
def test_a_page_about_bakeries_is_no_bakery(found, kind):
    evidence = evidence_of(found)
    assert evidence.kind == kind
    assert evidence.kind_proof.text in found.title
    assert "bakery" not in [trade.id for trade in evidence.trades]


@pytest.mark.parametrize(
    ("pages", "trade"),
    [
        (
            [
                page(
                    "Comment réussir son levain | Boulangerie Mie",
                    "Publié le 3 mai.",
                    "/blogue/levain",
                    "BlogPosting",
                )
            ],
            "bakery",
        ),
        (
            [
                page(
                    "Les 5 meilleurs restaurants de Magog | Hôtel du Parc",
                    "Tartares et desserts.",
                    "/blogue/restos",
                )
            ],
            "hotel",
        ),
        (
            [
                page(
                    "Boulanger recherché | Hôtel du Parc",
                    "Postulez.",
                    "/emplois/boulanger",
                    "JobPosting",
                )
            ],
            "hotel",
        ),
        (
            [
                page(
                    "Vendeur recherché | Boulangerie Mie",
                    "Postulez. Autres offres.",
                    "/emplois/vente",
                    "JobPosting",
                )
            ],
            "bakery",
        ),
        (
            [
                page(
                    "Un an déjà",
                    "Publié le 3 mai. Notre boulangerie fête son premier anniversaire.",
                    "/blogue/un-an",
                )
            ],
            "bakery",
        ),
        (
            [
                page("Un an déjà", "Publié le 3 mai.", "/blogue/un-an"),
                page("À propos", "Nos pains au levain, baguettes et croissants.", "/a-propos"),
            ],
            "bakery",
        ),
        (
            [
                page(
                    "Boulangerie Mie",
                    "Nous embauchons! Temps plein, postulez. Publié le 3 mai.",
                    declares="Article",
                )
            ],
            "bakery",
        ),
        (
            [
                page(
                    "Agence de placement Roy", "Espace employeur. Alerte emploi. Offres similaires."
                )
            ],
            "employment_agency",
        ),
    ],
)
def test_an_owners_post_or_job_ad_is_the_owners(pages, trade):
    assert trades_of(*pages) == [trade]
    assert evidence_of(*pages).kind == "business"


def test_credits_and_reviews_name_no_trade():
    body = """<p>Bouquets et plantes.</p>
        <div class="testimonials"><p>Notre restaurant adore! Je suis traiteur.</p></div>
        <footer>Conception web par Pixel, agence web. Photos : Ana Roy, photographe.</footer>"""
    assert trades_of(page("Fleuriste Lys", body)) == ["florist"]


def test_the_quote_is_the_sites_own_words():
    found = page("Chez Odile", "<p>Bienvenue!</p><p>Pains au levain, baguettes et croissants.</p>")
    (trade,) = evidence_of(found).trades
    assert (trade.quote, trade.source_url) == (
        "Pains au levain, baguettes et croissants.",
        found.url,
    )


@pytest.mark.parametrize(
    ("text", "is_closed"),
    [
        ("La boulangerie est définitivement fermée depuis le 1er mars. Merci à tous!", True),
        ("FERMETURE DÉFINITIVE", True),
        ("Après 30 ans, nous avons fermé nos portes. Merci de votre fidélité.", True),
        ("La boulangerie a cessé ses activités.", True),
        ("We are permanently closed.", True),
        ("After twelve years we have closed our doors. Thank you!", True),
        ("Fermé pour les vacances jusqu'au 8 août. Merci!", False),
        ("Nous fermons nos portes pour la saison. Merci!", False),
        ("Fermé le lundi.", False),
        ("Notre succursale de Magog est définitivement fermée.", False),
        ("Ce local est fermé définitivement. Retrouvez-nous à notre nouvelle adresse.", False),
        ("Non, nous ne sommes pas fermés définitivement.", False),
        ("L'usine a cessé ses activités en 1985, et abrite nos fours.", False),
        ("Our Elgin Street location is permanently closed.", False),
        ("We have closed for renovations, thank you for your patience.", False),
        ("La boutique est fermée le lundi. Merci pour ces 30 années!", False),
        ("Fermé le samedi. Merci de votre confiance depuis 30 ans!", False),
        ("We are closed until May. Thanks for 30 great years!", False),
        ("Mie is closed. Thanks for 30 great years!", True),
        ("Ce n'est pas sans émotion que nous annonçons la fermeture définitive.", True),
        ("C'est la fin de l'aventure. Merci à tous.", True),
        ("La boulangerie a fermé ses portes en décembre 2022.", True),
        ("La boulangerie est fermée depuis janvier, pour cause de retraite.", True),
        ("Paul has retired after 30 years, and his daughter now runs the ovens.", False),
        ("Elle a fermé ses portes en 2020, puis a rouvert en 2021.", False),
        ("We are now closed. Thanks for stopping by, we open at 8 am.", False),
    ],
)
def test_only_closing_for_good_is_a_closure(text, is_closed):
    evidence = evidence_of(page("Boulangerie Mie", text))
    assert evidence.is_closed == is_closed
    assert not is_closed or evidence.closure.text in text


def test_a_chain_that_lists_its_branches_is_no_directory():
    found = page("Boulangerie Mie | Nos adresses", f"{LISTED}<footer>© Boulangerie Mie</footer>")
    assert trades_of(found) == ["bakery"]


def test_a_closure_counts_in_the_owners_post_but_not_in_its_news_of_others():
    def post(text):
        return page("Une page se tourne | Boulangerie Mie", text, "/blogue/2026/03/fin")

    assert evidence_of(post("Publié le 3 mars. Nous fermons définitivement.")).is_closed
    assert not evidence_of(post("Publié le 3 mars. Le café Roy ferme définitivement.")).is_closed


GUIDANCE = "".join(
    f"<p>Families compare home care, respite and companionship for seniors, in part {n}.</p>"
    for n in range(25)
)


@pytest.mark.parametrize(("contact", "is_a_business"), [("", False), ("613-555-0142", True)])
def test_a_long_site_with_a_disclaimer_is_a_guide_unless_it_gives_its_phone(contact, is_a_business):
    footer = f"<footer>For informational purposes only. Call {contact}</footer>"
    evidence = evidence_of(page("CareNear", f"<p>We help with home care.</p>{GUIDANCE}{footer}"))
    assert (evidence.kind == "business") == is_a_business


def test_a_title_may_say_that_the_business_has_closed():
    assert evidence_of(page("Boulangerie Mie (fermée)", "Merci.")).is_closed
    assert not evidence_of(page("Boulangerie Mie | Fermée le lundi", "Merci.")).is_closed


def test_a_long_list_does_not_hide_the_text_after_it():
    countries = "".join(f"<p>Country number {number} EUR</p>" for number in range(400))
    body = f"{countries}<p>Sourdough loaves, baguettes and croissants, baked fresh every day.</p>"
    assert trades_of(page("Crumb", body + countries.replace("EUR", "CAD"))) == ["bakery"]


def likely_trades(*pages):
    return [trade.id for trade in evidence_of(*pages).trades if trade.confidence == LIKELY]


def filler(words):
    return "".join(f"<p>{words} {number} {words}.</p>" for number in range(24))


def test_a_runner_up_with_many_words_of_its_own_is_likely():
    body = "<h2>Nos services</h2>" + filler("Un travail soigné et rapide")
    body += "<p>Lustrage, polissage des phares et traitement céramique.</p>"
    found = page("Carrosserie Roy", body + "<p>Rayures et peinture.</p>")
    assert (trades_of(found), likely_trades(found)) == (["auto_body_shop"], ["auto_detailing"])


def test_the_words_of_a_licensed_profession_do_not_make_it_likely():
    body = "<h2>Nos services</h2>" + filler("Un accueil attentif et calme")
    body += "<p>Entorse, tendinite, rééducation, réadaptation et blessures sportives.</p>"
    body += f"<footer>{ADDRESS}</footer>"
    found = page("Léa Simon, ostéopathe", body)
    assert (trades_of(found), likely_trades(found)) == (["osteopathic_medicine"], [])


@pytest.mark.parametrize(("contact", "is_believed"), [("", False), ("info@site.example", True)])
def test_one_mention_on_a_long_site_counts_only_if_it_can_be_reached(contact, is_believed):
    body = filler("Never lose a call again") + f"<footer>{contact}</footer>"
    assert has(trades_of(page("PrimeHub | Restaurant", body)), "restaurant") == is_believed


@pytest.mark.parametrize(("footer", "is_its_own"), [("", False), (ADDRESS, True)])
def test_a_long_post_needs_more_than_a_trade_in_the_sites_name(footer, is_its_own):
    body = f"<p>Publié le 3 mai.</p>{LONG_PROSE * 2}{filler('Le four chauffe')}<footer>{footer}"
    found = page("Comment réussir son levain | Boulangerie Mie", body, "/blogue/levain")
    assert has(trades_of(found), "bakery") == is_its_own


@pytest.mark.parametrize(
    ("host", "kind"), [("roy-conseil.fr", "business"), ("blog.roy.fr", "article")]
)
def test_a_word_of_a_firms_domain_is_no_section_of_a_magazine(host, kind):
    found = replace(page("Roy", "Bilans et fiscalité."), url=f"https://{host}/")
    assert evidence_of(found).kind == kind


@pytest.mark.parametrize(("header", "kind"), [("", "article"), ("819 555-0142", "business")])
def test_a_page_headed_by_a_phone_number_is_a_businesss(header, kind):
    found = page("Piano lesson reviews", f"<p>{header}</p><p>Josh is patient.</p>", "/reviews")
    assert evidence_of(found).kind == kind


def test_a_stated_speciality_is_a_second_trade():
    body = "".join(f"<p>Depuis {year}, un travail soigné et rapide.</p>" for year in range(30))
    body += "<p>Elle se spécialise dans l'aménagement paysager : murets, tourbe et pavés.</p>"
    found = page("Terrassement Roy", body, description="Entreprise de terrassement")
    assert trades_of(found) == ["excavation_service", "landscaping"]


def test_a_heading_that_its_pages_share_is_the_owners_name():
    body = "<h1>Coastal Fishing Charters</h1><p>Come aboard. Write to jim@site.example.</p>"
    pages = [
        replace(page("Coastal Fishing Charters", body, path), title="CFC-sav")
        for path in ("/", "/about")
    ]
    assert trades_of(*pages) == ["fishing_charter"]


def test_a_colleague_of_the_customers_is_not_the_owner():
    body = "<h2>Working with your dentist</h2><p>Relines for your teeth, gums and smile.</p>"
    body += "<p>Ask about crowns, whitening and dental implants.</p>"
    assert trades_of(page("Signature Dentures", body)) == ["denturist"]


def test_a_cuisine_says_which_kind_of_restaurant():
    body = "<p>Cuisine libanaise à déguster sur place ou à emporter.</p>" + filler("Bon appétit")
    assert "middle_eastern_restaurant" in trades_of(page("Restaurant Le Cèdre", body))


def test_a_vendor_does_not_have_the_sector_of_the_trade_that_it_sells_to():
    body = "<p>Vos clients voient votre salon avant de pousser la porte du salon.</p>"
    body += "<h2>Pourquoi votre salon en a besoin</h2><p>Carte cadeau et lien Planity.</p>"
    found = page("Site internet coiffeur | Clicpro", body + filler("Livré en sept jours"))
    assert not has(trades_of(found), "personal_or_beauty_service")


def test_initials_are_no_trade():
    body = "Maître électricien : filage, disjoncteurs et panneaux électriques."
    assert trades_of(page("Électricité DJ", body)) == ["electrician"]
    assert trades_of(page("DJ Roy", "Pour vos mariages.")) == ["dj_service"]


@pytest.mark.parametrize(("title", "is_its_own"), [("Bon Plan", False), ("Restaurant Roy", True)])
def test_a_site_that_calls_out_to_a_trade_has_it_only_if_it_says_so(title, is_its_own):
    body = "<nav><a href='/pro'>Vous êtes restaurateur ?</a></nav>"
    body += "<p>Un bon repas au restaurant</p><p>Plats, desserts et menu du midi.</p>"
    assert has(trades_of(page(title, body)), "restaurant") == is_its_own


@pytest.mark.parametrize(
    ("opening", "question", "trade"),
    [
        ("Couvreur à Lyon : bardeaux et solins", "Vous êtes couvreur ? Venez.", "roofing"),
        ("Coiffeuse à Magog : balayage", "Vous êtes coiffeuse ? Chaise à louer.", "hair_salon"),
        ("We build patios and lay sod", "Are you landscaping this spring?", "landscaping"),
    ],
)
def test_a_business_that_asks_for_colleagues_or_customers_keeps_its_trade(opening, question, trade):
    assert has(trades_of(page("Roy", f"<p>{opening}</p><p>{question}</p>")), trade)
