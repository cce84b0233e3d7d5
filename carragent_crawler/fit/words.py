"""French and English words, reduced so that spelling and word family make no difference."""

import re
import unicodedata
from functools import lru_cache
from importlib import resources

_LIGATURES = str.maketrans({"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "ß": "ss", "’": "'"})
_SILENT = re.compile("[\u0300-\u036f\xad\u200b-\u200d\u2060\ufeff]")
_RARE = re.compile("[^\0-\xac\xae-\xc5\xc7-\xde\xe0-\xe5\xe7-\xff]+")
# Without their accents, these would be a stop word and a farm.
_HOMOGRAPHS = {
    "tea": re.compile(r"[Tt]hé(?<!\w...)(?=s?\b)"),
    "close": re.compile(r"[Ff](?:ermé|ERMÉ)(?=[eEsS]{0,2}\b)"),
}

# Each suffix, and the shortest root that it may leave.
_SUFFIXES = dict.fromkeys(("er", "ery", "erie", "ing"), 3) | dict.fromkeys(
    """aire airie al ale ance ant ante arian ary ateur ation ator atrice ement ere eur euse eute
    ial ian ie ien ienne ier iere ierie ieur ion ist iste isterie istry ite ity or rice ure
    y""".split(),  # noqa: SIM905
    4,
)
_LINKS = re.compile(r"(?<=.{5})(ag|ic|iqu|(?<=g)u)$")


def data_lines(name: str) -> list[str]:
    text = resources.files("carragent_crawler.fit").joinpath("data", name).read_text("utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _word_lists() -> dict[str, frozenset[str]]:
    lists: dict[str, frozenset[str]] = {}
    for line in data_lines("words.txt"):
        name, *words = line.split()
        lists[name] = lists.get(name, frozenset()).union(words)
    return lists


WORDS = _word_lists()


@lru_cache(maxsize=512)
def _to_ascii(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.translate(_LIGATURES))
    return _SILENT.sub("", text).encode("ascii", "replace").decode()


_UNACCENTED = "".join((_to_ascii(chr(code)) or " ")[0] for code in range(256)).encode()
_FOLDED = bytes(ord(char.lower() if char.isalnum() else " ") for char in map(chr, _UNACCENTED))


def unaccent(text: str) -> str:
    """The text in ASCII, with its case, punctuation and line breaks."""
    # Unicode normalisation is slow, so the common accents go through a table of bytes.
    text = _RARE.sub(lambda rare: _to_ascii(rare[0]), text.replace("’", "'"))
    for meaning, homograph in _HOMOGRAPHS.items():
        text = homograph.sub(meaning, text)
    return text.encode("latin-1").translate(_UNACCENTED).decode()


def fold(unaccented: str) -> str:
    """Lower case, with a space for all but letters and digits. Offsets don't move."""
    return unaccented.encode().translate(_FOLDED).decode()


def words(text: str) -> list[str]:
    return fold(unaccent(text)).split()


def stems(text: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in words(text) if word not in WORDS["stop"])


def singular(word: str) -> str:
    if word.endswith(("eaux", "oux", "eux")):
        return word[:-1]
    if word.endswith("aux") and len(word) > 5:
        return word[:-2] + "l"
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What a folded word shares with its family.

    A short root is often another word (port, portal; plan, planner), so it is marked with a
    hyphen and matches only other derived words.
    """
    word = singular(word)
    if word in WORDS["alone"]:
        return word + "="
    for cut in range(max(3, len(word) - 7), len(word)):
        if cut >= _SUFFIXES.get(word[cut:], len(word)):
            root = _root(word[:cut])
            return root if len(root) >= 5 else root + "-"
    return _root(word.removesuffix("e") if len(word) > 5 else word)


def beginning(word_stem: str) -> str:
    """How every word with this stem begins."""
    root = word_stem.rstrip("-=")
    return root[:-1] if root.endswith("al") else root


def _root(word: str) -> str:
    word = _LINKS.sub("", word)
    return word[:-1] if len(word) > 5 and word[-1] == word[-2] and word.isalpha() else word
