"""What is kept of a page."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count
from urllib.parse import unquote

from scrapy.http import HtmlResponse
from w3lib.encoding import html_to_unicode

from carragent_crawler.common.folding import fold
from carragent_crawler.common.remembering import remembered
from carragent_crawler.extract.hints import lines_holding
from carragent_crawler.extract.html.cookie_notices import with_cookie_notices
from carragent_crawler.extract.html.lines import LinePosition, Link, Run
from carragent_crawler.extract.html.markup import Markup
from carragent_crawler.extract.html.notes import Notes
from carragent_crawler.extract.html.refresh import refresh_target
from carragent_crawler.extract.html.structured_data import StructuredData, read_structured_data
from carragent_crawler.extract.html.zones import Zone
from carragent_crawler.rules.urls import clean_url

# w3lib guesses an undeclared encoding as Firefox does, with the help of the domain's ending.
# Under .com, a short French page can pass for a Baltic one.
_WESTERN_SITE = "https://example.fr/"
_LONGEST_TRAP = 300  # characters
_LEAST_SHOWN_SHARE = 0.2


@dataclass(frozen=True)
class Page:
    """A page as a visitor sees it, with what it declares about itself."""

    url: str
    title: str = ""
    description: str = ""
    headings: Sequence[str] = ()
    lines: Sequence[str] = ()  # the text that a visitor sees
    positions: Sequence[LinePosition] = ()  # one for each line
    refresh_url: str | None = None  # where a quick meta refresh leads
    frame_url: str | None = None  # the page that a frameset of one frame wraps
    robots_tags: Sequence[tuple[str, str]] = ()  # "robots" or "carragentbot", and the content
    og_type: str = ""
    has_scripts: bool = False
    links: Sequence[Link] = ()
    base_url: str | None = None
    language: str = ""
    site_name: str = ""
    shared_title: str = ""  # the one for social networks
    main_heading: str = ""
    logo_text: str = ""
    structured_data: StructuredData = field(default_factory=StructuredData)
    has_message_box: bool = False
    has_cloaked_email: bool = False

    @cached_property
    def text(self) -> str:
        """The lines, joined so that one search covers them all."""
        return "\n".join(self.lines)

    @cached_property
    def _distinct_lines(self) -> frozenset[str]:
        return frozenset(self.lines)

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def folded_lines(self) -> list[str]:
        return self.folded.split("\n")

    @cached_property
    def outward_links(self) -> list[Link]:
        """The links that may lead to another site, a mailbox or a phone."""
        return [link for link in self.links if ":" in link.href or "//" in link.href]

    @cached_property
    def folded_links(self) -> str:
        """A line for each link, with its text and its address, so that one search covers them."""
        lines = [f"{text} {href}".replace("\n", "") for href, text, _ in self.links]
        decoded = [unquote(line).replace("\n", "") if "%" in line else line for line in lines]
        return fold("\n".join(decoded))

    def line(self, number: int) -> str:
        """Empty beyond the page's ends."""
        return self.lines[number] if 0 <= number < len(self.lines) else ""

    def position(self, number: int) -> LinePosition:
        """The zone of a line, and whether it is a heading."""
        return self.positions[number] if 0 <= number < len(self.positions) else LinePosition()

    def lines_in(self, *zones: Zone) -> list[str]:
        positions = self.positions or [LinePosition()] * len(self.lines)
        return [line for line, at in zip(self.lines, positions, strict=True) if at.zone in zones]

    def lines_holding(self, hints: Iterable[str], most: int) -> list[int]:
        """The numbers of the lines that hold a folded hint: the first ones and the last ones."""
        return _ends(lines_holding(self.folded, hints), most)

    def lines_matching(self, pattern: re.Pattern[str], most: int) -> list[int]:
        """The same, for a pattern over the lines as they are written."""
        return _ends(self._all_matching(pattern), most)

    @remembered
    def _all_matching(self, pattern: re.Pattern[str]) -> list[int]:
        matching = set(filter(pattern.search, self._distinct_lines))
        return list(compress(count(), map(matching.__contains__, self.lines))) if matching else []

    def place_of(self, link: Link) -> tuple[int, int]:
        """A link's line and column."""
        return link.line, max(0, self.line(link.line).find(link.text))


def _ends(numbers: list[int], most: int) -> list[int]:
    return numbers if len(numbers) <= most else numbers[: most // 2] + numbers[-most // 2 :]


def read_page(response: HtmlResponse) -> Page:
    """Parses once, and keeps a bounded amount of text whatever the page's size."""
    content_type = (response.headers.get("Content-Type") or b"").decode("latin-1")
    text, notes = _parse(html_to_unicode(content_type, response.body, url=_WESTERN_SITE)[1])
    base_url = clean_url(base, response.url) if (base := notes.first("base")) else None
    frame = notes.frames.only_source()
    return Page(
        url=response.url,
        title=notes.first("title"),
        description=notes.first("meta:description", "meta:og:description"),
        headings=notes.all("heading"),
        lines=text.lines,
        positions=with_cookie_notices(text.lines, text.positions),
        refresh_url=refresh_target(notes.first("meta:refresh"), response.url, base_url),
        frame_url=clean_url(frame, base_url or response.url) if frame else None,
        robots_tags=list(notes.robots_tags),
        og_type=notes.first("meta:og:type").lower(),
        has_scripts=notes.has_scripts,
        links=text.links,
        base_url=base_url,
        language=notes.first("language", "meta:content-language", "meta:og:locale"),
        site_name=notes.first("meta:og:site_name", "meta:application-name"),
        shared_title=notes.first("meta:og:title"),
        main_heading=notes.first("h1"),
        logo_text=notes.first("logo"),
        structured_data=read_structured_data(
            notes.json_ld, notes.microdata(), notes.all("itemtype")
        ),
        has_message_box=notes.has_message_box,
        has_cloaked_email=notes.has_cloaked_email,
    )


def _parse(html: str) -> tuple[Run, Notes]:
    """A page that hides nearly all its text is waiting for a script to show it."""
    markup = Markup(html)
    text = markup.lines.close()
    shown, hidden = sum(map(len, text.lines)), markup.hidden_size
    if hidden > _LONGEST_TRAP and shown < _LEAST_SHOWN_SHARE * (shown + hidden):
        markup = Markup(html, blocks_open=True)
        text = markup.lines.close()
    return text, markup.notes
