"""How long a step's save takes, beside a bare commit on the same disk: `python tests/benchmark.py [FOLDER]`."""

import contextlib
import statistics
import sys
import tempfile
import time
from functools import partial
from itertools import islice
from pathlib import Path

from engine.files.saves import database
from engine.files.saves.keeper import Change, Keeper
from engine.model.orders import Tick
from engine.play.history import History, Step
from table import Table, fighter

SAMPLES = 102  # one whole round


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def saves(home, steps_before):
    """Each step is a tick in which all 100 fighters wait, so nearly every step changes every one of them."""
    table = Table(*(fighter(f"Orc {n}", (n % 10 * 3, n // 10 * 3), "ab"[n % 2], I=100) for n in range(100)))
    history = History.of(table.battle, table.rules)
    keeper = Keeper(history.journal, "", home, None, "", lambda _: None)

    def save(outcome):
        history.push(Step(outcome.battle, "", outcome.events))
        keeper.keep(Change(history.position, "", history.journal.entries[-1]))
        keeper.flush()

    for _ in range(steps_before):
        save(table.do(Tick()))
    while True:
        yield milliseconds(partial(save, table.do(Tick())))


def bare_commits(file):
    with contextlib.closing(database.connect(file, "rwc")) as bare:
        bare.execute("CREATE TABLE bare (number)")
        while True:
            yield milliseconds(lambda: bare.execute("INSERT INTO bare VALUES (1)"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None, ignore_cleanup_errors=True) as name:
        timers = {
            "a save round step 5,000": saves(Path(name), 4950),
            "a save round step 50": saves(Path(name), 0),
            "a bare commit": bare_commits(Path(name) / "bare"),
        }
        # In turns, since a disk's speed drifts more than these differ.
        samples = zip(*islice(zip(*timers.values(), strict=True), SAMPLES), strict=True)
        for what, times in zip(timers, samples, strict=True):
            print(f"{what:<24} median {statistics.median(times):.1f} ms")
