import ssl
import subprocess
import sys
import threading
from socketserver import BaseRequestHandler, TCPServer

from tests.support.ports import free_port
from tests.support.servers import Redis, program
from tests.support.site import ROOT, Process, Site


def failing_parts(report):
    return [line[6:16].strip() for line in report.stdout.splitlines() if line.startswith("FAIL")]


def test_it_says_how_to_mend_servers_that_are_away_and_shows_no_password(tmp_path):
    nowhere = f"thurn:hunter2@127.0.0.1:{free_port()}"
    report = Site(
        tmp_path,
        DATABASE_URL=f"postgres://{nowhere}/site",
        REDIS_URL=f"redis://{nowhere}/0",
        EMAIL_URL=f"smtp://{nowhere}",
    ).run("doctor")
    assert report.returncode == 1
    assert failing_parts(report) == ["database", "broker", "mail", "settings"]
    for remedy in ("Start PostgreSQL", "Start Redis", "Start the mail server", "SITE_URL"):
        assert remedy in report.stdout
    assert "hunter2" not in report.stdout + report.stderr


def test_it_tells_an_untrusted_certificate_from_a_server_that_is_away(tmp_path):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out own.pem -subj /CN=elsewhere"
    command = [program("openssl"), *request.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "own.pem", tmp_path / "key.pem")
    with TCPServer(("127.0.0.1", 0), BaseRequestHandler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        place = f"127.0.0.1:{server.server_address[1]}"
        site = Site(tmp_path, REDIS_URL=f"rediss://{place}/0", EMAIL_URL=f"smtp+ssl://{place}")
        report = site.run("doctor").stdout
        server.shutdown()
    assert "ssl_ca_certs=FILE" in report
    assert "host name on its certificate" in report


def test_it_speaks_of_the_settings_as_the_host_wrote_them(tmp_path, mail_server):
    sender = "Club München <club@example.org>"
    chosen = {"DATABASE_URL": "sqlite:///other", "EMAIL_URL": mail_server.url, "EMAIL_FROM": sender}
    report = Site(tmp_path, **chosen).run("doctor").stdout
    assert "set DATABASE_URL" in report
    assert sender in report


def test_it_misses_an_embedded_site_that_is_not_running_and_writes_nothing(tmp_path):
    site = Site(tmp_path)
    assert failing_parts(site.run("doctor")) == ["database", "worker"]
    assert not site.data_dir.exists()


def test_a_plain_celery_worker_and_beat_are_all_that_a_site_with_redis_lacks(tmp_path):
    with Redis() as redis:
        site = Site(tmp_path, REDIS_URL=redis.url, SITE_URL="http://localhost:8000").migrated()
        report = site.run("doctor")
        assert failing_parts(report) == ["worker", "beat"]
        assert (
            "thurnsite celery worker --queues celery,clocks,ai,mail,push,webhooks,reviews"
            in report.stdout
        )

        celery = [sys.executable, "-m", "celery", "-A", "thurnsite"]
        worker, beat = (
            Process([*celery, name], tmp_path / f"{name}.log", env=site.env, cwd=ROOT).start()
            for name in ("worker", "beat")
        )
        try:
            worker.wait_for(lambda: site.run("doctor").returncode == 0, "doctor was content")
        finally:
            worker.kill()
            beat.kill()
    assert not list(ROOT.glob("celerybeat*"))


def test_a_separate_worker_or_beat_names_the_setting_that_it_lacks(tmp_path):
    unused = f"redis://127.0.0.1:{free_port()}/0"
    for name, settings, missing in [
        ("worker", {}, "REDIS_URL"),
        ("beat", {}, "REDIS_URL"),
        ("worker", {"REDIS_URL": unused}, "SITE_URL"),
    ]:
        done = Site(tmp_path, **settings).run("celery", name, timeout=120)
        assert done.returncode == 1
        assert done.stderr.startswith(f"{missing} is not set."), done.stderr
