"""How well a business matches what a customer looks for."""

from collections.abc import Sequence

from carragent_crawler.customers import Customer
from carragent_crawler.extract.page import Page
from carragent_crawler.items import Fit, Prospect, Reason


def judge(
    prospect: Prospect, pages: Sequence[Page], customer: Customer, queries: Sequence[str]
) -> Fit:
    reasons = []
    for criterion in customer.keywords or " ".join(queries).split():
        found = (
            Reason(criterion, "yes", line[:160], page.url)
            for page in pages
            for line in (page.title, *page.lines)
            if criterion.casefold() in line.casefold()
        )
        reasons.append(next(found, Reason(criterion, "unclear")))
    return Fit(round(sum(r.verdict == "yes" for r in reasons) / (len(reasons) or 1), 2), reasons)
