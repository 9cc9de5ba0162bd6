import socket

import pytest

from tests.support.ports import PORTS, free_port


def test_a_port_is_handed_out_once_even_before_its_server_starts():
    port = free_port()
    with pytest.raises(OSError, match="No port is free"):
        free_port(among=[port])
    with socket.create_server(("127.0.0.1", port)) as server:
        assert server.getsockname()[1] == port


def test_a_port_in_use_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as server:
        taken = server.getsockname()[1]
        with pytest.raises(OSError, match="No port is free"):
            free_port(among=[taken])


def test_the_system_does_not_hand_out_the_same_ports():
    for _ in range(100):
        with socket.create_server(("127.0.0.1", 0)) as server:
            assert server.getsockname()[1] not in PORTS
