"""The spider overlay: every row's star on one web."""

import math
from dataclasses import dataclass

import numpy as np

from ...arguments import OffsetsLike
from ...arrays import Mask
from ...drawing.collection import GlyphCollection
from ...drawing.shape import bind
from ...drawing.sizing import AutoSize, CellSize
from ...drawing.style import Style
from ...encoding.glyph_data import GlyphData
from ...errors import GlyphError, listed, noun_of
from ...guides.spoke_key import WEB
from ...layouts.base import Layout
from ...options import Options
from ...rows.colors import Colors
from ...scales.features import Features
from ...scales.spec import Spec
from ...stats.frame import Frame
from ...tables.default_columns import pivot_advice
from ...tables.table import Table
from .collection import WebCollection
from .colors import own_colors
from .layout import OnWebs
from .shape import SpiderShape


@dataclass(frozen=True, eq=False, kw_only=True)
class Spider(SpiderShape):
    """All rows on one web, whose spokes have ticks in real units.

    Parameters
    ----------
    rings : {"round", "polygon"}
        The shape of the rings.
    fill : bool, optional
        Whether outlines are filled. By default they are, for up to six rows.
    density : bool, optional
        Whether to draw how many lines cross each point rather than the lines. By default, past
        1,000 rows.
    ticks : int or list of float, optional
        How many rings there are, or their values where the spokes share a scale.
    """

    glyph_key = WEB
    most_readable = math.inf

    def fit_features(self, table: Table, features: Features) -> Spec:
        spec = super().fit_features(table, features)
        if len(spec) < 3:
            advice = pivot_advice(table, table.names) or "Name more, or use stars."
            raise GlyphError(
                f"A {noun_of(self)} needs at least three columns to make a web, "
                f"but there is only {listed(spec.columns)}. {advice}"
            )
        return spec

    def choose_colors(self, options: Options, frame: Frame, highlighted: Mask | None) -> Colors:
        own = own_colors(frame, highlighted, options) if options.color is None else None
        return own or super().choose_colors(options, frame, highlighted)

    def choose_layout(self, options: Options) -> Layout:
        return OnWebs(options)

    def bare_artist(self, data: GlyphData, offsets: OffsetsLike) -> GlyphCollection:
        """Rows share a web unless each has an offset of its own."""
        if offsets is not None and np.asarray(offsets).shape != (2,):
            return super().bare_artist(data, offsets)
        shape = bind(self, data, on_grid=True, overlaid=len(data))
        if offsets is None:
            return WebCollection(shape, data, (0, 0), CellSize(), Style.current())
        return WebCollection(shape, data, offsets, AutoSize(len(data), shape), Style.current())
