"""How long a step's save takes, beside a bare commit on the same disk: `python tests/benchmark.py [FOLDER]`."""

import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

from engine.files.saves import database
from engine.files.saves.keeper import Change, Keeper
from engine.model.orders import Tick
from engine.play.history import History, Step
from table import Table, fighter

STEPS, WINDOW = 5050, 101


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def saves(home):
    """Each step is a tick in which all 100 fighters wait, so nearly every step changes every one of them."""
    table = Table(*(fighter(f"Orc {n}", (n % 10 * 3, n // 10 * 3), "ab"[n % 2], I=100) for n in range(100)))
    history = History.of(table.battle, table.rules)
    keeper = Keeper(history.journal, "", home, None, "", lambda _: None)

    def save(outcome):
        history.push(Step(outcome.battle, "", outcome.events))
        keeper.keep(Change(history.position, "", history.journal.entries[-1]))
        keeper.flush()

    times = []
    for _ in range(STEPS):
        outcome = table.do(Tick())
        times.append(milliseconds(lambda outcome=outcome: save(outcome)))
    keeper.close()
    return times


def bare_commits(file):
    with contextlib.closing(database.connect(file, "rwc")) as bare:
        bare.execute("CREATE TABLE bare (number)")
        return [milliseconds(lambda: bare.execute("INSERT INTO bare VALUES (1)")) for _ in range(3 * WINDOW)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as folder:
        bare, times = bare_commits(Path(folder) / "bare"), saves(Path(folder))
    for name, sample in (
        ("a bare commit", bare),
        ("a save at step 50", times[:WINDOW]),
        ("a save at step 5,000", times[-WINDOW:]),
    ):
        print(f"{name:<22} median {statistics.median(sample):.1f} ms")
