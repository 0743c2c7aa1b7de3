"""A Celery application. Run as a script, it calls a worker in one scenario and prints what it saw."""

import os
import sys

from celery import Celery

PATIENCE = 60

app = Celery("celery_tasks", broker=os.environ["BROKER_URL"], backend="rpc://")


@app.task(name="add")
def add(a, b):
    return a + b


@app.task(name="succeed_on_retry", bind=True, acks_late=True)
def succeed_on_retry(task):
    if task.request.retries == 0:
        raise task.retry(countdown=0.1)
    return f"retries {task.request.retries}"


def round_trip():
    results = [add.delay(number, 10) for number in range(3)]
    print([result.get(timeout=PATIENCE) for result in results])


def retry():
    print(succeed_on_retry.delay().get(timeout=PATIENCE))


def behind_scheduled_tasks():
    # More than the worker prefetches: it has to raise its limit for each to reach the task behind them.
    for _ in range(30):
        add.apply_async((0, 0), countdown=3600)
    print(add.delay(1, 2).get(timeout=PATIENCE))


def remote_control():
    # A finished task shows that the worker has started, and so hears broadcasts.
    add.delay(0, 0).get(timeout=PATIENCE)
    print(app.control.ping(timeout=PATIENCE, limit=1))


if __name__ == "__main__":
    globals()[sys.argv[1]]()
