"""Django's WSGI handler, for requests that Django would fail on before any middleware runs."""

import re
from typing import Any

from django.core.handlers import wsgi
from django.http.multipartparser import MultiPartParserError

# As in x*=utf-8''a. No media type uses these, and Django raises on many a malformed one.
_EXTENDED_PARAMETER = re.compile(r";[^;,=*]*\*[^;,]*")


class Request(wsgi.WSGIRequest):
    def __init__(self, environ: dict[str, Any]) -> None:
        for header in ("CONTENT_TYPE", "HTTP_ACCEPT"):
            if header in environ:
                environ[header] = _EXTENDED_PARAMETER.sub("", environ[header])
        super().__init__(environ)

    def parse_file_upload(self, META: Any, post_data: Any) -> Any:
        try:
            return super().parse_file_upload(META, post_data)
        except TypeError as error:
            # The same kind of parameter, in the header of one of the body's parts.
            raise MultiPartParserError("A part has a malformed header.") from error


class WSGIHandler(wsgi.WSGIHandler):
    request_class = Request
