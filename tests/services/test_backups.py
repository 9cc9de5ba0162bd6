import json
import stat
import zipfile

import psycopg

from tests.support.match import Match, add_people
from tests.support.site import Site
from tests.support.visitor import Visitor


def everything_in(site):
    rows = json.loads(site.manage("dumpdata", "--all", "--skip-checks"))
    return sorted(rows, key=lambda row: (row["model"], str(row["pk"])))


def refusal(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


def test_a_backup_taken_during_play_restores_to_a_site_that_plays_on(tmp_path):
    file, old, new = tmp_path / "site.zip", Site(tmp_path / "old"), Site(tmp_path / "new")
    with old.migrated():
        (old.data_dir / "settings.env").write_text("SIGNUP=closed\n")
        tokens = add_people(old, "Ada", "Ben")
        ada, match = Visitor(old.port).sign_in("Ada"), Match([old.port], tokens, "easy")
        match.play()
        known_version = match.game["version"]
        backup = old.process("backup", file).start()
        while backup.popen.poll() is None and match.game["view"]["round"] < 10:
            match.play()
        assert backup.popen.wait() == 0, backup.output
        assert "already running" in refusal(old, "restore", file, "--force")
        assert "exists already" in refusal(old, "backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    new.manage("restore", file)
    assert stat.S_IMODE((new.data_dir / "thurnsite.sqlite3").stat().st_mode) == 0o600
    assert "Games replayed: 1." in new.manage("verify")
    assert (new.data_dir / "settings.env").read_text() == "SIGNUP=closed\n"
    with new:
        ada.port, match.ports = new.port, [new.port]
        assert ada.get("/games/").status == 200
        match.game = match.client(0).api(match.path).json()
        assert match.game["version"] >= known_version
        match.play()


def test_restore_replaces_data_only_when_asked_and_keeps_what_was_there(tmp_path):
    site = Site(tmp_path).migrated()
    add_people(site, "Ada")
    file = site.manage("backup").strip()
    add_people(site, "Ben")
    names = "print(*User.objects.order_by('pk'))"

    def people():
        return site.shell(f"from accounts.models import User; {names}").split()

    assert "--force" in refusal(site, "restore", file)
    cut = tmp_path / "cut.zip"
    cut.write_bytes((tmp_path / file).read_bytes()[:-500])
    assert "damaged" in refusal(site, "restore", cut, "--force")
    with zipfile.ZipFile(cut, "w") as archive:
        archive.writestr("thurnsite.sqlite3", "not a database" * 100)
    assert "damaged" in refusal(site, "restore", cut, "--force")
    assert people() == ["Ada", "Ben"]

    site.manage("restore", file, "--force")
    assert people() == ["Ada"]

    (site.data_dir / "thurnsite.sqlite3").write_bytes(b"ruined" * 1000)
    (kept,) = (site.data_dir / "backups").glob("before-restore-*.zip")
    assert "--force" in refusal(site, "restore", kept)
    assert "damaged" in site.manage("restore", kept, "--force")
    assert people() == ["Ada", "Ben"]


def test_a_site_moves_from_sqlite_to_postgresql_and_back_with_every_row(tmp_path, postgres):
    """These are the steps of docs/hosting.md."""
    site = Site(tmp_path).migrated()
    with site:
        tokens = add_people(site, "Ada", "Ben")
        ada, match = Visitor(site.port).sign_in("Ada"), Match([site.port], tokens, "easy")
        ended = Match([site.port], tokens)
        ended.play()
        ended.check_record()
        match.play(2)
        ada.post(f"/games/{match.game['id']}/chat/say/", text="慕尼黑 100% 'ours'")
    before = everything_in(site)
    assert "慕尼黑" in json.dumps(before, ensure_ascii=False)

    site.manage("backup", "move.zip")
    (site.data_dir / "settings.env").write_text(f"DATABASE_URL={postgres.new_database()}\n")
    site.manage("restore", "move.zip")
    assert "Games replayed: 2." in site.manage("verify")
    assert everything_in(site) == before

    site.manage("backup", "back.zip")
    back = Site(tmp_path / "back")
    back.manage("restore", tmp_path / "back.zip")
    assert everything_in(back) == before
    assert not (back.data_dir / "settings.env").exists()

    assert "--force" in refusal(site, "restore", "back.zip")
    site.manage("restore", "back.zip", "--force")
    (site.data_dir / "thurnsite.sqlite3").unlink()
    with site:
        assert ada.get("/games/").status == 200
        add_people(site, "Cleo")
        match.play(2)
        match.check_record()


def test_the_way_back_from_a_newer_release_on_postgresql_is_an_empty_database(tmp_path, postgres):
    site = Site(tmp_path, DATABASE_URL=postgres.new_database())
    site.manage("migrate")
    site.manage("backup", "before.zip")
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '9999_future', now())"
        )
    assert "an empty database" in refusal(site, "restore", "before.zip", "--force")
    site.env["DATABASE_URL"] = postgres.new_database()
    site.manage("restore", "before.zip")
    site.manage("verify")


def test_a_new_folder_takes_backup_after_backup_and_a_bad_place_gets_one_line(tmp_path):
    site = Site(tmp_path).migrated()
    for _ in range(2):
        site.manage("backup", "nightly/")
    assert len(list(tmp_path.glob("nightly/thurnsite-*.zip"))) == 2
    # Even looking at this one fails, as in a folder that the site's user may not enter.
    assert "cannot be written" in refusal(site, "backup", "x" * 300)


def test_a_backup_whose_directory_hides_the_key_is_refused(tmp_path):
    old, new = Site(tmp_path / "old"), Site(tmp_path / "new")
    old.manage("adduser", "Ada", "ada@example.org")
    old.manage("backup", file := tmp_path / "site.zip")
    whole = file.read_bytes()
    keys_name, comment_length = whole.rindex(b"secret-key"), whole.rindex(b"thurnsite.sqlite3") - 14
    for at in (keys_name, comment_length):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 64]) + whole[at + 1 :])
        assert "damaged" in refusal(new, "restore", file)


def test_settings_that_this_release_does_not_know_are_restored_but_not_used(tmp_path):
    old, new = Site(tmp_path / "old"), Site(tmp_path / "new")
    old.migrated().manage("backup", file := tmp_path / "site.zip")
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("settings.env", "LATER_SETTING=1\n")
    assert "settings.env.restored" in new.manage("restore", file)
    new.manage("verify")
