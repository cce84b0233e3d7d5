"""A business's voice numbers, in E.164."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal
from urllib.parse import unquote

import phonenumbers

from carragent_crawler.extract.markup import FAX_ICON
from carragent_crawler.extract.ownership import Reading
from carragent_crawler.extract.text import fold
from carragent_crawler.items import Phone

Label = Literal["voice", "fax", "both", "other"] | None

_MOST_PHONES, _MOST_LINES, _MOST_IN_A_LINE = 10, 80, 8
_DASHES = str.maketrans("‐‑‒–—−·•", "------..")
_DIGITS = re.compile(
    r"[0-9](?:(?:[ ()./‐-—−·•-]{0,3}[0-9]){7}|[0-9]{2}\)?[ .-][0-9.-]{0,4}[A-Z]{3})"
)
_NUMBER = re.compile(
    r"(?P<world>(?:\+|(?<![\d.-])(?<!\d )00)[ (]{0,2}[2-9](?:[ ().-]{0,3}\d){7,14})(?!\d)"
    r"|(?<![\d+])(?<!\d[.-])(?:"
    r"(?P<american>(?:\+ ?\(?1\)?[ .-]{0,3}|1[ .-]{0,3})?\(? ?[2-9]\d\d ?\)?"
    r"(?:[ ./-]{0,3}\d{3}[ .-]{0,3}\d{4}(?!-?\d)|[ .-](?:[\dA-Z][.-]?){6}[A-Z]{1,3}\b))"
    r"|(?P<national>\(?\d(?:[ ()./-]{0,2}\d){7,10})(?!\d))",
    re.ASCII,
)
_LABELS = re.compile(
    rf"(?P<fax>\b(?:(?:tele|e-?)?fax|telec(?:op\w*)?|tlc|facsimile|tty|tdd|ats)\b|{FAX_ICON}"
    r"|\bfx?\b(?=\W*$))|(?P<voice>\b(?:tel(?:ephone[sz]?)?|phone|ph|call|appel\w*|cell\w*|mobile"
    r"|portable|port|gsm|fixe|sans frais|toll.free|text|sms|whatsapp)\b|[📞☎📱]|\b[tpc]\b(?=\W*$))"
    r"|(?P<other>\b(?:r\.?b\.?q|neq|sire[nt]|rcs|tva|tps|tvq|[ghq]st|vat|licen[cs]e|lic|permis"
    r"|permit|npi|ein|usdot|nmls|isbn|sku|ref|reference|iban|rpps|adeli|finess|orias|agrement"
    r"|bce|matricule|d'entreprise|serial|model|modele|order|facture|invoice)\b(?=.{0,16}$))"
)
_LABEL_AFTER = re.compile(r" ?[(-]? ?(?:fax|telec\w*\.?|f|phone|tel\.?|voice|office|p|t)\)?")
# 555 numbers are fiction; 555-01xx is let through, being the range that demonstrations use.
_MADE_UP = re.compile(r"1234567|2345678|0?102030405|(\d)\1{6}|^\+1\d{3}555(?!01(?!23))")
_DATE = re.compile(r"\d\d([./-])\d\d\1(?:19|20)\d\d\b")


def read_phones(readings: Sequence[Reading], countries: Sequence[str]) -> list[Phone]:
    """`countries` say how to read a number that has no country code, likeliest first."""
    sources: dict[str, str] = {}
    labels: dict[str, set[Label]] = {}
    for reading in readings:
        mentions = _mentions(reading, countries)
        # A legal notice begins with its publisher; the numbers that follow are other parties'.
        for value, label in islice(mentions, 1 if reading.is_legal else None):
            if reading.is_legal and sources and value not in sources:
                continue
            sources.setdefault(value, reading.page.url)
            labels.setdefault(value, set()).add(label)
    cards = [(reading.page.card, reading.page.url) for reading in readings]
    for card, _ in cards:
        for value in _read_all(card.faxes, countries):
            labels.setdefault(value, set()).add("fax")

    def is_voice(value: str) -> bool:
        seen = labels.get(value, set())
        return bool(seen & {"voice", "both"} or not seen & {"fax", "other"})

    phones = [Phone(value, url) for value, url in sources.items() if is_voice(value)]
    if not phones:  # what a page declares but doesn't show is more often stale
        declared = {v: url for card, url in cards for v in _read_all(card.phones, countries)}
        phones = [Phone(value, url) for value, url in declared.items() if is_voice(value)]
    return phones[:_MOST_PHONES]


def _mentions(reading: Reading, countries: Sequence[str]) -> Iterator[tuple[str, Label]]:
    lines = reading.page.lines
    for number in reading.lines_matching(_DIGITS, _MOST_LINES):
        line = lines[number]
        numbers = list(islice(_numbers(line, countries), _MOST_IN_A_LINE))
        spans = [span for _, span, _ in numbers]
        for (value, span, is_clear), label in zip(
            numbers, _labels(lines, number, spans), strict=True
        ):
            if (is_clear or label) and not reading.is_others(number, span[0]):
                yield value, label
    links = (
        link for link in reading.page.links if link.href.lower().startswith(("tel:", "callto"))
    )
    for href, text, number in islice(links, _MOST_LINES):
        # Where the text shows a number, a different target is stale.
        shown = _read_all([text], countries)
        line = lines[number] if number < len(lines) else ""
        if not reading.is_others(number, max(0, line.find(text))):
            for value in shown or _read_all([unquote(href)[:60]], countries):
                yield value, "fax" if _label(text) == "fax" else None


def _read_all(texts: Sequence[str], countries: Sequence[str]) -> list[str]:
    return [value for text in texts for value, _, _ in islice(_numbers(text, countries), 2)]


def _numbers(line: str, countries: Sequence[str]) -> Iterator[tuple[str, tuple[int, int], bool]]:
    """Each valid number, its place, and whether its shape alone shows it to be a phone's."""
    line, start = line.translate(_DASHES), 0
    for _ in range(_MOST_IN_A_LINE * 2):
        if not (match := _NUMBER.search(line, start)):
            return
        text, value = match[0], None
        # The match may have run on into a street number or a time.
        while len(text) >= 8 and not (value := _e164(text, match.lastgroup, countries)):
            text = text.rstrip("0123456789").rstrip(" ()./-") if text[-1].isdigit() else ""
        if not value:
            start = match.start() + len(match[0]) - len(match[0].lstrip("+(0123456789")) + 1
            continue
        start = match.start() + len(text)
        yield value, (match.start(), start), _is_clear(text, match.lastgroup)


