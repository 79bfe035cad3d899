"""Remembers what was worked out from a text. A program says the same few things in every run."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cache_when_short(entries: int, max_length: int) -> Callable[[F], F]:
    """Like `lru_cache`, but only where the first argument is short, so that a program cannot fill the memory."""

    def decorate(function: F) -> F:
        cached = lru_cache(entries)(function)

        @wraps(function)
        def call(text: str | bytes, *others: Any, **options: Any) -> Any:
            return (cached if len(text) <= max_length else function)(text, *others, **options)

        return cast(F, call)

    return decorate
