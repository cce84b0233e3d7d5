"""The words of an offer, each with its place in the sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from carragent_crawler.common.folding import fold
from carragent_crawler.fit.word_forms import NOUN_OF_VERB, SYNONYMS, TURNS_OF_PHRASE, WORDS
from carragent_crawler.knowledge.trades.terms import singular

# A word, or a mark that ends a sentence or a member of a list.
_PIECE = re.compile(r"[^\W_]+|[.!?;:\n](?!\w)|[,/&+()|•–—]| - ")
_SENTENCE_END = frozenset(".!?;:\n|")
_ENGLISH_PLURAL = re.compile(r"(?:(?<=ss)|(?<=[cs]h)|(?<=x)|(?<=to))e$")


@dataclass(frozen=True)
class Token:
    """A word that says something. "Sacs et boîtes de papier" has two groups; "de" opens a chunk."""

    word: str  # folded and singular
    term: str  # the same for the word's synonyms
    index: int
    start: int
    end: int
    sentence: int
    group: int
    chunk: int
    is_plural: bool
    before: str  # the word before it, even a little one
    in_audience: bool  # after "pour" or "for"


def french_lead(text: str) -> int:
    """How many more of the text's little words are French than English."""
    pieces = _PIECE.findall(fold(text))
    return sum((piece in WORDS["little_fr"]) - (piece in WORDS["little_en"]) for piece in pieces)


@lru_cache(maxsize=8192)
def term_of(word: str, language: str) -> str:
    """One spelling for a folded word, its plural and its synonyms."""
    word = singular(word)
    if language == "en":
        word = _ENGLISH_PLURAL.sub("", re.sub(r"(?<=..)ie$", "y", word))
    return SYNONYMS.get(word, word)


def tokenize(text: str, language: str) -> list[Token]:
    tokens: list[Token] = []
    sentence = group = chunk = 0
    in_audience = False
    before = ""
    closers = WORDS["after_audience"]
    refused_group = None
    for piece, said in _pieces(text):
        word = NOUN_OF_VERB.get((language, said), said) if before in WORDS["subject"] else said
        if _opens_audience(word, before):
            in_audience = True
            # "Je fournis les boulangeries en farine", but "pour entrepreneurs en construction".
            is_supplied = not WORDS["provision"].isdisjoint((word, before))
            closers = WORDS["after_audience"] | ({"en"} if is_supplied else set())
            chunk += 1
        elif word in _SENTENCE_END:
            # "Nos clients : …" and "pour : …" go on after the colon.
            in_audience = word == ":" and (
                singular(before) in WORDS["customers"] or before in WORDS["audience"]
            )
            sentence, group, chunk = sentence + 1, group + 1, chunk + 1
        elif word in WORDS["conjunction"] or not word.isalnum():
            group, chunk = group + 1, chunk + 1
        elif word in WORDS["subject"] or (in_audience and word in closers):
            in_audience = False
            group, chunk = group + 1, chunk + 1
        elif word in WORDS["preposition"]:
            chunk += 1
        elif word in WORDS["refusal"]:
            refused_group = group
        elif word not in WORDS[f"little_{language}"] and group != refused_group:
            tokens.append(
                Token(
                    word=singular(word),
                    term=SYNONYMS.get(singular(piece[0].lower())) or term_of(word, language),
                    index=len(tokens),
                    start=piece.start(),
                    end=piece.end(),
                    sentence=sentence,
                    group=group,
                    chunk=chunk,
                    is_plural=singular(word) != word,
                    before=before,
                    in_audience=in_audience,
                )
            )
        before = word
    return tokens


def _pieces(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each word or mark with its folded form, less turns of phrase such as "clé en main"."""
    pieces = [(piece, fold(piece[0])) for piece in _PIECE.finditer(text)]
    skipped = 0
    for at, (piece, word) in enumerate(pieces):
        for turn in TURNS_OF_PHRASE.get(word, ()):
            if [each for _, each in pieces[at : at + len(turn)]] == turn:
                skipped = at + len(turn)
        if at >= skipped:
            yield piece, word


def _opens_audience(word: str, before: str) -> bool:
    return (
        word in WORDS["audience"]
        or (word in WORDS["are"] and singular(before) in WORDS["customers"])
        or (before in WORDS["provision"] and word == "les")
        or (before == "a" and word in ("des", "destination"))
    )
