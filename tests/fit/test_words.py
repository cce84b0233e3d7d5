import random

import pytest

from carragent_crawler.fit.words import beginning, data_lines, stem, stems, words


@pytest.mark.parametrize(
    "family",
    [
        "déménageur Déménagement DEMENAGEURS déménager",
        "plumber plumbers plumbing",
        "plombier plomberie",
        "électricien électrique électricité electrical electrician electric",
        "dentiste dentaire dentisterie dentist dental dentistry",
        "paysagiste paysager paysagère paysagement",
        "boulanger boulangère boulangeries",
        "avocat avocate avocats",
        "baker bakery bakeries",
        "coiffeur coiffeuse coiffure",
        "garage garagiste",
        "rénovation rénovateur",
        "savon savonnerie savonnier",
        "cheval chevaux",
        "bateau bateaux",
        "œuvre oeuvres Œuvre",
        "café cafe\u0301 CAFÉS",
        "ﬂeuriste fleu\xadriste fleuristes",
    ],
)
def test_a_family_shares_its_stem(family):
    assert len({stems(word) for word in family.split()}) == 1


@pytest.mark.parametrize(
    "pair",
    [
        "carte cartonnerie",
        "car carpet",
        "car care",
        "port portrait",
        "port portal",
        "plant plan",
        "plan planner",
        "traiteur traitement",
        "chauffage chauffeur",
        "boucherie bouche",
        "électrique électronique",
        "accounting account",
        "marketing market",
        "librairie library",
        "enseigne enseignement",
        "garage gare",
        "ferme fermé",
        "thé the",
    ],
)
def test_false_friends_stay_apart(pair):
    first, second = pair.split()
    assert stems(first) != stems(second)


def test_stop_words_are_ignored():
    assert stems("l’atelier de la Forge") == stems("atelier forge")


def test_every_word_starts_as_its_stem_says():
    rng = random.Random(1)
    roots = words(" ".join(data_lines("trades.txt")))
    for _ in range(3000):
        word = rng.choice(roots) + rng.choice(["", "s", "aux", "eaux", "erie", "ique", "nne"])
        assert word.startswith(beginning(stem(word))), word
