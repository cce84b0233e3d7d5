"""A cache that lasts as long as the object that it is about."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Rule = TypeVar("Rule", bound=Callable[..., Any])


def remembered(rule: Rule) -> Rule:
    """Keeps a function's results on its first argument, such as a page, as `cached_property` would.

    The other arguments are positional and hashable. Callers share a result, so none may change it.
    """

    @wraps(rule)
    def once(subject: object, *args: object) -> object:
        results, key = vars(subject).setdefault("_remembered", {}), (once, *args)
        if key not in results:
            results[key] = rule(subject, *args)
        return results[key]

    return cast(Rule, once)
