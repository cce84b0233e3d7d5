"""The Public Suffix List, read offline and one top-level domain at a time.

Parsing all of it would take a twentieth of a run's CPU time.
"""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from publicsuffixlist import PSLFILE, PublicSuffixList
from yarl import URL


def domain_size(host: str, *, only_icann: bool = False) -> int:
    """How many labels the host's registrable domain has; 0 if the host is itself a suffix."""
    host = _decoded(host)
    domain = _suffixes(host.rpartition(".")[2], only_icann).privatesuffix(host)
    return domain.count(".") + 1 if domain else 0


def has_known_suffix(host: str) -> bool:
    return _decoded(host).rpartition(".")[2] in _rules()


def _decoded(host: str) -> str:
    """The list spells accented suffixes in Unicode."""
    if "xn--" not in host:
        return host
    try:
        return URL.build(host=host).host or host
    except ValueError:
        return host


@lru_cache(maxsize=512)
def _suffixes(top_level: str, only_icann: bool) -> PublicSuffixList:
    rules = [rule for rule, is_icann in _rules().get(top_level, []) if is_icann or not only_icann]
    return PublicSuffixList(rules, accept_encoded_idn=False)


@cache
def _rules() -> dict[str, list[tuple[str, bool]]]:
    """By top-level domain, each with whether it is in the ICANN section or the private one."""
    icann, _, private = Path(PSLFILE).read_text("utf-8").partition("// ===END ICANN DOMAINS===")
    rules = defaultdict(list)
    for section in (icann, private):
        for line in section.splitlines():
            if line and line[0] != "/":
                rules[line.rpartition(".")[2]].append((line, section is icann))
    return dict(rules)
