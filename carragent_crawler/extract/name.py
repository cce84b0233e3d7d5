"""A business's name: the one on which its titles, logo, copyright line and domain agree."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from carragent_crawler.extract.ownership import Reading
from carragent_crawler.extract.regions import split_region
from carragent_crawler.extract.text import squash, words

_LONGEST = 70
_SEPARATOR = re.compile(r" [-/~>«»:]++ | ?[|–—•·⋆★✦►→] ?|: | -(?=\w)|(?<=\w)- ")
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:bienvenue|welcome)(?: (?:sur|to) (?:le|the) (?:site|website)(?: \w+)? (?:de|du|of)"
    r"| chez| à| au| sur| to)|(?:le )?site (?:officiel|internet|web) (?:de|du)|logo (?:de|du|of)"
    r"|logo|accueil|home|about|à propos de|contact|contactez)[ :-]+"
)
_TAIL = re.compile(
    r"(?i)[ ,-]+(?:logo\b.*|home ?page|home|accueil|site of+iciel+e?|official (?:web)?site"
    r"|website|retour à l.accueil)$"
)
_LEGAL_FORM = re.compile(r"\b(?:inc|ltd|ltee|llc|llp|pllc|sarl|sasu?|eurl|enr|senc|corp)\b")
_GENERIC = re.compile(
    r"(?:(?:page d |retour a l )?accueil|home(?: ?page)?|inicio|index|welcome|bienvenue|untitled.*"
    r"|sans titre.*|(?:new |nouvelle )?page ?\d*|document|menu|logo|image|picture|icon|brand|header"
    r"|(?:my|mon) (?:\w+ )?(?:site|blog|store|website)(?: web)?|(?:your |votre )?(?:company|site"
    r"|website|entreprise)(?: name)?|contact\w*(?: us| nous)?|nous (?:joindre|contacter)"
    r"|about(?: us)?|a propos(?: de nous)?|qui sommes nous|(?:nos |our )?services|mentions legales"
    r"|wordpress|facebook|instagram|(?:de )?(?:la )?compagnie|skip to content"
    r"|react app|vite \w+|just another.*|un site utilisant.*|all rights.*|tous droits.*|\d*"
    r"|.*\b(?:template|theme|bootstrap|png|jpe?g|svg|webp|wix com))"
)
_COPYRIGHT_HINTS = ("©", "ⓒ", "copyright", "(c) 2", "droits reserv", "rights reserv")
_COPYRIGHT_NOISE = re.compile(
    r"(?i)©\ufe0f?|Ⓒ|\(c\)|copyrights?|\b(?:19|20)\d\d\b(?: ?[-–] ?(?:\d{2,4}\b)?)?"
    r"|tous droits? r[ée]serv[ée]s?|all rights? reserved"
)
_COPYRIGHT_END = re.compile(
    r"(?i)(?<=\w{3})\. |, (?!inc|llc|ltd)|\b(?:(?:web ?)?(?:site )?(?:web )?\w+ (?:by|par|with)\b"
    r"|proudly|conception|mentions|privacy|politique|terms)"
)


def read_name(readings: Sequence[Reading], site: str, city: str | None) -> str | None:
    domain = squash(site.rpartition("/")[2].partition(".")[0])
    weights: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    sources: dict[str, set[str]] = {}
    for source, weight, text in _candidates(readings, domain):
        name = _TAIL.sub("", _LEAD_IN.sub("", text)).strip(' ,;:|?!-–"“”«»®™')
        key = _key(name)
        if len(key) < 2 or len(name) > _LONGEST or _GENERIC.fullmatch(words(name)):
            continue
        spellings[key] = max(spellings.get(key, name), name, key=_neatness)
        if source not in sources.setdefault(key, set()):
            sources[key].add(source)
            weights[key] += weight

    def score(key: str) -> float:
        name = spellings[key]
        # "Fournil Roy" is borne out by "Fournil Roy, boulanger à Magog", and a little in return.
        echoes = sum(
            weight * (0.4 if key in other else 0.2)
            for other, weight in weights.items()
            if other != key and (key in other or other in key) and min(len(key), len(other)) > 3
        )
        size = len(name.split())
        is_place = key == squash(city or "") or ("," in name and split_region(name)[1])
        return (
            weights[key]
            + min(echoes, weights[key])
            + (40 if key == domain else 20 * _overlap(name, domain))
            + 10 * bool(_LEGAL_FORM.search(words(name)))
            - 8 * max(0, size - 4)
            - 20 * bool(re.search(r" à [A-ZÉ]| in [A-Z]|, (?![IL])", name))
            - 60 * bool(is_place or re.search(r"\w\.(?:com|ca|fr|net|org)\b", name))
        )

    best = max(weights, key=score, default=None)
    return spellings[best] if best and score(best) > 0 else None


def _neatness(name: str) -> tuple[bool, bool]:
    return not name[0].islower(), not name.isupper()


def _key(name: str) -> str:
    return squash(_LEGAL_FORM.sub("", words(name.replace("&", "and"))))


def _overlap(name: str, domain: str) -> float:
    """The share of a domain name that the name's words spell."""
    spelt = sum(len(word) for word in set(words(name).split()) if len(word) > 2 and word in domain)
    return min(1, spelt / max(len(domain), 1))