def _e164(text: str, shape: str | None, countries: Sequence[str]) -> str | None:
    if shape == "world":
        text, countries = re.sub(r"^00", "+", text), ["ZZ"]
    elif text.startswith("+"):
        countries = ["US"]
    elif _DATE.match(text):
        return None
    for country in countries:
        code = phonenumbers.country_code_for_region(country)
        prefix = phonenumbers.ndd_prefix_for_region(country, True)
        if code == 1 and shape != "american":
            continue
        if prefix == "0" and not text.lstrip("(").startswith(("0", str(code))):
            continue
        try:
            number = phonenumbers.parse(text, country)
        except phonenumbers.NumberParseException:
            continue
        value = f"+{number.country_code}{phonenumbers.national_significant_number(number)}"
        if phonenumbers.is_valid_number(number) and not _MADE_UP.search(value):
            return value
    return None


def _is_clear(text: str, shape: str | None) -> bool:
    if text.startswith("+"):
        return True
    if shape == "american":
        is_vanity = not text[-1].isdigit()
        return text.count("-") > 1 or ")" in text if is_vanity else not text.strip().isdigit()
    separators = re.findall(r"\D+", text.lstrip("("))
    # Opening hours mix theirs: 09.00-12.00 14.00.
    return text.lstrip("(")[0] == "0" and len(set(separators[1:])) <= 1 and "/" not in separators


def _labels(lines: Sequence[str], number: int, spans: Sequence[tuple[int, int]]) -> list[Label]:
    """The label of each number in a line. It carries on along a list."""
    line = lines[number]
    edges = [0, *(edge for span in spans for edge in span), len(line)]
    gaps = [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if _LABEL_AFTER.fullmatch(fold(gaps[-1])) and not _label(gaps[0]):
        return [_label(gap[:14]) for gap in gaps[1:]]
    labels: list[Label] = []
    label = None if len(gaps[0]) > 3 else _label_above(lines, number)
    for before, after in pairwise(gaps):
        carried = "fax" if labels and label == "both" else label
        label = _label(before.rpartition(")")[2] if labels else before) or (
            carried if len(before) <= 5 else None
        )
        labels.append("fax" if fold(after).lstrip().startswith(("(fax", "(telec")) else label)
    return labels


def _label_above(lines: Sequence[str], number: int) -> Label:
    def label(offset: int) -> Label:
        line = lines[number + offset] if 0 <= number + offset < len(lines) else ""
        is_label = len(line) < 30 or line.endswith(":")
        return _label(line) if is_label and not _DIGITS.search(line) else None

    # In a table, both labels may come before both numbers.
    if (label(-3), label(-2)) == ("voice", "fax") and _DIGITS.search(lines[number - 1]):
        return "fax"
    if (label(-2), label(-1)) == ("voice", "fax") and _DIGITS.match(
        "".join(lines[number + 1 : number + 2]).lstrip("(+")
    ):
        return "voice"
    return label(-1)


def _label(text: str) -> Label:
    """The last label in the text; "Tél./fax" is both."""
    matches = list(_LABELS.finditer(fold(text[-40:])))
    kinds = [match.lastgroup for match in matches[-2:]]
    if set(kinds) == {"voice", "fax"} and matches[-1].start() - matches[-2].end() <= 5:
        return "both"
    if not kinds:
        return None
    return "fax" if kinds[-1] == "fax" else "voice" if kinds[-1] == "voice" else "other"
