"""The published numbers and names, each once. No setting or argument changes them."""

from datetime import timedelta
from typing import Final

BOT_NAME: Final = "CarragentBot"
BOT_URL: Final = "https://carragent.com/bot"
USER_AGENT: Final = f"{BOT_NAME}/1.0 (+{BOT_URL})"

PAGES_PER_VISIT: Final = 3
REQUESTS_PER_VISIT: Final = 4
SITES_PER_RUN: Final = 9
SITES_PER_SEARCH: Final = 36

PAGE_SECONDS: Final = 20
PAGE_BYTES: Final = 5 * 1024 * 1024
ROBOTS_SECONDS: Final = 10
ROBOTS_BYTES: Final = 512 * 1024
ROBOTS_REDIRECTS: Final = 5
LONGEST_CRAWL_DELAY_SECONDS: Final = 30

QUOTA_PERIODS: Final = {"manual": timedelta(hours=24), "scheduled": timedelta(days=7)}
REVISIT_AFTER: Final = timedelta(days=35)
ATTEMPTS: Final = 3
RETRY_DELAYS: Final = (timedelta(hours=1), timedelta(hours=6))
SEARCH_LIFETIME: Final = timedelta(days=14)
CACHE_LIFETIME: Final = timedelta(days=90)

# A site that closes its root to one of these crawlers, by name, is not read.
AI_CRAWLERS: Final = (
    "GPTBot",
    "ChatGPT-User",
    "OAI-SearchBot",
    "ClaudeBot",
    "Claude-Web",
    "Claude-User",
    "Claude-SearchBot",
    "anthropic-ai",
    "CCBot",
    "Google-Extended",
    "Applebot-Extended",
    "meta-externalagent",
    "meta-externalfetcher",
    "PerplexityBot",
    "Perplexity-User",
    "cohere-ai",
    "cohere-training-data-crawler",
    "AI2Bot",
    "Ai2Bot-Dolma",
    "DeepSeekBot",
    "PanguBot",
    "ChatGLM-Spider",
    "MistralAI-User",
    "MistralAI-Training",
    "DuckAssistBot",
    "Webzio-Extended",
    "Bytespider",
    "Amazonbot",
)
