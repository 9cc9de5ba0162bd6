"""The site's key for Web Push, by which a push service knows the sender (VAPID, RFC 8292)."""

import time
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid02

from games.models import PushKey

_HOUR = 3600


def public_key() -> str:
    """Return what a browser subscribes with."""
    key = Vapid02.from_pem(_private_pem().encode()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(endpoint: str) -> str:
    """Return the Authorization header for a push to this address."""
    url = urlsplit(endpoint)
    service = f"{url.scheme}://{url.netloc}"
    return _signed(_private_pem(), service, _contact(), int(time.time()) // _HOUR)


@lru_cache(maxsize=64)
def _signed(private_pem: str, service: str, contact: str, hour: int) -> str:
    """Apple asks for a new token at most once an hour, and no service takes one for over a day."""
    signer = Vapid02.from_pem(private_pem.encode())
    # Its own check of the contact refuses some host names that a site on one network may have.
    signer.conf["no-strict"] = True
    claims = {"aud": service, "sub": contact, "exp": (hour + 12) * _HOUR}
    return str(signer.sign(claims)["Authorization"])


def _contact() -> str:
    if settings.SITE_URL.startswith("https:"):
        return str(settings.SITE_URL)
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


def _private_pem() -> str:
    """Return the key, and make it if there is none. Of processes that race, the first wins."""
    key = PushKey.objects.filter(pk=1).first()
    if key is None:
        signer = Vapid02()
        signer.generate_keys()
        made = {"private_pem": signer.private_pem().decode()}
        key, _new = PushKey.objects.get_or_create(pk=1, defaults=made)
    return key.private_pem
