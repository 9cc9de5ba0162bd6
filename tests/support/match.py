"""A game played through a real server's API, whatever is done to that server meanwhile."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from games import ai
from games.rules import read_record, read_view
from tests.support.people import PASSWORD
from tests.support.site import PATIENCE, wait_until
from tests.support.visitor import UNANSWERED, Visitor

_ADD_PEOPLE = """
from accounts.models import ApiToken
from tests.support.people import make_user, update
for name in {names}:
    update(user := make_user(name, password=None), password={password!r})
    print(ApiToken.issue(user, "test"))
"""


@cache
def _hashed_password():
    """A real site's hash is slow by design, so all its people share one."""
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())


def add_people(site, *names):
    """Return their API tokens, by name."""
    tokens = site.shell(_ADD_PEOPLE.format(names=names, password=_hashed_password())).split()
    return dict(zip(names, tokens, strict=True))


class Match:
    """The people sit in the order of their tokens, before any AIs. Requests take turns by port."""

    def __init__(self, ports, tokens, *ais):
        self.ports, self._requests, self._tokens = ports, count(), list(tokens.values())
        opponents = [f"user:{name}" for name in list(tokens)[1:]] + [f"ai:{a}" for a in ais]
        self.game = self.client(0).api("games", {"opponents": opponents, "order": "listed"}).json()
        self.path = f"games/{self.game['id']}"
        for seat in range(1, len(tokens)):
            self.game = self.client(seat).api(f"{self.path}/join", {}).json()
        self._first_version = self.game["version"]
        self.sent, self.acknowledged = {}, []
        self._sending = threading.Event()

    def client(self, seat):
        port = self.ports[next(self._requests) % len(self.ports)]
        return Visitor(port, token=self._tokens[seat])

    def play(self, rounds=1):
        goal = self.game["view"]["round"] + rounds
        self._play_until(lambda view: view["round"] >= goal, f"round {goal}")

    def play_until_an_ai_must_move(self):
        self._play_until(lambda view: view["to_move"] == len(self._tokens), "an AI's turn")

    def play_to_the_end(self):
        while self.game["status"] == "running":
            self.play()

    def play_through(self, fault, rounds=2):
        """Call `fault` while a move is on its way, and go on until the rounds are played."""
        with ThreadPoolExecutor(1) as thread:
            self._sending.clear()
            playing = thread.submit(self.play, rounds)
            assert self._sending.wait(PATIENCE), playing.exception()
            time.sleep(0.005)  # For the move to reach the server.
            fault()
            playing.result()

    def next_move(self):
        """Return the seat to move and its request, or None if it is nobody's here."""
        self.game = self._read(0) or self.game
        seat = self.game["view"]["to_move"]
        if seat is None or seat >= len(self._tokens) or not (game := self._read(seat)):
            return None
        if not game["view"]["legal"]:
            return None
        action = ai.choose(read_view(game["view"]), ai.Level.EASY)
        return seat, {"version": game["version"], "action": str(action)}

    def send(self, seat, move):
        self.sent[move["version"]] = move["action"]
        self._sending.set()
        answer = self.client(seat).api(f"{self.path}/actions", move)
        if answer.status == 200:
            self.acknowledged.append(move["version"])
            self.game = answer.json()
        return answer

    def send_copies(self, copies):
        """Send one move many times at once, and return the statuses in order."""
        seat, move = self.next_move()
        barrier = threading.Barrier(copies)

        def send(_):
            barrier.wait()
            return self.send(seat, move).status

        with ThreadPoolExecutor(copies) as threads:
            return sorted(threads.map(send, range(copies)))

    def check_record(self):
        """End the game, and see that it holds every acknowledged move once and none unsent."""
        for seat in range(len(self._tokens)):
            self.client(seat).api(f"{self.path}/resign", {})
        record = read_record(self.client(0).api(f"{self.path}/record").body)
        stored = {
            version: str(step.event.action)
            for version, step in enumerate(record.steps(), start=self._first_version)
            if step.event.seat < len(self._tokens)
        }
        assert self.acknowledged
        assert len(set(self.acknowledged)) == len(self.acknowledged)
        assert set(self.acknowledged) <= set(stored)
        # A stand-in may have moved between one resignation and the next.
        last = max(self.acknowledged)
        assert all(self.sent.get(at) == action for at, action in stored.items() if at <= last)

    def _play_until(self, reached, what):
        def is_there():
            return self.game["status"] != "running" or reached(self.game["view"])

        def advance():
            try:
                while not is_there() and (move := self.next_move()) and not is_there():
                    status = self.send(*move).status
                    assert status in (200, 409, 503), status
                    if status != 200:
                        break
            except UNANSWERED:
                return False
            return is_there()

        wait_until(advance, what, longest_pause=0.5)

    def _read(self, seat):
        answer = self.client(seat).api(self.path)
        assert answer.status in (200, 503), answer.text
        return answer.json() if answer.status == 200 else None
