"""Finding a picture's grid from its pixels.

Thin lines are summed along each column and each row. A grid is then a comb whose teeth fall on lines in both
directions at one spacing; floorboards run one way only, and walls are not evenly spaced.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.field.geometry import Point

Floats = NDArray[np.float64]

SMALLEST = 12  # pixels a square
FEWEST = 4.5  # squares across the picture's shorter side
# Both were set on four real maps, whole, rescaled and cropped: see tests/files/test_grids.py.
CLEAR = 6.5  # how far the teeth must stand out, in each direction
HALVES = 1.15


class Grid(NamedTuple):
    square: float  # pixels
    offset: Point  # of a crossing from the picture's top-left corner


class Comb(NamedTuple):
    clearness: float
    spacing: float
    phases: tuple[float, ...]
    weights: tuple[Floats, ...]

    def teeth(self) -> list[Floats]:
        """The weight of the line under each tooth, in each direction."""
        pairs = zip(self.weights, self.phases, strict=True)
        return [weight[np.rint(np.arange(phase, len(weight) - 1, self.spacing)).astype(int)] for weight, phase in pairs]


def find_grid(grey: NDArray[np.uint8]) -> Grid | None:
    """`grey` is rows of pixels, about 2,000 a side at most."""
    if min(grey.shape) < FEWEST * SMALLEST * 1.1:
        return None
    combs = []
    # Light lines must be clearer than dark ones, since the gaps in a dark pattern look like them.
    for ink, clear in ((grey, CLEAR), (255 - grey, 1.4 * CLEAR)):
        shade = np.log(ink.astype(np.float32) + 12)
        if (comb := _best_comb((_lines(shade), _lines(shade.T)))).clearness >= clear:
            combs.append(comb)
    if not combs:
        return None
    # A line of either kind has faint fringes of the other.
    spacing, (x, y) = _whole_squares(max(combs, key=lambda comb: sum(teeth.mean() for teeth in comb.teeth())))
    return Grid(spacing, ((x + 0.5) % spacing, (y + 0.5) % spacing))


def _lines(shade: NDArray[np.float32]) -> tuple[Floats, Floats]:
    """For each column: how much of it is darker than both sides, and its weight as a line, unbroken and heavy."""
    rows = shade[: len(shade) // 4 * 4].reshape(-1, 4, shade.shape[1]).mean(axis=1)  # joins up a dotted line
    padded, width = np.pad(rows, ((0, 0), (7, 7)), mode="edge"), rows.shape[1]
    thin, thick, fat = (
        np.minimum(padded[:, 7 - by :][:, :width], padded[:, 7 + by :][:, :width]) - rows for by in (2, 4, 7)
    )
    line = np.clip(np.maximum(thin, thick / 2) / 0.08, 0, 1)
    nearby = np.max([np.roll(np.maximum(line, fat > 0.8), by, axis=1) for by in range(-2, 3)], axis=0)
    ink = np.convolve(np.clip(np.maximum(thick, fat), 0, 2).mean(axis=0), np.ones(7), "same")
    return _above_its_neighbours(line.mean(axis=0)), np.log(ink + 0.02) / 2 - np.log(1.01 - nearby.mean(axis=0))


def _above_its_neighbours(profile: Floats) -> Floats:
    """In units of the usual wobble, and capped, so that a few strong walls cannot pass for a grid."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(profile, 10, mode="reflect"), 21)
    lift = np.convolve(profile - np.median(around, axis=1), [0.25, 0.5, 0.25], "same")
    capped = np.clip(lift / max(0.004, 1.5 * float(np.median(np.abs(lift)))), -2, 6)
    return np.asarray(capped - capped.mean())


def _sums(profile: Floats, spacing: float) -> Floats:
    """How far a comb's teeth stand out, at each phase."""
    places = np.rint(np.arange(math.ceil(spacing))[:, None] + np.arange(len(profile) / spacing) * spacing).astype(int)
    inside = places < len(profile)
    return np.asarray(np.where(inside, profile[places * inside], 0).sum(axis=1) / np.sqrt(inside.sum(axis=1)))


def _fit(profile: Floats, spacing: float) -> tuple[float, float]:
    """How far the teeth stand out at their best, and at which phase."""
    sums = _sums(profile, spacing)
    # Capped teeth have flat tops, and the line is in the middle of one.
    near = sums.argmax() + np.arange(-4, 5)
    top = np.clip(sums[near % len(sums)] - 0.7 * sums.max(), 1e-9, None)
    return float(sums.max()), float(np.average(near, weights=top) % spacing)


def _best_comb(axes: tuple[tuple[Floats, Floats], ...]) -> Comb:
    profiles = [present for present, _ in axes]
    shortest, longest = sorted(map(len, profiles))
    # Neighbouring spacings drift apart by under two pixels across the picture.
    spacings = np.exp(np.arange(math.log(SMALLEST), math.log(shortest / FEWEST), 1.5 / longest))

    def clearness(spacing: float) -> float:
        weaker, stronger = sorted(float(_sums(profile, spacing).max()) for profile in profiles)
        return weaker + stronger / 4

    rough = max(spacings, key=clearness)
    spacing = _refined(profiles, float(rough))
    fits = [_fit(profile, spacing) for profile in profiles]
    noise = [max(1.0, float(profile.std())) for profile in profiles]
    weakest = min(score / math.sqrt(wobble) for (score, _), wobble in zip(fits, noise, strict=True))
    return Comb(weakest, spacing, tuple(phase for _, phase in fits), tuple(ink for _, ink in axes))


def _refined(profiles: list[Floats], spacing: float) -> float:
    """A straight line through the middles of the teeth gives the spacing to a fraction of a pixel."""
    moment = spread = 0.0
    for profile in profiles:
        teeth = np.arange(_fit(profile, spacing)[1], len(profile) - 4, spacing)
        near = np.rint(teeth[teeth >= 3])[:, None].astype(int) + np.arange(-3, 4)
        weights = np.clip(profile[near], 1e-9, None)
        middles, trust = (near * weights).sum(axis=1) / weights.sum(axis=1), weights.sum(axis=1)
        numbers = np.arange(len(near)) - np.average(np.arange(len(near)), weights=trust)
        moment, spread = moment + (trust * numbers * middles).sum(), spread + (trust * numbers**2).sum()
    return float(moment / spread)


def _whole_squares(comb: Comb) -> tuple[float, tuple[float, ...]]:
    """Floor tiles may be half a square. Then every second line, in both directions, is heavier and less broken."""
    contrasts = []
    for teeth in comb.teeth():
        over_neighbours = teeth[1:-1] - (teeth[:-2] + teeth[2:]) / 2
        contrasts.append(float(np.mean(over_neighbours * (-1) ** np.arange(1, len(teeth) - 1))))
    halves = min(map(abs, contrasts)) > 0.25 and sum(map(abs, contrasts)) > HALVES
    if not halves or min(map(len, comb.weights)) < 1.6 * FEWEST * comb.spacing:
        return comb.spacing, comb.phases
    return 2 * comb.spacing, tuple(p + comb.spacing * (c < 0) for p, c in zip(comb.phases, contrasts, strict=True))
