import socket
from types import SimpleNamespace

import psutil

from thurnsite.serving import address


def test_on_every_interface_the_site_is_named_by_its_address_on_the_network(
    settings, monkeypatch, tmp_path
):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "192.0.2.1",
        "eth0": "192.0.2.2",
        "wlan0": "192.0.2.3",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=number)]
        for name, number in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    settings.DATA_DIR = tmp_path

    address.name_the_site("0.0.0.0", "0.0.0.0", 8080)
    assert settings.SITE_URL == "http://192.0.2.3:8080"
    assert settings.DEFAULT_FROM_EMAIL == "thurnsite@192.0.2.3"
    assert {"192.0.2.3", "192.0.2.1", "localhost"} <= set(settings.ALLOWED_HOSTS)
