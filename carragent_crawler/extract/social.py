"""A business's own profiles on social networks. They are recorded, never opened."""

import re
from collections.abc import Sequence

from carragent_crawler.extract.ownership import Reading
from carragent_crawler.urls import clean_url

_PROFILE = re.compile(
    r"(?i)(?:https?:)?//(?:[a-z-]{1,5}\.)?"
    r"(?P<network>facebook|instagram|linkedin|twitter|x|youtube|tiktok|pinterest)\.(?:com|ca|fr)/"
    r"(?P<handle>profile\.php\?id=\d{1,20}|(?:(?:company|in|channel|c|user)/|(?:pages|people)/"
    r"[^/?#]{1,100}/|p/(?=[^/?#]{1,100}-\d{9}))?[\w@%.-]{2,100})/?(?:[?#&]|$)"
)
# Share buttons, and the links that a site builder ships in its templates.
_NOT_THEIRS = re.compile(
    r"(?i)(?:\w+/)?@?(?:share\w*|intent|watch|playlist|embed|home|login|search|hashtag|pin|tr"
    r"|.*\.php|wix\w*|shopify|squarespace|wordpress\w*|weebly|godaddy|webflow\w*|envato|.*themes?"
    r"|facebook|instagram|twitter|your\w*|username|privacy|polic\w+|legal|help)"
)


def read_social_urls(readings: Sequence[Reading]) -> list[str]:
    """The first profile on each network."""
    profiles: dict[str, str] = {}
    for reading in readings:
        page = reading.page
        declared = [(href, "", len(page.lines)) for href in page.card.profiles]
        for href, text, number in [*declared, *page.links]:
            match = _PROFILE.match(href)
            if not match or _NOT_THEIRS.fullmatch(match["handle"]):
                continue
            network = match["network"].lower().replace("twitter", "x")
            if network in profiles:
                continue
            column = "".join(page.lines[number : number + 1]).find(text)
            url = clean_url(href[: match.end("handle")], page.url)
            if url and not (text and reading.is_others(number, max(column, 0))):
                profiles[network] = url
    return list(profiles.values())
