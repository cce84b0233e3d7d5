"""A business's postal address, found from its postal code outwards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from itertools import islice

from carragent_crawler.extract.links import is_contact_page
from carragent_crawler.extract.ownership import Reading
from carragent_crawler.extract.regions import PROVINCE_OF_LETTER, STATES, region_code, split_region
from carragent_crawler.extract.text import squash, words
from carragent_crawler.items import Address

_MOST_LINES = 60
_HINT = re.compile(r"[0-9](?:[0-9] ?[0-9]{2}|[A-Za-z][ -]?[0-9][A-Za-z][0-9])")
_CODE = re.compile(
    r"\b(?P<canadian>(?i:[ABCEGHJ-NPRSTVXY]\d[A-Z][ -]?\d[A-Z]\d))\b"
    r"|(?<![\d.#$+])(?P<digits>\d{5}(?:-\d{4})?|(?<!\d )\d\d \d{3}|\d{4})(?![\w%]|[.,]\d)"
)
_BREAK = re.compile(r" ?[,|•·\n] ?| [-–—] ?|: ")
_TOWN = r"[A-ZÀ-Ý][^\W\d]*+(?:['’-][^\W\d]++){0,6}"
_LINKING = r"(?:sur|sous|en|de|du|des|la|le|les|lès|et|aux?|d['’]\w+|l['’]\w+)"
_TOWN_AFTER = re.compile(rf"[ ,\n–-]{{1,3}}({_TOWN}(?: (?:{_LINKING} ){{0,2}}{_TOWN}){{0,3}})")
_TOWN_BEFORE = re.compile(rf"({_TOWN}(?: {_TOWN}){{0,2}})[ ,]{{1,2}}\(?$")
_TOWN_END = re.compile(r"(?i) (?:cedex|france|t[ée]l\w*|fax|e-?mail|siret|contact)\b.*")
_NOT_A_TOWN = re.compile(r"(?i)(?:euros?|eur|france|km|rcs|siret|t[ée]l|fax|clients|avis)\b")
_FRENCH_STREET = re.compile(
    r"(?i)(?:\b\d{1,4}(?:[-/]\d{1,4})? ?(?:bis|ter|[a-d])?,? )?\b(?:(?:grande? )?rue|av(?:enue?|e)?"
    r"|b(?:oulevar|lv|l)?d|boul|chemin|ch|route|rte|place|pl|all[ée]es?|impasse|quai|cours|square"
    r"|passage|faubourg|chauss[ée]e|mont[ée]e|promenade|traverse|voie|esplanade|rond-point|hameau"
    r"|lieu.dit|lotissement|r[ée]sidence|z\.?[ai]\.?c?|zone|parc|b\.?p)\b\.? [^\n]{2,70}"
)
_NUMBERED = re.compile(r"(?i)#?\d{1,6}(?:-?[a-z]|-\d{1,5})?(?: |$)|p\.? ?o\.? box|c\.?p\.? \d")
_STREET_START = re.compile(r"(?<![\w.#-])(?:\d{1,6}(?:-\w{1,5})?[A-Z]? \w|P\.? ?O\.? Box)")
_STREET_END = re.compile(
    r"(?i)(.*\w (?:st|street|ave|avenue|rd|road|blvd|boulevard|dr|drive|way|lane|ln|ct|court|pkwy"
    r"|parkway|hwy|highway|place|pl|circle|ouest|est|nord|sud)\b\.?(?: [NSEW]{1,2}\b\.?)?"
    r"(?: (?:suite|ste|unit|bureau|local|#)\.? ?#?\w+)?|.* #?\d+\w?\)?) ([^\d]{3,40})"
)
_UNIT = re.compile(r"(?i)(?:#|\d+(?:e|[èe]me|st|nd|rd|th) (?:[ée]tage|floor)|\d+$)")
_SAMPLE = re.compile(r"(?i)\b123,? (?:main|rue (?:de l')?exemple|street|fake)|anytown|\b12345\b")
_COUNTRIES = {"canada": "CA", "france": "FR", "usa": "US", "united states": "US"}
_FOUR_DIGITS = ("BE", "CH", "LU")


def read_address(readings: Sequence[Reading], country: str) -> Address | None:
    """The address that the pages show most; of several branches, the first."""
    votes: Counter[str | None] = Counter()
    shown: dict[str | None, Address] = {}
    for reading in readings:
        # A legal notice begins with its publisher, whose seat may not be where it works.
        most = 0 if reading.is_legal and any(a.street for a in shown.values()) else 1
        for address in islice(_shown(reading, country), most if reading.is_legal else None):
            code = address.postal_code
            votes[code] += (4 if address.street else 1) + is_contact_page(reading.page)
            shown[code] = max(shown.get(code, address), address, key=_fullness)
    cards = (address for reading in readings for address in reading.page.card.addresses)
    declared = [_normal(address, country) for address in cards if not _is_sample(address)]
    for address in declared:
        if address.postal_code in shown:
            return max(address, shown[address.postal_code], key=_fullness)
    best = [shown[code] for code, _ in votes.most_common(1)]
    if best and best[0].street:
        return best[0]
    return max([*declared, *best], key=lambda one: bool(one.postal_code), default=None)


def _fullness(address: Address) -> int:
    return sum(map(bool, astuple(address)))


def _is_sample(address: Address) -> bool:
    return (
        _SAMPLE.search(f"{address.street}, {address.city}, {address.postal_code}"[:400]) is not None
    )


def _normal(address: Address, country: str) -> Address:
    """A declared address, in the spelling of those read from text."""
    if not address.postal_code and not address.city:
        return next(_in_text("", address.street or "", "", country), address)
    named = address.country or ""
    nation = named.upper() if len(named) == 2 else _COUNTRIES.get(words(named))
    code = address.postal_code and address.postal_code.upper()[:12]
    if code and (match := _CODE.fullmatch(code)) and match["canadian"]:
        code, nation = _canadian(code), "CA"
    region = address.region
    if region and (nation or country) in ("CA", "US"):
        region = region_code(region) or region
    return replace(address, region=region, postal_code=code, country=nation)


def _shown(reading: Reading, country: str) -> Iterator[Address]:
    lines = reading.page.lines
    for number in reading.lines_matching(_HINT, _MOST_LINES):
        above = "".join(f"{line}\n" for line in lines[max(0, number - 4) : number])[-160:]
        below = "".join(lines[number + 1 : number + 2])[:40]
        for address in _in_text(above, lines[number], below, country):
            column = lines[number].find((address.postal_code or "")[:2])
            if not _is_sample(address) and not reading.is_others(number, max(column, 0)):
                yield address


def _in_text(above: str, line: str, below: str, country: str) -> Iterator[Address]:
    for match in islice(_CODE.finditer(line), 6):
        before = (above + line[: match.start()])[-160:]
        after = line[match.end() : match.end() + 80] or f"\n{below}"
        code = match[0]
        if match["canadian"]:
            rest, _ = split_region(re.sub(r"(?i)\W+canada\W*$", "", before.replace("\n", ", ")))
            street, city = _street_and_city(rest)
            region = PROVINCE_OF_LETTER.get(code[0].upper())
            if street and not city and re.search(r"(?i)[,\n] ?qu[ée]bec\W*$", before):
                city = "Québec"
            if street or rest != before.replace("\n", ", ") or " " in code:
                yield Address(street, city, region, _canadian(code), "CA")
        elif address := _american(before, code, country) or _french(before, code, after, country):
            yield address


def _canadian(code: str) -> str:
    code = squash(code).upper()
    return f"{code[:3]} {code[3:]}"


def _american(before: str, code: str, country: str) -> Address | None:
    if len(code) not in (5, 10):
        return None
    rest, state = split_region(
        re.sub(r"\W+(?:USA?|United States)\W*$", "", before.replace("\n", ", "))
    )
    if state not in STATES:
        return None
    street, city = _street_and_city(rest)
    # "in", "or", "de" and "la" are words too.
    is_written_as_one = re.search(r"[A-Z][A-Z.]\W*$|[A-Z]\w{3,}\W*$|, [A-Z]\w\W*$", before)
    if city and (is_written_as_one or (street and rest.endswith(",") and country == "US")):
        return Address(street, city, state, code, "US") if street or country != "FR" else None
    return None


def _street_and_city(text: str) -> tuple[str | None, str | None]:
    parts = [part for part in (part.strip(" (.") for part in _BREAK.split(text)) if part][-5:]
    city = None
    if parts and not re.search(r"\d", parts[-1]):
        city = parts.pop()
    elif parts and (glued := _STREET_END.fullmatch(parts[-1])):
        parts[-1], city = glued[1], glued[2]
    if city and (len(city) > 40 or city.count(" ") > 3 or not city[0].isupper()):
        town = _TOWN_BEFORE.search(f"{city} ")
        return None, town[1] if town else None
    for index in reversed(range(max(0, len(parts) - 3), len(parts))):
        part = parts[index]
        is_civic_number = part.isdigit() and index + 1 < len(parts)
        if is_civic_number or (_NUMBERED.match(part) and not _UNIT.match(part)):
            if re.search(r"[^\W\d]{2}", street := ", ".join(parts[index:])):
                return street, city
        elif start := _STREET_START.search(part):
            return ", ".join([part[start.start() :], *parts[index + 1 :]]), city
    return None, city


def _french(before: str, code: str, after: str, country: str) -> Address | None:
    code = code.replace(" ", "")
    if len(code) != (4 if country in _FOUR_DIGITS else 5) or code.startswith(("00", "99")):
        return None
    if re.search(r"(?i)\b(?:b\.?p|cs|tsa|capital de|n°|iso|nf|rcs|siret)\W*$", before):
        return None
    town = _TOWN_AFTER.match(after)
    is_alone = before[-1:] in ("", "\n") and len(after) < 45 and after[0] != "\n"
    is_bracketed = before.endswith("(") and after.startswith(")")
    if not town or _NOT_A_TOWN.match(town[1]) or after[0] == "\n":
        if not (town := _TOWN_BEFORE.search(before)):
            return None
        before, is_alone = before[: town.start()], False
    streets = _FRENCH_STREET.findall("\n".join(before.rstrip("\n").split("\n")[-2:]))
    street = streets[0].strip(" ,–-|•·").removesuffix(" à") if streets else None
    says_france = re.search(r"(?i)\bfrance\b", after) is not None
    is_abroad = country in ("CA", "US")
    is_listed = re.search(r"[,–-] ?$", before) and len(after) < 45 and after[:1] == " "
    if not (street or says_france or (not is_abroad and (is_alone or is_bracketed or is_listed))):
        return None
    if not street and (numbered := re.search(r"(?:^|\n)(\d{1,4},? [^\d\n]{4,50}?)\W*$", before)):
        street = numbered[1]
    nation = "FR" if says_france or is_abroad else country
    return Address(street, _TOWN_END.sub("", town[1]), None, code, nation)
