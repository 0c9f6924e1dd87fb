"""The kinds of array that pass between modules, and small steps that many take on them."""

import functools
from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
# Positions in a list of classes or groups, in the smallest type that holds them. -1 is none.
Codes = NDArray[np.signedinteger]
# 1 for a value above its limits, -1 for one below, and 0 for the others.
Sides = NDArray[np.int8]
Singles = NDArray[np.float32]
# Values of any kind: numbers, dates or texts.
Values = NDArray[np.generic]
# Some of an array's rows.
Selection = Ints | slice
# Points in the plane as x + iy: turning, scaling and shifting them is one fast operation.
Points = NDArray[np.complex128]
# In a union: None where the caller knows it from their own call, and need not be made to check.
MaybeNone: TypeAlias = Any
# A range this small beside its values is rounding noise: 0.1 + 0.2 against 0.3.
NOISE = 4 * np.finfo(float).eps
_Scalar = TypeVar("_Scalar", bound=np.generic)


def as_pairs(points: Points) -> Floats:
    """View points as rows of (x, y)."""
    return np.ascontiguousarray(points).reshape(-1).view(np.float64).reshape(-1, 2)


def as_points(pairs: Floats) -> Points:
    """View an array whose last axis is (x, y) as points."""
    return np.ascontiguousarray(pairs, dtype=np.float64).view(np.complex128)[..., 0]


def any_in_row(mask: Mask) -> Mask:
    return np.asarray(mask.any(axis=1))


def are_whole(numbers: Floats) -> bool:
    """Gaps and infinities count as whole."""
    return not (np.floor(numbers) < numbers).any()


def codes_in_use(codes: Codes) -> Ints:
    """The codes that occur, in order, without the -1 that stands for none."""
    return np.flatnonzero(np.bincount(codes.astype(np.intp) + 1)[1:])


def level_counts(levels: Floats, count: int) -> Ints:
    """How often each level's position occurs, for at least so many. A gap counts for none."""
    return np.bincount(levels[~np.isnan(levels)].astype(np.intp), minlength=count)


def correlations(columns: Floats) -> Floats:
    """Of each line of the array with each. Unlike numpy's, that of a constant is 0."""
    centred = columns - columns.mean(axis=1, keepdims=True)
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-9)
    return np.asarray(centred @ centred.T)


def finite_range(numbers: Floats) -> tuple[float, float]:
    """The least and the greatest finite value; NaN if there is none."""
    low, high = (each.reduce(numbers, initial=np.nan) for each in (np.fmin, np.fmax))
    if np.isinf(low) or np.isinf(high):
        return finite_range(numbers[np.isfinite(numbers)])
    return float(low), float(high)


def sample_of(values: NDArray[_Scalar], most: int = 50_000) -> NDArray[_Scalar]:
    """The values, or a fixed random sample of them, which no pattern in the rows can bias."""
    return values if len(values) <= most else values[sample_positions(len(values), most)]


@functools.lru_cache(maxsize=4)
def sample_positions(count: int, most: int) -> Ints:
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False, shuffle=False))


def grid_positions(count: int, ncols: int) -> Points:
    """Cell centres one unit apart, from (0, 0) to the right and then down."""
    line, column = np.divmod(np.arange(count), ncols)
    centers: Points = column - 1j * line
    return centers


@dataclass(frozen=True)
class PerGlyph:
    """A record whose arrays have an entry for each glyph. Indexing it gives that of some."""

    def __getitem__(self, glyphs: Selection) -> Self:
        parts = {each.name: getattr(self, each.name) for each in fields(self)}
        are_per_glyph = (name for name in parts if isinstance(parts[name], np.ndarray | PerGlyph))
        return replace(self, **{name: parts[name][glyphs] for name in are_per_glyph})
