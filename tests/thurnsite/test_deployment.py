"""The files that hosts copy. nginx itself runs in tests/services/test_reverse_proxy.py."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.ports import free_port
from tests.support.site import ROOT
from thurnsite.config.choices import READERS


@pytest.mark.parametrize("unit", sorted(ROOT.glob("deploy/*.service")), ids=lambda unit: unit.name)
def test_a_unit_has_a_home_folder_in_which_libpq_may_look_for_certificates(unit):
    lines = unit.read_text().splitlines()
    assert {"StateDirectory=thurnsite", "Environment=HOME=/var/lib/thurnsite"} <= set(lines)
    assert "ProtectHome=yes" not in lines


def test_nginx_listens_on_ipv6_wherever_it_listens_on_ipv4():
    text = (ROOT / "deploy/nginx.conf").read_text()
    assert re.findall(r"listen (\d.*);", text) == re.findall(r"listen \[::\]:(.*);", text) != []


def test_compose_hands_the_hosts_settings_over_without_substituting_in_them():
    text = (ROOT / "compose.yaml").read_text()
    assert "env_file: [{ path: .env, format: raw" in text
    assert set(re.findall(r"\$\{(\w+)", text)) & set(READERS) == {"SITE_URL", "TRUSTED_PROXIES"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("has_index", "cause"), [(True, "no ready-made build for Python 3."), (False, "the network")]
)
def test_a_failed_install_blames_the_network_only_if_it_is_at_fault(tmp_path, has_index, cause):
    (programs := tmp_path / ".venv" / "bin").mkdir(parents=True)
    (programs / "pip").touch()
    (programs / "python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (programs / "python").chmod(0o755)
    (tmp_path / "requirements.txt").write_text("numpy==0.0.1\n")
    (tmp_path / "numpy").mkdir()
    (tmp_path / "numpy" / "index.html").touch()
    index = tmp_path.as_uri() if has_index else f"http://127.0.0.1:{free_port()}/"
    pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "PIP_RETRIES": "0"}
    done = subprocess.run(
        ["sh", "-c", ". scripts/environment.sh; install_requirements requirements.txt"],
        env={"PATH": os.environ["PATH"], "root": str(tmp_path), **pip},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert cause in done.stderr.splitlines()[-1]
