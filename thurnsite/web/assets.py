"""Static files, compressed and cached for ever, with no build step.

Their addresses begin with a digest of them all, so after an upgrade no browser keeps an old one,
even one that another file names by a relative address.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import quote

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse

_ADDRESS = re.compile(r"/static(?:-([0-9a-f]+))?/(.+)")
# Python's own table: the system's can call a script plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("application/manifest+json", ".webmanifest")
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("image/webp", ".webp")


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"/static-{_digest()}/{quote(name or '', safe='/#')}"


def serve_assets(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        match = _ADDRESS.fullmatch(request.path_info)
        if match and match[2] in _files() and request.method in ("GET", "HEAD"):
            return _respond(request, name=match[2], is_current=match[1] == _digest())
        return get_response(request)

    return middleware


def _respond(request: HttpRequest, name: str, is_current: bool) -> HttpResponse:
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    if kind.startswith("text/") or kind.endswith("javascript"):
        kind += "; charset=utf-8"
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if is_current else "no-cache",
        "Vary": "Accept-Encoding",
    }
    content = _compressed(name)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    headers["Content-Length"] = str(len(content))
    return HttpResponse(content, content_type=kind, headers=headers)


@cache
def _files() -> dict[str, Path]:
    files: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            files.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return files


@cache
def _digest() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_files().items()):
        digest.update(name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name].read_bytes(), mtime=0)
