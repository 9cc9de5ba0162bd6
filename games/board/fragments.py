"""Small pieces of HTML that are rendered once and then remembered.

Most of a table is the same after a move as before it, and the template engine is the dearest part
of answering one.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, cast

from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")

NAME = "\0"
"""Stands for a player's name in a sentence, until `with_name` puts it in."""

_language: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def in_one_language() -> Iterator[None]:
    """Ask for the language once: that takes longer than finding a remembered fragment."""
    token = _language.set(get_language())
    try:
        yield
    finally:
        _language.reset(token)


def fragment(
    template: str, keep: int = 512
) -> Callable[[Callable[P, Mapping[str, Any]]], Callable[P, SafeString]]:
    """Turn a function that returns a template's context into one that returns the HTML.

    The context must follow from the arguments and the language alone.
    """

    def decorate(context: Callable[..., Mapping[str, Any]]) -> Callable[P, SafeString]:
        @lru_cache(keep)
        def remembered(language: str, /, *args: Hashable, **kwargs: Hashable) -> SafeString:
            return SafeString(render_to_string(template, context(*args, **kwargs)).strip())

        @wraps(context)
        def render(*args: Hashable, **kwargs: Hashable) -> SafeString:
            return remembered(_language.get() or get_language(), *args, **kwargs)

        return cast(Callable[P, SafeString], render)

    return decorate


def joined(pieces: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(pieces))


def filled(frame: SafeString, *pieces: SafeString) -> SafeString:
    """Put pieces where a remembered frame has ``<slot>``, so that each is remembered by itself."""
    between = frame.split("<slot>")
    return SafeString("".join(map("".join, zip(between, [*pieces, ""], strict=True))))


def with_name(sentence: str, name: str) -> SafeString:
    """Put a name where the sentence has `NAME`, isolated so that its script turns nothing round."""
    return SafeString(escape(sentence).replace(NAME, format_html("<bdi>{}</bdi>", name)))
