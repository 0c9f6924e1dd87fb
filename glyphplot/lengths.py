"""Sizes and margins. Unless a name says otherwise, lengths are in points."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

POINTS_PER_INCH = 72


@dataclass(frozen=True, slots=True)
class Size:
    width: float = 0.0
    height: float = 0.0

    def __add__(self, other: "Size") -> "Size":
        return Size(self.width + other.width, self.height + other.height)

    def __sub__(self, other: "Size") -> "Size":
        return Size(self.width - other.width, self.height - other.height)

    def __mul__(self, factor: float) -> "Size":
        return Size(self.width * factor, self.height * factor)

    def __iter__(self) -> Iterator[float]:
        return iter((self.width, self.height))

    @property
    def aspect(self) -> float:
        return self.width / self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    def scale_into(self, other: "Size") -> float:
        """The largest factor by which this size still fits inside another."""
        return min(other.width / self.width, other.height / self.height)


class Margins(NamedTuple):
    left: float = 0.0
    bottom: float = 0.0
    right: float = 0.0
    top: float = 0.0

    @property
    def total(self) -> Size:
        return Size(self.left + self.right, self.bottom + self.top)


def in_runs(lengths: Sequence[float], most: float, gap: float = 0) -> list[slice]:
    """Split lengths, in order, wherever the next would take a run past the ``most``."""
    starts = []
    taken = math.inf
    for place, length in enumerate(lengths):
        taken += gap + length
        if taken > most + 1e-6:
            starts.append(place)
            taken = length
    return [slice(*ends) for ends in itertools.pairwise([*starts, len(lengths)])]
