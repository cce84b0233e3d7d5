"""French and English words, reduced so that their form makes no difference."""

import re
import tomllib
from functools import lru_cache
from importlib import resources

from carragent_crawler.common.folding import words
from carragent_crawler.knowledge.trades.terms import singular

_LISTS = tomllib.loads(
    (resources.files("carragent_crawler.fit") / "data" / "word_lists.toml").read_text("utf-8")
)
SYNONYMS: dict[str, str] = {
    singular(word): line.split()[0] for line in _LISTS.pop("synonyms") for word in line.split()
}
NOUN_OF_VERB: dict[tuple[str, str], str] = {  # by language and verb
    (language, verb): noun
    for language, lines in _LISTS.pop("verbs").items()
    for noun, *verbs in map(str.split, lines)
    for verb in verbs
}
SELLING_PHRASES: list[str] = _LISTS.pop("selling")
TURNS_OF_PHRASE: dict[str, list[list[str]]] = {}  # by their first word
for _turn in map(str.split, _LISTS.pop("turns_of_phrase")):
    TURNS_OF_PHRASE.setdefault(_turn[0], []).append(_turn)
WORDS: dict[str, frozenset[str]] = {name: frozenset(text.split()) for name, text in _LISTS.items()}
for _name in (
    "filler",
    "material",
    "wholesale",
):  # the s of "vendons" and of "bois" is cut like a plural's
    WORDS[_name] |= frozenset(map(singular, WORDS[_name]))
LITTLE_WORDS = WORDS["little_fr"] | WORDS["little_en"]

# Each suffix, and the shortest root that it may leave.
_SUFFIXES = dict.fromkeys(("er", "ery", "erie", "ing"), 3) | dict.fromkeys(
    """aire airie al ale ance ant ante arian ary ateur ation ator atrice ed ee ement ere eur euse
    eute ial ian ie ien ienne ier iere ierie ieur ion ist iste isterie istry ite ity on or rice
    ure y""".split(),  # noqa: SIM905
    4,
)
_LONGEST_SUFFIX = max(map(len, _SUFFIXES))
_SHORTEST_SURE_ROOT = 5
# What joins a root to its suffix: the "ag" of "déneigeage", the "ic" of "electrician".
_LINK = re.compile(r"(?<=.{5})(ag|ic|iqu|(?<=g)[eu])$")
# Without their accents, these would be an English article and a farm.
_HOMOGRAPHS = {"tea": re.compile(r"(?i)\bthé(?=s?\b)"), "closed": re.compile(r"(?i)\bfermée?s?\b")}
_GENDERS = (
    ("ien", "ienne"),
    ("er", "ere"),
    ("eur", "euse"),
    ("teur", "trice"),
    ("el", "elle"),
    ("if", "ive"),
    ("al", "ale"),
    ("ant", "ante"),
    ("at", "ate"),
)


def telling_words(text: str) -> list[str]:
    """The folded words of a text, less the little ones."""
    return [word for word in plain_words(text) if word not in LITTLE_WORDS]


def plain_words(text: str) -> list[str]:
    """The folded words of a text."""
    if "é" in text or "É" in text:
        for meaning, homograph in _HOMOGRAPHS.items():
            text = homograph.sub(meaning, text)
    return words(text).split()


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """What a folded word shares with its family: déménageur, déménagements.

    A short root is often another word (port, portal; plan, planner), so it is marked with a
    hyphen and matches only other derived words.
    """
    word = singular(word)
    if word in WORDS["unrelated"]:
        return word + "="
    for cut in range(max(3, len(word) - _LONGEST_SUFFIX), len(word)):
        if cut >= _SUFFIXES.get(word[cut:], len(word)):
            root = _root(word[:cut])
            return root if len(root) >= _SHORTEST_SURE_ROOT else root + "-"
    return _root(word.removesuffix("e") if len(word) > _SHORTEST_SURE_ROOT else word)


def beginning(word_stem: str) -> str:
    """How every word with this stem begins."""
    root = word_stem.rstrip("-=")
    return root[:-1] if root.endswith("al") else root


def is_slip(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra, wrong or out of place."""

    def shortened(word: str) -> set[str]:
        return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}

    return abs(len(typed) - len(meant)) <= 1 and not shortened(typed).isdisjoint(shortened(meant))


def inflections(word: str) -> frozenset[str]:
    """A folded word in every number and gender, and never another word of its family."""
    forms = {word, one := singular(word)}
    for masculine, feminine in _GENDERS:
        if len(one) >= len(feminine) + 3:
            if one.endswith(masculine):
                forms.add(one.removesuffix(masculine) + feminine)
            elif one.endswith(feminine):
                forms.add(one.removesuffix(feminine) + masculine)
    if len(one) > _SHORTEST_SURE_ROOT and one.endswith("e"):
        forms |= {one + "e", one + "d", one[:-1] + "ing"}  # franchisée, franchised, franchising
    if one.endswith("ee") or word.endswith(("sses", "shes", "ches", "xes")):
        forms.add(one[:-1])
    if word.endswith("ies"):
        forms.add(word[:-3] + "y")
    return frozenset(forms.union(*map(_plurals, forms)))


def _plurals(word: str) -> set[str]:
    if word.endswith("al"):
        return {word + "s", word[:-1] + "ux"}
    if word.endswith("y"):
        return {word + "s", word[:-1] + "ies"}
    if word.endswith(("s", "sh", "ch", "x")):
        return {word + "es"}
    return {word + "s", word + "x"}


def _root(word: str) -> str:
    word = _LINK.sub("", word)
    is_doubled = len(word) > _SHORTEST_SURE_ROOT and word[-1] == word[-2] and word.isalpha()
    return word[:-1] if is_doubled else word