def _candidates(readings: Sequence[Reading], domain: str) -> Iterator[tuple[str, int, str]]:
    """Each possible name with its source and that source's weight, best spelling first."""
    first = readings[0].page
    for reading in readings:
        page = reading.page
        for source, weight, texts in (
            ("card", 30, page.card.names[:2]),
            ("site", 25, [page.site_name, *page.card.site_names[:1]]),
        ):
            for text in texts:
                for place, part in enumerate(_parts(text)):
                    yield source, weight if place == 0 and page is first else 10, part
    for number, reading in enumerate(readings):
        # A title that every page repeats whole says nothing more about its parts.
        if number == 0 or reading.page.title != first.title:
            for place, part in enumerate(_parts(reading.page.title)):
                yield f"title {number}", 10 if number else 15 + (place == 0), part
    for part in _parts(first.shared_title if first.shared_title != first.title else ""):
        yield "shared title", 5, part
    for part in _parts(first.main_heading)[:1]:
        yield "heading", 20 if _LEAD_IN.match(part) else 8, part
    for part in _parts("".join(first.logos[:1]))[:1]:
        yield "logo", 15, part
    for reading in readings:
        for number in reading.lines_holding(*_COPYRIGHT_HINTS)[-2:]:
            if holder := _copyright_holder(reading.page.lines[number][-300:]):
                yield "copyright", 20, holder
    if spelt := _domain_spelt_out(readings, domain):
        yield "domain", 5, spelt


def _parts(text: str) -> list[str]:
    parts = [part for part in _SEPARATOR.split(text) if part][:6]
    return parts + [part.partition(", ")[0] for part in parts if ", " in part]


def _copyright_holder(line: str) -> str | None:
    pieces = _COPYRIGHT_NOISE.split(line)
    for piece in [*pieces[1:], pieces[0][-_LONGEST:]]:
        piece = re.sub(r"^(?:by|par) ", "", piece.lstrip(" .,:|-–—·•"))
        holder = _COPYRIGHT_END.split(_SEPARATOR.split(piece)[0])[0].strip(" ,")
        if len(holder) > 2:
            return holder if _LEGAL_FORM.search(words(holder)) else holder.rstrip(".")
    return None


def _domain_spelt_out(readings: Sequence[Reading], domain: str) -> str | None:
    """The words of the pages that spell the domain name, as "Fournil Roy" does fournilroy.ca."""
    for reading in readings:
        page = reading.page
        text = " ".join([page.title, page.description, *page.headings[:5], reading.text[:2000]])
        if domain not in squash(text):
            continue
        tokens = text.split()
        letters = [squash(token) for token in tokens]
        for start, spelt in enumerate(letters):
            end = start + 1
            while spelt and spelt != domain and domain.startswith(spelt) and end < len(tokens):
                spelt, end = spelt + letters[end], end + 1
            if spelt == domain and end - start < 8 and not tokens[start].islower():
                return " ".join(tokens[start:end]).strip(".,()")
    return None
