"""Finding the site's pages, so that a check of them all covers a new page by itself."""

import html
import re
from collections import deque
from itertools import product
from urllib.parse import urlsplit

from django.urls import Resolver404, URLResolver, get_resolver, resolve, reverse


def routes(patterns=None, namespace="", outer_keys=()):
    """Yield the name of each route outside the admin, and the names of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        keys = [*outer_keys, *pattern.pattern.regex.groupindex]
        if not isinstance(pattern, URLResolver):
            yield f"{namespace}{pattern.name}", keys
        elif pattern.namespace != "admin":
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, inner, keys)


def find_pages(client, arguments, known):
    """Return an address for each kind of page that this client can open and `known` lacks.

    Every route is tried with the values that `arguments` lists for its arguments, and links are
    followed to the routes that this leaves out. A kind of page is a route with the templates that
    drew it. Those found are added to `known`.
    """
    to_try, tried, found = deque(), set(), []
    for name, keys in routes():
        for values in product(*(arguments.get(key, []) for key in keys)):
            to_try.append(reverse(name, kwargs=dict(zip(keys, values, strict=True))))
            tried.add(name)
    while to_try:
        response = client.get(address := to_try.popleft())
        is_html = response.status_code == 200 and response["Content-Type"].startswith("text/html")
        if not is_html or b"<html" not in response.getvalue()[:200]:
            continue
        kind = (_route_of(address), frozenset(template.name for template in response.templates))
        if kind not in known:
            known.add(kind)
            found.append(address)
        for link in map(html.unescape, re.findall(r'<a [^>]*href="(/[^"]*)"', response.text)):
            if (name := _route_of(link)) and name not in tried and not name.startswith("admin:"):
                tried.add(name)
                to_try.append(link)
    return found


def _route_of(address):
    try:
        return resolve(urlsplit(address).path).view_name
    except Resolver404:
        return None
