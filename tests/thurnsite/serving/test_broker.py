import threading

import pytest
from kombu import Connection

from thurnsite.celery import app
from thurnsite.serving import broker


def test_the_embedded_site_uses_it():
    assert isinstance(app.connection_for_write().transport, broker.Transport)


def test_a_waiting_worker_is_woken_by_a_task():
    taken = []
    with Connection(transport=broker.Transport) as worker, worker.clone() as sender:
        queue = sender.SimpleQueue("waking")
        with worker.Consumer(queue.queue, callbacks=[lambda body, _: taken.append(body)]):
            with pytest.raises(TimeoutError):
                worker.drain_events(timeout=0.01)
            waiting = threading.Thread(
                target=lambda: worker.drain_events(timeout=3600), daemon=True
            )
            waiting.start()
            threading.Timer(0.05, queue.put, ["task"]).start()
            waiting.join(60)
    assert taken == ["task"]
