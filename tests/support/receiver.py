"""A server on loopback that stands for a push service or a chat app, and a browser's keys."""

import base64
import json
import os
import socket
import threading
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games.notifications.push import devices
from tests.support.ports import free_port


@dataclass
class Post:
    target: str
    headers: Message
    body: bytes
    status: int
    at: datetime

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    def __init__(self):
        self.port, self.posts, self._server = free_port(), [], None
        self.url = f"http://127.0.0.1:{self.port}"
        self.answer(200)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def answer(self, status, headers=None, body=b"ok", raw=None):
        """Answer so from now on. `raw` yields the bytes of an answer that breaks the rules."""
        self.status, self.headers, self.body, self.raw = status, headers or {}, body, raw

    def start(self):
        if self._server is None:
            self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
            self._server.receiver = self
            threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        if server := self._server:
            self._server = None
            server.shutdown()
            server.server_close()

    @property
    def delivered(self):
        return [post for post in self.posts if 200 <= post.status < 300]

    def to(self, path):
        return [post for post in self.delivered if post.target.partition("?")[0] == path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        receiver.posts.append(
            Post(self.path, self.headers, body, receiver.status, datetime.now(UTC))
        )
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            if receiver.raw:
                for piece in receiver.raw():
                    self.wfile.write(piece)
                return
            self.send_response(receiver.status)
            for name, value in {"Content-Length": len(receiver.body), **receiver.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(receiver.body)

    do_GET = do_POST

    def log_message(self, *_):
        pass


def to_base64(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_base64(text):
    return base64.urlsafe_b64decode(text + "==")


class Subscription:
    """A browser's side of Web Push. It decrypts by RFC 8291, with nothing of the site's library."""

    def __init__(self, receiver, key=None, auth=None):
        self._receiver, self._path = receiver, f"/push/{uuid.uuid4().hex}"
        self._key = key or ec.generate_private_key(ec.SECP256R1())
        self._auth = auth or os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.fields = {
            "endpoint": receiver.url + self._path,
            "p256dh": to_base64(self._point),
            "auth": to_base64(self._auth),
        }

    def of(self, user):
        self.device = devices.subscribe(user, *self.fields.values(), "Firefox on Android")
        return self

    def posts(self):
        return self._receiver.to(self._path)

    def pushes(self):
        return [json.loads(self.decrypt(post.body)) for post in self.posts()]

    def titles(self):
        return [push["title"] for push in self.pushes()]

    def decrypt(self, body):
        salt, sender_point, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender_point)
        info = b"WebPush: info\0" + self._point + sender_point
        secret = HKDF(SHA256(), 32, self._auth, info).derive(self._key.exchange(ec.ECDH(), sender))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]
