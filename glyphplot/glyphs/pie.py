"""Pies: each column's share of its row's total."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.typing import ColorType

from ..arrays import Floats, Mask, Points, any_in_row
from ..drawing.curves import CIRCLE, arcs
from ..drawing.shape import Part, color_band
from ..errors import GlyphError, listed
from ..guides.spoke_key import SLICES
from ..scales.features import Features
from ..scales.palette import WedgeColors, wedge_colors
from ..scales.spec import Spec
from ..tables.default_columns import pivot_advice
from ..tables.parts import parts_of_a_whole
from ..tables.table import Rest, Table
from .base import Glyph

# The radius that the wedges keep when something is drawn around them.
_INSIDE = 0.82
_REST_COLOR = "#d3d6db"


@dataclass(frozen=True, eq=False, kw_only=True)
class Pie(Glyph):
    """A wedge for each column, clockwise from the top. A row's colour is a band around them.

    Parameters
    ----------
    colors : list or dict, optional
        The wedges' colours: in the columns' order, or by column.
    """

    colors: WedgeColors = None

    default_scale = "share"
    blank = 0.0
    glyph_key = SLICES
    reference_caption = "Outer ring"
    spread_caption = "Thick and thin arcs"

    def choose_columns(
        self, table: Table, taken: Collection[Hashable], are_used_elsewhere: bool
    ) -> list[Hashable]:
        columns = super().choose_columns(table, taken, are_used_elsewhere)
        if len(columns) == 1:
            advice = pivot_advice(table, table.names) or "Name the parts, or use bars."
            raise GlyphError(
                f"Only {listed(columns)} can be drawn, so every pie would be whole. {advice}"
            )
        return parts_of_a_whole(table, columns) or columns

    def fit_features(self, table: Table, features: Features) -> Spec:
        """Some of the parts of a whole are drawn as shares of that whole."""
        spec = super().fit_features(table, features)
        if isinstance(features, Spec):
            return spec
        kinds = zip(table.names, table.frame.dtypes, strict=True)
        numeric = [
            name for name, dtype in kinds if dtype.kind in "iuf" and table.names.count(name) == 1
        ]
        parts = parts_of_a_whole(table, numeric) if set(spec.columns) < set(numeric) else []
        if not set(spec.columns) < set(parts):
            return spec
        rest = Rest.of(part for part in parts if part not in spec.columns)
        scale = replace(next(iter(spec.values())), column=rest, label=str(rest))
        return replace(spec, scales={**spec, rest: scale})

    def directions(self, count: int) -> Points:
        middles: Points = self.value_positions(np.ones((1, count)))[0] / self._radius * 2
        return middles

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        starts, sweeps = _angles(values)
        wedges = self._radius * arcs(starts, sweeps, to_center=True)
        empty = ~any_in_row(values > 0)
        parts = [
            Part(
                self._radius * CIRCLE[None],
                line="faint",
                curved=True,
                where=empty & ~any_in_row(missing),
            )
        ]
        if self.glyph_context.colored:
            parts += color_band(_INSIDE)
        for i, color in enumerate(self._wedge_colors):
            parts.append(
                Part(wedges[:, i], fill=color, line=None, curved=True, where=values[:, i] > 0)
            )
        # With a gap the total is unknown too, so the whole pie is marked.
        rim = Part(CIRCLE[None], line="ink", curved=True, dashed=True, where=any_in_row(missing))
        return [*parts, rim]

    def value_positions(self, values: Floats) -> Points:
        starts, sweeps = _angles(values)
        middles: Points = self._radius / 2 * np.exp(1j * (starts + sweeps / 2))
        return middles

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> list[Part]:
        ring = 0.93 * arcs(*_angles(reference[0]))
        colors = self._wedge_colors
        pieces = (
            Part(ring[:, i], line=c, width=1.6, curved=True, closed=False)
            for i, c in enumerate(colors)
        )
        return [
            *parts,
            *(piece.only(reference[0][:, i] > 0).shared() for i, piece in enumerate(pieces)),
        ]

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> list[Part]:
        """Beside each wedge, an arc as long as its low share, and a thinner one as its high."""
        starts, sweeps = _angles(values)
        found = list(parts)
        for i, color in enumerate(self._wedge_colors):
            look = Part(line=color, curved=True, closed=False, where=high[:, i] > 0)
            for end, width in ((high, 0.6), (low, 1.8)):
                sweep = -2 * np.pi * np.nan_to_num(end[:, i]).clip(0, 1)
                arc = arcs(starts[:, i] + (sweeps[:, i] - sweep) / 2, sweep) * (
                    0.89 + 0.08 * (i % 2)
                )
                found.append(replace(look, vertices=arc, width=width))
        return found

    @property
    def _wedge_colors(self) -> Sequence[ColorType]:
        columns = self.glyph_context.columns
        named = [column for column in columns if not isinstance(column, Rest)]
        colors = iter(wedge_colors(self.colors, named))
        return [_REST_COLOR if isinstance(column, Rest) else next(colors) for column in columns]

    @property
    def _radius(self) -> float:
        context = self.glyph_context
        return _INSIDE if context.colored or context.summary or context.reference else 1.0


def _angles(values: Floats) -> tuple[Floats, Floats]:
    """Where each wedge starts, and its sweep, in radians."""
    totals = values.sum(axis=1, keepdims=True)
    sweeps = -2 * np.pi * values / np.where(totals > 0, totals, 1)
    return np.pi / 2 + sweeps.cumsum(axis=1) - sweeps, sweeps
