"""Push and webhooks through a real site's own workers."""

import json
import socket

from tests.support.match import add_people
from tests.support.receiver import Receiver, Subscription
from tests.support.site import Site, wait_until
from tests.support.visitor import Visitor

DEVICES = "/accounts/devices/"


def test_a_hung_mail_server_delays_no_other_channel_and_a_backup_keeps_the_key(tmp_path):
    with Receiver() as receiver, socket.create_server(("127.0.0.1", 0)) as silent:
        settings = {
            "EMAIL_URL": f"smtp://127.0.0.1:{silent.getsockname()[1]}",
            "NOTIFY_HOSTS": f"127.0.0.1:{receiver.port}",
        }
        with Site(tmp_path / "old", **settings).migrated() as site:
            tokens = add_people(site, "Ada", "Ben").values()
            ada, ben = (Visitor(site.port, token=token) for token in tokens)
            browser, phone = Visitor(site.port).sign_in("Ben"), Subscription(receiver)
            key = browser.get(DEVICES).json()["key"]
            assert browser.post(DEVICES, **phone.fields).status == 201
            hook = json.dumps({"url": f"{receiver.url}/hook", "kind": "json"})
            assert ben.request("PUT", "/api/v1/me/webhook", hook).status == 200

            # More invitations than mail has threads, each of which now waits for a greeting.
            for _ in range(4):
                ada.api("games", {"opponents": ["user:ben"]})
            wait_until(lambda: len(phone.posts()) == len(receiver.to("/hook")) == 4, seconds=50)
            assert all("Ada invites you" in title for title in phone.titles())
            site.manage("backup", tmp_path / "backup.zip")

    restored = Site(tmp_path / "new")
    restored.manage("restore", tmp_path / "backup.zip")
    code = "from games.notifications.push import keys; print(keys.public_key())"
    assert restored.shell(code).strip() == key
