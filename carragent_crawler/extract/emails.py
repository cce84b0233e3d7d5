"""A business's published email addresses, each with the words around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from urllib.parse import unquote

from carragent_crawler.extract.links import is_contact_page
from carragent_crawler.extract.mail_providers import is_free_mail
from carragent_crawler.extract.ownership import Reading
from carragent_crawler.extract.text import around, shorten, squash, tidy
from carragent_crawler.items import Email
from carragent_crawler.sites import typed_url

_MOST_EMAILS, _MOST_CANDIDATES = 10, 60
# An apostrophe belongs to O'Neil's address, but not to "l'info@…".
_EMAIL = re.compile(
    r"(?<![\w.%+@-])[.-]{0,9}+((?:[oO]')?\w[\w.%+-]{0,63}+)@((?:[\w-]{1,63}+\.){1,5}[A-Za-z]{2,24})"
)
_GLUED_WORD = re.compile(r"(?<=\.[a-z]{2})\.?[A-Z].*|(?<=\.[a-z]{3})\.?[A-Z].*")
_ROLE = re.compile(
    r"(?:info|contact|bonjour|hello|allo|admin|accueil|reception|office|bureau|sales|vente|service"
    r"|support|commande|order|reserv|booking|soumission|devis|estim|quote|direction|secretar|compta"
    r"|billing|account|factur|emploi|career|recrut|commercial|marketing|communication|boutique"
    r"|[ei]nquir|customer|frontdesk|appointment|postmaster|webmaster|courrier|general|atelier"
    r"|cabinet|clinique|studio|agence|catering|traiteur|events|location|gestion|privacy|schedul)"
    r"|(?:hi|rh|hr|sav|rdv|dpo|jobs?|team|equipe|help|shop|e?mail|press|presse|media|parts)\b"
)
_NOBODYS_DOMAIN = re.compile(
    r"(?:^|\.)(?:ex[ae]mple\w*|(?:your|my|votre|mon|ton|nomde|nomdu)?-?(?:domaine?|(?:web)?site"
    r"|company|compagnie|entreprise|societe|business|e-?mail|courriel|adresse)(?:-?name)?|yourmail"
    r"|test|demo|sample|xyz|abc|sentry[\w-]*|wix(?:press)?|godaddy|squarespace|shopify|weebly"
    r"|wordpress|webflow|ovh(?:cloud)?|ionos|1and1|o2switch|hostinger|gandi|infomaniak|github"
    r"|netlify|vercel|cnil|envato|colorlib|\w*themes?|\w*templates?)\.[a-z.]{2,6}$"
)
_NOBODYS_BOX = re.compile(r"(?:no.?reply|do.?not.?reply|ne.?pas.?repondre|[\da-f]{32}|x+)$")
_FORM_HINT = re.compile(
    r"(?:your|votre|ex[ae]mple|(?:pre)?nom\b|(?:first|last|user)?name\b|j(?:ohn|ane).?doe"
    r"|(?:jean|marie).?dupon[dt]|(?:vous|you|user|test|email)$)"
)
_DECOY = re.compile(r"no.?spam|remove.?(?:this|me)|anti.?spam|enlever")
_DISGUISE = (
    r"[\[({<] ?(?:at|a|@|ar+obas+e?|chez) ?[\])}>] ?[\w-]{2,63}+ ?(?:\.\w|[\[({]|dot |point )"
    r"| (?:at|chez) [\w-]{2,63}+ [\[(]?(?:dot|point)[\])]? (?:com|ca|fr|net|org)\b"
    r"|[ _-](?:ar+obas+e?|@)[ _-][\w-]{2,63}+(?: ?\. ?| point | dot )(?:com|ca|fr|net|org)\b"
    r"|[_-]at[_-][\w-]{2,63}+\.(?:com|ca|fr)\b|\[email protected\]|\[email protege\]"
    r"|protected from spambots|protegee contre les robots"
)
_DISGUISE_HINTS = (
    "at]", "at)", "at}", "at>", "at ]", "at )", "(a)", "[a]", "_at_", "-at-", "@ ", "@]", "@)",
    "robas", "chez]", "chez)", " dot ", " point ", "protected", "protege", "spam", "remove",
)  # fmt: skip


def read_emails(readings: Sequence[Reading], site: str, name: str | None) -> list[Email]:
    """Role addresses come first, and among them those at the site's own domain."""
    brands = [brand for brand in (squash(site.partition(".")[0]), squash(name or "")) if brand]
    found: dict[str, Email] = {}
    own: set[str] = set()
    strays: set[str] = set()
    for reading in readings:
        linked = {value for link in reading.page.links for value in _recipients(link.href)}
        for value, quote, number, column in islice(_mentions(reading), _MOST_CANDIDATES):
            box, domain = value.split("@")
            is_own = f".{site}".endswith(f".{domain}") or domain.endswith(f".{site}")
            if _NOBODYS_BOX.match(box) or _DECOY.search(value):
                continue
            if _FORM_HINT.match(box) and value not in linked:
                continue
            if not is_own and (_NOBODYS_DOMAIN.search(domain) or not typed_url(domain)):
                continue
            if is_own or _resembles(domain.rpartition(".")[0], brands):
                own.add(value)
            elif not _resembles(box, brands):
                is_free = is_free_mail(domain)
                if reading.is_others(number, column):
                    continue
                if (reading.has_filler and not is_free) or (reading.is_legal and found):
                    continue
                if is_free or value in found or is_contact_page(reading.page):
                    strays.discard(value)
                else:
                    strays.add(value)
            is_role = _ROLE.match(box) or any(
                len(brand) > 3 and box.startswith(brand[:8]) for brand in brands
            )
            email = Email(value, "role" if is_role else "personal", reading.page.url, quote)
            found.setdefault(value, email)
    # Beside the site's own addresses, one seen once at a stranger's domain is a partner's.
    emails = [email for value, email in found.items() if not (own and value in strays)]
    emails.sort(key=lambda email: (email.kind != "role", email.value not in own))
    return emails[:_MOST_EMAILS]


