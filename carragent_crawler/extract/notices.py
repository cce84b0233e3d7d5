"""Notices by which a site refuses solicitation."""

import re

from carragent_crawler.extract.ownership import Reading

_HINTS = (
    "olicit", "demarch", "prospect", "spam", "pourriel", "commercia", "marketing", "publicit",
    "promotion", "sales ", "cold ", "advertis", "vendors",
)  # fmt: skip
# These patterns are left for `re` to compile, since few pages get as far as them.
_SOLICITING = (
    r"(?:sol+icit(?:ations?|ing|ors)|unsolicited|non.sollicite|demarch(?:age|eurs)|prospection"
    r"|cold (?:call|e-?mail|outreach)|(?:sales|marketing|commercial|promotional|advertising)"
    r" (?:electronic )?(?:e-?mails?|messages?|calls?|pitch|offers?|inquir|enquir|purposes|commun)"
    r"|(?:messages?|courriels?|e?-?mails?|offres?|fins|appels?|communications?) "
    r"(?:electroniques? )?(?:commercia|publicitaire|promotionnel))"
)
_WIDELY = rf"(?:{_SOLICITING}|spam|pourriel|publicite|advertising|marketing)"
_REFUSAL = (
    rf"\b(?:no|pas d[e']|aucune?|non (?:a la|au)|stop(?: au)?) (?:\w+ )?{_SOLICITING}"
    r"|(?:(?:\bnot|n't|never) (?:accept|want|wish|welcome|consent|constitute consent|authori[sz]e"
    r"|permit|respond|reply|interested)|\bn'(?:accept|autoris)|\b(?:nous|je) refus|s'oppose a"
    r"|\bne (?:souhait|desir|voul|veu|consent|repond|sommes pas interess|constitue pas un consent)"
    r"|\bwe (?:refuse|decline)|(?:^|[,:(-] ?|please )(?:do not|don't)|\b(?:may|must) not"
    r"|refrain from|\b(?:de|veuillez) ne pas|^ne pas|\bne (?:doi|peu)\w+ pas|\binterdit d"
    rf"|\bn'envoyez|\bne nous (?:envoyez|contactez|ecrivez)).{{0,80}}{_WIDELY}"
    r"|(?:do not|don't) solicit\b|\bne pas (?:nous |me )?(?:solliciter|demarcher)"
    r"|\bne (?:nous|me) (?:sollicitez|demarchez)|\bnot for solicit|pas etre (?:sollicite|demarche)"
    rf"|{_SOLICITING}.{{0,80}}(?:prohibited|forbidden|unwelcome|interdit|refuse|s'abstenir|ignore"
    r"|proscrit|\b(?:not|pas) (?:be |les? |la )?(?:accept|welcome|permit|allowed|wanted|tolere"
    r"|autorise|souhaite|bienvenu))"
)
# The business's promise to its visitors, their own rights, or something other than sales.
_SOMETHING_ELSE = (
    r"\b(?:we|i)(?: will|'ll| do)? (?:never|not|won't|don't) (?:send|sell|share|use|spam|make|rent)"
    r"|\bwe send no|\byou(?: will|'ll) (?:receive|get)|\bif you (?:do not|don't|no longer)"
    r"|\byour (?:personal |contact )?(?:data|information|details|e-?mail|number|consent|spam)\b"
    r"|\bsi vous ne|vous ne recevrez|\bn'(?:envoyons|effectuons|utilisons)|\bne (?:fais|pratiqu)ons"
    r"|\bv(?:os|otre) (?:donnees|coordonnees|informations|renseignements|adresse|e-?mail)"
    r"|unsubscribe|opt.out|desinscri|desabonn|bloctel|liste d'opposition|engagement|no obligation"
    r"|manus[ck]ri|resumes|\bcvs?\b|candidature|submissions|\bideas|securities|offer to (?:sell|b)"
    r"|reprodu|copyright|propriete intellectuelle|\bcookies|third part|mobile (?:info|opt)"
    r"|don't (?:worry|miss|forget|let|waste)|do not (?:worry|miss|forget|hesitate)|no pressure"
)


def refuses_solicitation(reading: Reading) -> bool:
    lines = {reading.folded_lines[number] for number in reading.lines_holding(*_HINTS)}
    return any(
        re.search(_REFUSAL, sentence) and not re.search(_SOMETHING_ELSE, sentence)
        for line in lines
        for sentence in re.split(r"[.!?;|] ", line)
        if any(hint in sentence for hint in _HINTS)
    )
