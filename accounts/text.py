"""Tidying what users type, so that it stays text wherever it is shown."""

import unicodedata

# Embeddings, overrides and isolates: left open, they reorder the text that follows them.
_DIRECTION_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e") | frozenset(
    "\u2066\u2067\u2068\u2069"
)


def plain_line(text: str) -> str:
    """Return the text on one line, with no control code and no direction mark."""
    kept = (
        " " if unicodedata.category(c) in ("Cc", "Cs") else c
        for c in text
        if c not in _DIRECTION_CONTROLS
    )
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def fold_name(name: str) -> str:
    """Return the form under which names that differ only in case or width are the same."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", plain_line(name)).casefold())
