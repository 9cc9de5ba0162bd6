from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.common.errors import Refused


def at_once(*calls):
    """Make the calls together, each on its own connection. A refusal is returned, not raised."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait(timeout=60)
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
