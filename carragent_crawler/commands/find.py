"""`scrapy find`: from an offer to a full list, in one command."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from carragent_crawler.cli.advice import command
from carragent_crawler.cli.command import BaseCommand, warn
from carragent_crawler.cli.crawling import prepare_process
from carragent_crawler.cli.output import add_json_option, print_json
from carragent_crawler.cli.profiles import add_profile_options, doubts, reading_lines, typed_changes
from carragent_crawler.common import clock
from carragent_crawler.common.display import counted, one_line
from carragent_crawler.crawl.report import tally
from carragent_crawler.errors import InputError, QuotaError
from carragent_crawler.records.customers import ProfileChanges

if TYPE_CHECKING:
    from carragent_crawler.operations.searches import Opening
    from carragent_crawler.search.arguments import Arguments
    from carragent_crawler.store.database import Store

BEST_SHOWN = 10
_STOPPED_BY_CTRL_C = 130


class Command(BaseCommand):
    requires_crawler_process = True

    def syntax(self) -> str:
        return "CUSTOMER [--offer TEXT --area PLACE | --query WORDS | --sites FILE] [options]"

    def short_desc(self) -> str:
        return "Find a customer's buyers: open or continue a search, and visit all its sites"

    def add_options(self, parser: ArgumentParser) -> None:
        super().add_options(parser)
        add_profile_options(parser)
        parser.add_argument("--query", help="words to search for, this time only")
        parser.add_argument("--sites", metavar="FILE", help="a file of sites, or some addresses")
        parser.add_argument(
            "--continue",
            dest="only_continue",
            action="store_true",
            help="visit the sites that are due, and open no search",
        )
        add_json_option(parser)

    def process_options(self, args: list[str], opts: Namespace) -> None:
        super().process_options(args, opts)
        self.settings.set("LOG_LEVEL", "WARNING", "project")  # the progress bar has the sites
        prepare_process(self.settings)

    def execute(self, words: list[str], opts: Namespace) -> None:
        from carragent_crawler.cli.run_loop import RunLoop
        from carragent_crawler.search.arguments import Arguments

        if len(words) != 1:
            raise self.misuse()
        given = {
            name: text for name in ("query", "sites") if (text := vars(opts)[name]) is not None
        }
        arguments, changes = Arguments.parse({"customer": words[0], **given}), typed_changes(opts)
        is_told = bool(given) or changes != ProfileChanges()
        if opts.only_continue and is_told:
            raise InputError("--continue goes with no query, sites or change of profile")
        self._say = warn if opts.json else print
        assert self.crawler_process
        loop = RunLoop(self.crawler_process, arguments.customer, self._say)
        with self.open_store(create=is_told) as store:
            arguments = self._read_profile(store, arguments, changes)
            opening = None
            if is_told or not (opts.only_continue or _has_work(store, arguments.customer)):
                opening = self._open(store, arguments)
            loop.run(store)
            self._show_end(store, arguments.customer, loop.sites, opening, as_json=opts.json)
        self.exitcode = _STOPPED_BY_CTRL_C if loop.was_stopped else 0

    def _read_profile(
        self, store: "Store", arguments: "Arguments", changes: ProfileChanges
    ) -> "Arguments":
        """Saves what was typed, and says how the profile is read if the search follows it."""
        is_one_off = bool(arguments.query or arguments.sites)
        for line in arguments.sites.report() if arguments.sites else ():
            warn(line)
        if is_one_off and changes == ProfileChanges():
            return arguments

        from carragent_crawler.operations.customers import get_profile, set_profile

        if changes != ProfileChanges():
            saved = set_profile(store, arguments.customer, changes)
            profile = saved.profile
            if saved.model_error:
                warn(f"The language model proposed nothing, because {saved.model_error}")
        else:
            profile = get_profile(store, arguments.customer)
        for line in reading_lines(profile.reading, searches=()):
            self._say(line)
        for line in doubts(profile.reading):
            warn(line)
        # A mistyped place would spend the day's search on the wrong ground.
        if changes.areas and not all(area.name for area in profile.reading.areas):
            raise InputError("no search was opened, since an area isn't understood")
        return replace(arguments, from_profile=not is_one_off)

    def _open(self, store: "Store", arguments: "Arguments") -> "Opening":
        from carragent_crawler.operations.searches import due_times, open_search
        from carragent_crawler.transport.trust import require_authorities

        require_authorities()
        try:
            opening = open_search(store, arguments, add_customer=True)
        except QuotaError as error:
            if not due_times(store, arguments.customer):
                raise
            advice = (
                f"To continue the open one: {command('find', arguments.customer, '--continue')}"
            )
            raise QuotaError(f"{error}. {advice}", error.allowed_at) from None
        passed = f" (passed over: {tally(opening.passed_over)})" if opening.passed_over else ""
        if search := opening.search:
            verb = "New" if opening.is_new else "Continuing the"
            sites = counted(search.sites, "site")
            self._say(f"{verb} search “{one_line(search.label, 80)}”: {sites}{passed}.")
        else:
            self._say(f"The search found no site to visit{passed}. No quota was spent.")
        return opening

    def _show_end(
        self,
        store: "Store",
        customer: str,
        sites: Mapping[str, int],
        opening: "Opening | None",
        *,
        as_json: bool,
    ) -> None:
        from carragent_crawler.cli.finding import Found, found_lines
        from carragent_crawler.lists.wording import Words
        from carragent_crawler.operations.prospects import list_prospects
        from carragent_crawler.operations.searches import due_times, get_search
        from carragent_crawler.records.selection import Selection

        opened = opening.search if opening else None
        search = get_search(store, customer, opened.id) if opened else None
        undecided = list_prospects(store, customer, Selection(frozenset({"new"})), limit=BEST_SHOWN)
        best, due = [listed.prospect for listed in undecided.items], due_times(store, customer)
        found = Found(customer, search, dict(sites), best, len(due), min(due, default=None))
        if as_json:
            print_json(found)
        else:
            # With no prospect, there may be no customer either.
            words = Words(store.customers.get(customer).language if best else "en")
            print(*found_lines(found, words), sep="\n")


def _has_work(store: "Store", customer: str) -> bool:
    """Whether a bare `find` has sites to visit now, or to wait for with no profile to follow."""
    from carragent_crawler.operations.searches import due_times

    due, profile = due_times(store, customer), store.customers.get(customer)
    can_search = profile.offer or profile.keywords or profile.queries or profile.added_buyers
    return bool(due) and (due[0] <= clock.now() or not can_search)
