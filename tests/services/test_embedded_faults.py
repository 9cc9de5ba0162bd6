"""The embedded site, on SQLite, mistreated during play."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.support.match import Match, add_people
from tests.support.site import Site, wait_until
from tests.support.visitor import Visitor


def test_killing_the_server_loses_no_move_and_the_game_goes_on(site):
    match = Match([site.port], add_people(site, "Ada", "Ben"), "normal")
    match.play()
    children = psutil.Process(site.server.popen.pid).children()

    def kill():
        # Only the server, as the kernel would.
        site.server.popen.kill()
        site.server.popen.wait()
        site.start()

    for _ in range(2):
        match.play_through(kill)
    match.play_until_an_ai_must_move()
    kill()
    match.play()

    match.check_record()
    assert "Games replayed: 1." in site.manage("verify")
    assert children
    wait_until(lambda: not any(map(is_alive, children)), "the first server's children to end")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_waiting_mail_goes_out_after_a_kill(tmp_path, mail_server):
    mail_server.stop()
    with Site(tmp_path, EMAIL_URL=mail_server.url, TURN_MAIL_DELAY=1).migrated() as site:
        Match([site.port], add_people(site, "Ada", "Ben")).play()
        site.server.kill()
        mail_server.start()
        site.start()
        wait_until(lambda: mail_server.to("ada@example.org"), "Ada's mail")


def test_a_write_that_fails_as_on_a_full_disk_is_told_and_changes_nothing(site):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("only Linux can limit the files of a running process")
    match = Match([site.port], add_people(site, "Ada"), "easy")
    match.play()
    ada, page = Visitor(site.port).sign_in("Ada"), f"/games/{match.game['id']}/"
    assert ada.get(page).status == 200
    server = psutil.Process(site.server.popen.pid)
    roomy = server.rlimit(psutil.RLIMIT_FSIZE)

    server.rlimit(psutil.RLIMIT_FSIZE, (0, roomy[1]))
    seat, move = match.next_move()
    by_api = match.send(seat, move)
    by_page = ada.post(f"{page}move/", {"HX-Request": "true"}, **move)
    assert (by_api.status, by_page.status) == (503, 503)
    assert "cannot save" in by_api.json()["detail"]
    assert "cannot save" in by_page.text
    assert match.next_move() == (seat, move)
    assert ada.get(page).status == 200

    server.rlimit(psutil.RLIMIT_FSIZE, roomy)
    # Once more, while the AI is held in the middle of its thinking.
    (thinker,) = server.children()
    thinker.suspend()
    match.play_until_an_ai_must_move()
    version, answers = match.game["version"], thinker.io_counters().write_count
    wait_until(lambda: is_thinking(site), "the AI's turn to begin")
    server.rlimit(psutil.RLIMIT_FSIZE, (0, roomy[1]))
    thinker.resume()
    wait_until(lambda: thinker.io_counters().write_count > answers, "the AI's answer")
    assert match.client(0).api("games", {"opponents": ["open"]}).status == 503
    assert match.client(0).api(match.path).json()["version"] == version
    server.rlimit(psutil.RLIMIT_FSIZE, roomy)
    match.play(2)
    match.check_record()
    assert "Games replayed: 1." in site.manage("verify")


def is_thinking(site):
    with closing(sqlite3.connect(site.data_dir / "thurnsite.sqlite3")) as database:
        leased = "SELECT 1 FROM games_duework WHERE kind = 'ai-turn' AND leased_until IS NOT NULL"
        return database.execute(leased).fetchall()


def test_twenty_copies_of_a_move_apply_once(site):
    match = Match([site.port], add_people(site, "Ada", "Ben"))
    for _ in range(5):
        assert match.send_copies(20) == [200] + [409] * 19
    match.check_record()
