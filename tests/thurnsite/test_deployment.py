"""The files that hosts copy. nginx itself runs in tests/services/test_reverse_proxy.py."""

import re

import pytest

from tests.support.site import ROOT


@pytest.mark.parametrize("unit", sorted(ROOT.glob("deploy/*.service")), ids=lambda unit: unit.name)
def test_a_unit_has_a_home_folder_in_which_libpq_may_look_for_certificates(unit):
    lines = unit.read_text().splitlines()
    assert {"StateDirectory=thurnsite", "Environment=HOME=/var/lib/thurnsite"} <= set(lines)
    assert "ProtectHome=yes" not in lines


def test_nginx_listens_on_ipv6_wherever_it_listens_on_ipv4():
    text = (ROOT / "deploy/nginx.conf").read_text()
    assert re.findall(r"listen (\d.*);", text) == re.findall(r"listen \[::\]:(.*);", text) != []
