"""Timing, and the line that each figure gets."""

import os
import statistics
import time
from typing import NamedTuple


def clock():
    """On a busy machine only processor time is steady. It leaves out waiting for the disk and the display."""
    return time.process_time() if "BENCHMARK_CPU" in os.environ else time.perf_counter()


class Figure(NamedTuple):
    what: str
    measured: str
    baseline: str = ""
    target: str = ""
    holds: bool | None = None

    def __str__(self):
        verdict = {True: "pass", False: "MISS", None: ""}[self.holds]
        return f"{self.what:<46} {self.measured:<24} {self.baseline:<22} {self.target:<18} {verdict}".rstrip()


def milliseconds(work, *args):
    start = clock()
    work(*args)
    return (clock() - start) * 1000


def yardstick():
    """The same sum every time. A shared machine may take twice as long over it in one minute as in the next."""
    return milliseconds(sum, (n * n for n in range(10_000)))


def percentile(times, share):
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


def ratio(what, ours, theirs, most, baseline):
    """Of the medians."""
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    return Figure(
        what, f"{ours:.2f} ms, {ours / theirs:.2f} x", f"{baseline} {theirs:.2f} ms", f"{most} x", ours <= most * theirs
    )


def under(what, measured, most, unit="ms", baseline=""):
    return Figure(what, f"{measured:.1f} {unit}", baseline, f"under {most} {unit}", measured < most)
