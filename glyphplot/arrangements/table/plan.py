"""Dealing a table's columns into bands of a given width. Lengths are before the text's scale."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...guides.boxes import Box
from ...lengths import in_runs
from .columns import Column, Values
from .labels import Labels

GAP = 4.0


class Band(NamedTuple):
    """Columns that stand side by side. Those of the next band continue below."""

    columns: Sequence[Column]
    widths: list[float]
    headings: list[Box]

    @property
    def heading_height(self) -> float:
        return max(box.size.height for box in self.headings) + GAP


class Plan(NamedTuple):
    """``lead`` is the width of the labels."""

    labels: Labels
    lead: float
    bands: list[Band]

    @property
    def width(self) -> float:
        return self.lead + max(sum(band.widths) for band in self.bands)


def plan_for(
    columns: Sequence[Column], labels: Sequence[Labels], width: float, stretch: float
) -> Plan:
    """With the first ``labels`` that leave the fewest bands. Cells may ``stretch`` by a factor."""
    leads = [each.width + GAP for each in labels]
    ways = zip(labels, leads, (_dealt(columns, width - lead) for lead in leads), strict=True)
    chosen, lead, dealt = min(ways, key=lambda way: len(way[2]))
    return Plan(chosen, lead, [_band(each, width - lead, stretch) for each in dealt])


def _dealt(columns: Sequence[Column], width: float) -> list[list[Column]]:
    """In as few bands as the width allows, each about as wide as the others."""
    # The room for the glyph never stands alone, so it counts as part of the first column.
    glyph, *others = columns
    widths = [column.width for column in others]
    widths[0] += glyph.width
    fewest = len(in_runs(widths, width))
    even = sum(widths) / fewest
    tries = (in_runs(widths, each) for each in np.linspace(min(even, width), width, 12))
    first, *later = (others[run] for run in next(runs for runs in tries if len(runs) == fewest))
    return [[glyph, *first], *later]


def _band(columns: Sequence[Column], width: float, stretch: float) -> Band:
    elastic = sum(each.width for each in columns if isinstance(each, Values))
    spare = width - sum(each.width for each in columns)
    factor = min(max(1 + spare / (elastic or 1), 1), stretch)
    widths = [each.width * (factor if isinstance(each, Values) else 1) for each in columns]
    return Band(columns, widths, [c.heading(own) for c, own in zip(columns, widths, strict=True)])
