"""A search, its candidates, and what becomes of a candidate after a visit."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from carragent_crawler import policy
from carragent_crawler.common import clock
from carragent_crawler.outcomes import Ending, Outcome
from carragent_crawler.records.leads import Lead

# How soon a site comes round again when it was busy, or we had no network.
POSTPONEMENT = timedelta(minutes=5)


@dataclass(frozen=True)
class Candidate:
    """One site of a search. It has a `url` and a `due_at` until its outcome is final."""

    site: str
    url: str | None = None
    due_at: datetime | None = None
    attempts: int = 0
    outcome: str | None = None
    detail: str | None = None
    run: str | None = None
    lead: Lead | None = None

    def ended(self, outcome: Outcome, detail: str, attempts: int) -> "Candidate":
        return Candidate(self.site, attempts=attempts, outcome=outcome, detail=detail)

    def after(self, end: Ending, *, sent: bool) -> "Candidate":
        """Its state after a visit; `sent` says if a request went out."""
        attempts = self.attempts + (sent or end.outcome.is_site_trouble)
        if not (end.outcome.is_site_trouble or end.outcome.is_our_trouble):
            return self.ended(end.outcome, end.detail, attempts)
        if attempts >= policy.ATTEMPTS:
            return self.ended(Outcome.GAVE_UP, f"{attempts} attempts; last: {end.detail}", attempts)
        due_at = clock.now()
        if attempts > self.attempts:
            due_at += self.retry_delay
        elif end.outcome is not Outcome.INTERRUPTED:
            due_at += POSTPONEMENT
        return replace(
            self,
            due_at=max(due_at, end.retry_at or due_at),
            attempts=attempts,
            outcome=end.outcome,
            detail=end.detail,
            run=None,
        )

    @property
    def retry_delay(self) -> timedelta:
        """The wait that follows the next attempt, should it fail."""
        return policy.RETRY_DELAYS[min(self.attempts, len(policy.RETRY_DELAYS) - 1)]


@dataclass(frozen=True)
class Search:
    """One customer's hunt: up to 36 candidates, visited over several runs."""

    customer: str
    trigger: str
    number: int
    opened_at: datetime
    key: str = ""  # equal for two runs that ask for the same thing
    label: str = ""
    queries: tuple[str, ...] = ()
    country: str = ""
    language: str = ""
    candidates: tuple[Candidate, ...] = ()
    provider_calls: int = 0  # that opening it took

    @property
    def id(self) -> str:
        return f"{self.customer}/{self.trigger}/{self.number}"

    @property
    def public_id(self) -> str:
        """Its id among its customer's searches, such as `manual-3`."""
        return f"{self.trigger}-{self.number}"

    @property
    def due_at(self) -> datetime | None:
        """When its next site may be visited; None once the search is closed."""
        return min((c.due_at for c in self.candidates if c.due_at), default=None)

    @property
    def quota_lapses_at(self) -> datetime:
        return self.opened_at + policy.QUOTA_PERIODS[self.trigger]

    def claimed_by(self, run: str) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.run == run]

    def due(self) -> list[Candidate]:
        now = clock.now()
        return [c for c in self.candidates if c.due_at and c.due_at <= now]
