import struct

from django.test import Client


def test_the_manifest_has_what_browsers_need_to_install_the_site(db):
    client = Client()
    assert '<link rel="manifest" href="/manifest.webmanifest">' in client.get("/rules/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", client.get(icon["src"]).content[16:24])
        assert icon["sizes"] == f"{width}x{height}"


def test_the_service_worker_is_the_same_for_everybody(client_of, ada):
    address = "/service-worker.js?language=de"
    source = Client().get(address).text
    assert source == client_of(ada).get(address).text
    assert 'lang=\\"de\\"' in source
