"""A shape's parts, together with the marks that every glyph shares."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from ..arrays import Floats, Ints, Mask, Points, any_in_row, as_points, codes_in_use
from .curves import CIRCLE
from .inks import lightness
from .shape import Part, Shape

DOUBT_BELOW = 0.9
# The largest mark that fits in a glyph's corner, in radii. Larger ones move outward.
CORNER_MARK = 0.36
_TRIANGLE = np.array([1j, -0.95 - 0.7j, 0.95 - 0.7j])
_PIE_STEPS = np.linspace(0, 1, 25)


@dataclass(frozen=True)
class Rows:
    """All that is drawn of each row, apart from its place and colour.

    ``outside`` is 1 above a limit and -1 below. ``wrong`` is a misclassified row's entry in
    ``badges`` (its true class's code and colour), else -1. ``doubt`` is the posterior where that is
    low, else NaN. ``highlight`` is a feature to point out.
    """

    values: Floats
    outside: Any = None
    wrong: Ints | None = None
    doubt: Floats | None = None
    highlight: Ints | None = None
    badges: tuple[tuple[str, str], ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Any) -> "Rows":
        own = ((field.name, getattr(self, field.name)) for field in fields(self))
        taken: Any = {name: each[rows] for name, each in own if isinstance(each, np.ndarray)}
        return replace(self, **taken)

    @functools.cached_property
    def urgency(self) -> Ints:
        """2 for misclassified rows, 1 for doubtful ones, else 0."""
        level = np.zeros(len(self), dtype=np.intp)
        if self.doubt is not None:
            level[~np.isnan(self.doubt)] = 1
        if self.wrong is not None:
            level[self.wrong >= 0] = 2
        return level


def overhang(mark: float) -> float:
    """How far marks of this radius reach from a glyph's centre, in radii."""
    return max(1.17, 0.8 * (1 + mark - CORNER_MARK) + mark)


def all_parts(shape: Shape, rows: Rows, mark: float, ids: Ints) -> list[Part]:
    """Everything to paint for these rows, with marks of radius ``mark``."""
    values, missing = shape.prepare(rows.values)
    own = parts = list(shape.shape(values, missing))
    if missing.any():
        parts = [each for part in parts for each in _with_gaps(part, shape, missing)]
    if shape.setting.reference is not None and not shape.reference_in_key:
        reference = shape.prepare(shape.setting.reference[None])
        parts = list(shape.with_reference(parts, reference, values))
    if rows.highlight is not None:
        parts = [each for part in parts for each in _pointed(part, shape, rows.highlight)]
    if rows.outside is not None and rows.outside.any():
        outside = shape.spread(rows.outside, 0)
        arrows = (
            shape.anchors(values, own)[:, :, None]
            + outside[:, :, None] * _TRIANGLE * min(mark, CORNER_MARK) * 0.7
        )
        parts.append(Part(arrows, fill="ink", line="paper", width=0.5, where=outside != 0))
    if rows.doubt is not None and not np.isnan(rows.doubt).all():
        size = 0.72 * mark
        parts += _pies(rows.doubt, shape.corners(values, missing, ids)[:, 1:], size)
    if rows.wrong is not None and (wrong := rows.wrong >= 0).any():
        parts += [part.only(wrong) for part in shape.emphasis(values, missing)]
        parts += badges(shape, rows, mark, ids)
    return parts


def _with_gaps(part: Part, shape: Shape, missing: Mask) -> list[Part]:
    gone = any_in_row(missing[:, shape.shown_by(part)])
    if not gone.any():
        return [part]
    # A backing stays, so that the row keeps its colour and hides what is behind it.
    fill = part.fill if part.fill in ("tint", "pale") else None
    dashed = part.only(
        gone, fill=fill, line="#6f747e", dashed=True, width=1.0 if part.line else 0.8
    )
    return [part.only(~gone), dashed]


def _pointed(part: Part, shape: Shape, highlight: Ints) -> list[Part]:
    chosen = np.isin(highlight, shape.shown_by(part))
    solid = part.fill in ("color", "shade")
    quiet = {"shade": "color"}
    return [
        part.only(
            ~chosen, fill=quiet.get(part.fill, part.fill), line=quiet.get(part.line, part.line)
        ),
        part.only(
            chosen,
            fill="accent" if solid else part.fill,
            line=part.line and "accent",
            width=part.width * 1.35,
        ),
    ]


def badges(shape: Shape, rows: Rows, mark: float, ids: Ints) -> Iterator[Part]:
    """A disc with its true class's code on each misclassified row."""
    assert rows.wrong is not None
    centres = shape.corners(*shape.prepare(rows.values), ids)[:, :1] * max(
        1, 1 + mark - CORNER_MARK
    )
    for code in codes_in_use(rows.wrong):
        (text, color), chosen = rows.badges[code], rows.wrong == code
        yield Part(
            centres + mark * CIRCLE, fill=color, line="ink", width=0.7, curved=True, where=chosen
        )
        contrast = "white" if lightness(color) < 0.55 else "black"
        yield Part(centres + mark * _lettering(text), fill=contrast, line=None, where=chosen)


def _pies(doubt: Floats, centres: Points, radius: float) -> Iterator[Part]:
    unsure, turns = ~np.isnan(doubt), np.nan_to_num(doubt)[:, None] * _PIE_STEPS
    wedge = np.column_stack([np.zeros(len(turns)), 1j * np.exp(-2j * np.pi * turns)])
    yield Part(
        centres + radius * CIRCLE, fill="paper", line="ink", width=0.6, curved=True, where=unsure
    )
    yield Part(centres + radius * wedge, fill="muted", line=None, where=unsure)


@functools.cache
def _lettering(text: str) -> Points:
    """A short text as one polygon inside the unit circle, so that it scales with the glyph."""
    font = FontProperties(family="DejaVu Sans", weight="bold")
    vertices, codes = text_to_path.get_text_path(font, text)
    outlines: Sequence[Any] = Path(vertices, codes).to_polygons()
    loops = [as_points(outline) for outline in outlines]
    # Going back to the start after each loop joins them by seams that have no area.
    points = np.concatenate([np.append(loop, loops[0][0]) for loop in loops])
    points -= (
        complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
    )
    scaled: Points = points * (0.8 / np.abs(points).max())
    return scaled
