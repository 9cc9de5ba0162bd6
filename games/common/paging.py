"""Paging that never counts its list, so that a page costs the same however long the list is."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

Item = TypeVar("Item", bound=Model)

PAGE_SIZE = 20


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    number: int
    has_next: bool


def page_of(request: HttpRequest, items: QuerySet[Item], size: int = PAGE_SIZE) -> Page[Item]:
    """Return the page that ``?page=`` names, or else the first."""
    number = whole_number(request.GET.get("page", "")) or 1
    start = (number - 1) * size
    found = list(items[start : start + size + 1])
    return Page(found[:size], number, has_next=len(found) > size)


def whole_number(text: str) -> int | None:
    """Read a number from a request, unless it is none, or too long for a database."""
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 15 else None