def disguises_an_email(reading: Reading) -> bool:
    page = reading.page
    lines = (reading.folded_lines[number] for number in reading.lines_holding(*_DISGUISE_HINTS))
    return (
        page.has_cloaked_email
        or any("/email-protection" in link.href for link in page.links)
        or any(re.search(_DISGUISE, line) or _has_decoy(line) for line in lines)
    )


def _has_decoy(line: str) -> bool:
    return "@" in line and any(_DECOY.search(match[0]) for match in _EMAIL.finditer(line))


def _mentions(reading: Reading) -> Iterator[tuple[str, str, int, int]]:
    """Each address with its quote, its line and its column."""
    lines = reading.page.lines
    for number in reading.lines_holding("@", most=_MOST_CANDIDATES):
        line = lines[number]
        for match in _EMAIL.finditer(line):
            if value := _address(match):
                quote = around(line, *match.span())
                if number and len(quote) < len(value) + 4:  # alone, under its label
                    quote = f"{around(lines[number - 1], *[len(lines[number - 1])] * 2)} {quote}"
                yield value, quote.strip(), number, match.start()
    for href, text, number in reading.page.links:
        # Where the text shows an address, a different target is a template's leftover.
        if (values := _recipients(href)) and not _EMAIL.search(text):
            line = lines[number] if number < len(lines) else ""
            column = max(0, line.find(text))
            context = around(line, column, column + len(text)) if text in line else text
            if not re.search(_DISGUISE, text.lower()):
                for value in values:
                    yield value, f"{shorten(context, 160)} <mailto:{value}>".strip(), number, column


def _recipients(href: str) -> list[str]:
    if href[:7].lower() != "mailto:":
        return []
    matches = _EMAIL.finditer(tidy(unquote(href[7:].partition("?")[0])))
    return [value for match in islice(matches, 3) if (value := _address(match))]


def _address(match: re.Match[str]) -> str | None:
    box, domain = match[1].lower(), _GLUED_WORD.sub("", match[2]).lower()
    is_valid = box.isascii() and ".." not in box and not box.endswith(".") and "_" not in domain
    return f"{box}@{domain}" if is_valid and not box.startswith("www.") else None


def _resembles(text: str, brands: Sequence[str]) -> bool:
    text = squash(text).rstrip("0123456789")
    return any(min(len(text), len(b)) >= 5 and (text in b or b in text) for b in brands)
