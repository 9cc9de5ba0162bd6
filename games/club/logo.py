"""Making the header's small logo from whatever picture an admin has."""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LARGEST_FILE = 1024 * 1024
MOST_PIXELS = 25_000_000
# Enough for the landing page on a screen with two pixels to the point.
SIZE = (640, 256)


def as_png(file: IO[bytes]) -> bytes:
    """Draw the picture afresh, so that nothing else in its file is ever served.

    Raises `ValidationError` if it is too large, or no picture.
    """
    # Imported here, so that a site's processes do not carry it for the one time that it is used.
    from PIL import Image, ImageOps

    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise ValidationError(_("That file is too large. The limit is 1 MB."))
    too_many_pixels = ValidationError(_("That picture has more than 25 million pixels."))
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as original:
            if original.width * original.height > MOST_PIXELS:
                raise too_many_pixels
            picture = ImageOps.exif_transpose(original).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(_("Save the logo as a PNG, JPEG, WebP or GIF picture.")) from None
    picture.thumbnail(SIZE)
    picture.info.clear()
    picture.save(png := BytesIO(), "PNG")
    return png.getvalue()
