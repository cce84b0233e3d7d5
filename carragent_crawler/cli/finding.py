"""How `find` ends: the best prospects, what is left, and the next step."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from carragent_crawler.cli.advice import command
from carragent_crawler.cli.crawling import when
from carragent_crawler.common.display import counted, one_line
from carragent_crawler.crawl.report import tally
from carragent_crawler.items import Prospect
from carragent_crawler.lists.wording import Words
from carragent_crawler.operations.searches import SearchProgress

_NAME_WIDTH = 34
_TOWN_WIDTH = 18


@dataclass(frozen=True)
class Found:
    """What `find` did, and what `--json` prints."""

    customer: str
    search: SearchProgress | None  # the one that it opened or joined
    sites: dict[str, int]  # how many visits had each outcome
    best: list[Prospect]  # of those that await a decision
    sites_left: int
    next_due_at: datetime | None


def found_lines(found: Found, words: Words) -> Iterator[str]:
    if found.sites:
        yield f"{counted(sum(found.sites.values()), 'site')}: {tally(found.sites)}."
    if found.best:
        yield "\nThe best prospects to review:"
        for prospect in found.best:
            yield from _prospect_lines(prospect, words)
        yield ""
    if found.next_due_at:
        again = command("find", found.customer, "--continue")
        left = counted(found.sites_left, "site")
        yield f"{left} to go. Continue {when(found.next_due_at)}: {again}"
    elif found.sites:
        yield "The search is complete."
    elif not found.search:
        yield "No site is waiting for a visit."
    if found.best:
        yield f"Keep or dismiss them: {command('review', found.customer)}"
        yield f"Export the list: {command('prospects', found.customer, '-o', 'list.xlsx')}"


def _prospect_lines(prospect: Prospect, words: Words) -> Iterator[str]:
    name = one_line(prospect.name or prospect.site, _NAME_WIDTH)
    town = one_line((prospect.address and prospect.address.city) or "", _TOWN_WIDTH)
    contacts = [email.value for email in prospect.emails] + [
        phone.value for phone in prospect.phones
    ]
    contact = one_line(contacts[0] if contacts else prospect.site)
    yield f"  {prospect.fit.score:.2f}  {name:{_NAME_WIDTH}}  {town:{_TOWN_WIDTH}}  {contact}"
    if reasons := prospect.fit.reasons:
        criterion, verdict = words.reason(reasons[0])
        yield f"        {one_line(criterion, 80)}{verdict}"
