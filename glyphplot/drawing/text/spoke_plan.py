"""How large a circle can be in a cell, with its spokes' names around it. Lengths are in points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...arrays import Points
from ...lengths import Size
from ..style import Style
from .spoke_names import Ring, SpokeNames

# Names stand upright up to this many spokes; from the second count they may be turned to fit.
_MOST_UPRIGHT = 30
_FEWEST_TURNED = 9
_BORDER = 4.0
# The circle keeps at least this share of what the cell would allow without names.
_LEAST_SHARE = 0.5


class _Way(NamedTuple):
    """A font size, the names' width in font sizes, and whether they are turned and have notes."""

    size: float
    width: float
    turned: bool = False
    noted: bool = True


_UPRIGHT = (_Way(9, 12.5), _Way(8, 12.5), _Way(7, 12.5), _Way(7, 8), _Way(7, 5.5))
_TURNED = (
    _Way(8, 15, True),
    _Way(7, 15, True),
    _Way(7, 15, True, False),
    _Way(7, 10, True, False),
    _Way(7, 6, True, False),
)


@dataclass(frozen=True)
class SpokePlan:
    """``notes`` go under upright names, and ``turned_notes`` after turned ones."""

    directions: Points
    names: Sequence[str]
    notes: Sequence[str]
    turned_notes: Sequence[str]
    style: Style

    def natural_size(self, radius: float) -> Size:
        count = len(self.names)
        is_crowded = count >= _FEWEST_TURNED and not self._placer(_UPRIGHT[3])(radius).clear
        way = _Way(9, 15, True) if count > _MOST_UPRIGHT or is_crowded else _UPRIGHT[0]
        return self._placer(way)(radius).centered_size(radius) + Size(2, 2) * _BORDER

    def in_cell(self, cell: Size, largest: float | None = None) -> tuple[float, Ring]:
        """The radius that leaves room for the names, and those names, as roomy as can be."""
        largest = largest or min(cell) / 2 - _BORDER
        count = len(self.names)
        ways = _UPRIGHT * (count <= _MOST_UPRIGHT) + _TURNED * (count >= _FEWEST_TURNED)
        tried = []
        for way in ways:
            place = self._placer(way)
            radius = largest
            for _ in range(4):
                ring = place(max(radius, 1))
                excess = max(ring.centered_size(0) - cell) / 2 + 2
                if excess <= 0:
                    break
                radius -= 1.2 * excess
            # Turned names that are not clear have been thinned, which shorter ones would not mend.
            if radius > _LEAST_SHARE * largest and (ring.clear or (way.turned and way.size == 7)):
                return max(radius, 1), place(max(radius, 1))
            radius = max(radius, 0.2 * largest, 1)
            tried.append((radius, place(radius)))
        # Narrower names are also taller, so the last way need not be the best.
        return max(reversed(tried), key=lambda each: (each[1].clear, each[0]))

    def _placer(self, way: _Way) -> Callable[[float], Ring]:
        notes = self.turned_notes if way.turned else self.notes
        if not way.noted:
            notes = [""] * len(notes)
        size = way.size * self.style.text_scale
        names = SpokeNames(self.directions, self.names, notes, size, self.style, way.width)
        return names.turned if way.turned else names.upright
