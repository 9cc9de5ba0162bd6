"""Debian's Firefox, driven through the standard WebDriver BiDi protocol.

Playwright needs its own build of Firefox, and Debian has no geckodriver for Selenium.
"""

import json
from contextlib import contextmanager, suppress

from websockets.sync.client import connect

from tests.support.browser import PATIENCE_MS
from tests.support.ports import free_port
from tests.support.site import Process, wait_until

QUIET = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@contextmanager
def firefox_tab(program, folder, viewport):
    """Start Firefox with a new profile in this folder, and yield its one tab."""
    lines = [
        f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in QUIET.items()
    ]
    (folder / "user.js").write_text("\n".join(lines))
    port = free_port()
    command = [program, "--headless", "--profile", folder, "--remote-debugging-port", port]
    process = Process(command, folder / "firefox.log")

    def connection():
        with suppress(ConnectionRefusedError):
            return connect(
                f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, open_timeout=60
            )

    process.start()
    try:
        with process.wait_for(connection, "it listened") as socket:
            yield Tab(socket, viewport)
    finally:
        process.kill()


class Tab:
    def __init__(self, socket, viewport):
        self._socket, self._sent = socket, 0
        self.errors = []
        """What the pages have logged as errors, uncaught exceptions included."""
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport=viewport)

    def send(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_MS / 1000)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def set_cookie(self, domain, name, value):
        cookie = {"domain": domain, "name": name, "value": {"type": "string", "value": value}}
        self.send("storage.setCookie", cookie=cookie)

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        return json.loads(self._run(f"JSON.stringify({expression})")["value"])

    def wait_for(self, selector):
        shows = f"Boolean(document.querySelector({json.dumps(selector)})?.checkVisibility())"
        wait_until(lambda: self.evaluate(shows), selector)

    def click(self, selector):
        """Press the mouse's button over the middle of an element."""
        element = self._run(f"document.querySelector({json.dumps(selector)})")
        middle = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": middle},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.context, actions=[mouse])

    def _run(self, expression):
        target = {"context": self.context}
        answer = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return answer["result"]
