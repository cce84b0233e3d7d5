"""Notices by which a site refuses solicitation."""

import re

from carragent_crawler.extract.ownership import Reading

_HINTS = (
    "olicit", "demarch", "prospect", "spam", "pourriel", "commercia", "marketing", "publicit",
    "promotion", "sales ", "cold ", "advertis", "vendors",
)  # fmt: skip
_SOLICITING = (
    r"(?:sol+icit(?:ations?|ing|ors)|unsolicited|non.sollicite|demarch(?:age|eurs)|prospection"
    r"|cold (?:call|e-?mail|outreach)|(?:sales|marketing|commercial|promotional|advertising)"
    r" (?:electronic )?(?:e-?mails?|messages?|calls?|pitch|offers?|inquir|enquir|purposes|commun)"
    r"|(?:messages?|courriels?|e?-?mails?|offres?|fins|appels?|communications?) (?:electroniques? )?"
    r"(?:commercia|publicitaire|promotionnel))"
)
_WIDELY = rf"(?:{_SOLICITING}|spam|pourriel|publicite|advertising|marketing)"
_REFUSAL = re.compile(
    rf"\b(?:no|pas d[e']|aucune?|non (?:a la|au)|stop(?: au)?) ?(?:\w+ )?{_SOLICITING}"
    r"|\b(?:not|n't|never) (?:accept|want|wish|welcome|consent|authori[sz]e|permit|respond|reply"
    rf"|interested).{{0,60}}{_WIDELY}"
    r"|(?:\bn'(?:accept|autoris)|\bne (?:souhait|desir|voul|veu|consent|repond|sommes pas interess)"
    rf"|\b(?:nous|je) refus|\bwe (?:refuse|decline)|s'oppose a).{{0,70}}{_WIDELY}"
    r"|(?:(?:^|[,:(-] ?|please )(?:do not|don't)|\b(?:may|must) not|refrain from|\b(?:de|veuillez)"
    rf" ne pas|\bne (?:doi|peu)\w+ pas|\binterdit d|\bn'envoyez|\bne nous envoyez).{{0,80}}{_WIDELY}"
    r"|(?:do not|don't) solicit\b|\bne pas (?:nous |me )?(?:solliciter|demarcher)"
    r"|\bne (?:nous|me) (?:sollicitez|demarchez)|\bnot for solicit"
    rf"|{_SOLICITING}.{{0,80}}(?:prohibited|forbidden|unwelcome|ignored|interdit|refuse|s'abstenir"
    r"|ignore|proscrit|\b(?:not|pas) (?:be |les? |la )?(?:accept|welcome|permit|allowed|wanted"
    r"|tolere|autorise|souhaite|bienvenu))"
)
# The business's promise to its visitors, their own rights, or something other than sales.
_SOMETHING_ELSE = re.compile(
    r"\b(?:we|i)(?: will|'ll| do)? ?(?:never|not|won't|don't) (?:send|sell|share|use|spam|make|rent)"
    r"|\bwe send no|\byou(?: will|'ll) (?:receive|get)|\bif you (?:do not|don't|no longer)"
    r"|\byour (?:personal |contact )?(?:data|information|details|e-?mail|number|consent)|opt.out"
    r"|\bsi vous ne|vous ne recevrez|\bn'(?:envoyons|effectuons|utilisons)|\bne (?:fais|pratiqu)ons"
    r"|\bv(?:os|otre) (?:donnees|coordonnees|informations|renseignements|adresse|e-?mail|courriel)"
    r"|unsubscribe|desinscri|desabonn|bloctel|liste d'opposition|engagement|no obligation"
    r"|manus[ck]ri|resumes|\bcvs?\b|candidature|submissions|\bideas|securities|offer to (?:sell|buy)"
    r"|reprodu|copyright|propriete intellectuelle|\bcookies|third part|mobile (?:info|opt)"
)


def refuses_solicitation(reading: Reading) -> bool:
    hints = [hint for hint in _HINTS if hint in reading.folded]
    lines = (line for line in reading.folded_lines if any(hint in line for hint in hints))
    return bool(hints) and any(
        _REFUSAL.search(sentence) and not _SOMETHING_ELSE.search(sentence)
        for line in dict.fromkeys(lines)
        for sentence in re.split(r"[.!?;|] ", line)
        if any(hint in sentence for hint in hints)
    )
