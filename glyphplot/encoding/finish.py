"""The one path from a frame to glyphs: for plots, bins, bare artists and ``set_data``."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex

from ..arguments import RowSelection
from ..arrays import Floats, Mask
from ..errors import GlyphError
from ..rows.colors import Colors
from ..rows.reference import Reference
from ..scales.area import AreaScale
from ..scales.spec import Spec
from ..stats.frame import Frame
from ..tables.formatting import text_of
from ..tables.labels import find_rows
from .class_marks import class_marks
from .glyph_data import Bars, GlyphData, Spread

# The colours to draw a frame in, given which of its glyphs are highlighted.
Coloring = Callable[[Frame, Mask | None], Colors]


@dataclass(frozen=True)
class Encoding:
    """How any frame of some rows is drawn. ``spec`` has the scales that the shape shows."""

    spec: Spec
    colored_by_truth: bool = False
    reference: Reference | None = None
    highlight: RowSelection = None
    coloring: Coloring | None = None


def finish(frame: Frame, encoding: Encoding) -> GlyphData:
    spec = encoding.spec
    shown = slice(len(spec))
    highlighted = _highlighted(frame, encoding.highlight)
    if encoding.coloring is not None:
        frame = replace(frame, colors=encoding.coloring(frame, highlighted))
    values, outside = spec.scaled(frame.center[shown], len(frame))
    radii = None
    if spec.size is not None:
        sizes = _sizes(frame)
        area = spec.size.covering(sizes)
        spec, radii = replace(spec, size=area), area.radii(sizes)
    reference, marks, mostly_missing = encoding.reference, None, None
    if frame.own_rows is not None and reference:
        reference = reference[frame.own_rows]
    if frame.own_rows is not None and frame.outcome:
        colors = frame.rows.colors
        marks = class_marks(frame.outcome, frame.own_rows, colors, encoding.colored_by_truth)
    if frame.mostly_missing and spec:
        mostly_missing = np.transpose(frame.mostly_missing[shown])
    return GlyphData(
        values=values,
        outside=outside,
        ids=np.arange(len(frame)),
        made_from=frame,
        spec=spec,
        spread=_spread(frame, spec),
        mostly_missing=mostly_missing,
        reference=reference,
        radii=radii,
        highlighted=highlighted,
        class_marks=marks,
        bars=_bars(frame),
    )


def on_area_scale(data: GlyphData, area: AreaScale) -> GlyphData:
    radii = area.radii(_sizes(data.frame)[data.ids])
    return replace(data, spec=replace(data.spec, size=area), radii=radii)


def _sizes(frame: Frame) -> Floats:
    """Without a column for that, a glyph's area is its number of rows."""
    if frame.sizes is not None:
        return frame.sizes
    return np.ones(len(frame)) if frame.counts is None else frame.counts.astype(float)


def _spread(frame: Frame, spec: Spec) -> Spread | None:
    if frame.low is None or frame.high is None or not spec:
        return None
    center = np.transpose(frame.center)
    ends = [spec.scaled(end, len(frame), center)[0] for end in (frame.low, frame.high)]
    # On a reversed scale, the low end is drawn further out.
    low, high = np.minimum(*ends), np.maximum(*ends)
    if frame.glyph_of_row is not None:
        is_lone_row = frame.counts == 1
        low[is_lone_row] = high[is_lone_row] = np.nan
    return Spread(low, high)


def _bars(frame: Frame) -> Bars | None:
    counts = frame.counts
    if counts is None:
        return None
    wrong = mix = None
    # In a confusion matrix, a glyph's place says whether its rows are wrong.
    is_confusion = frame.cross is not None and frame.cross.is_confusion
    if frame.wrong is not None and frame.wrong.any() and not is_confusion:
        wrong = frame.wrong / counts
    if frame.mix is not None and (frame.mix.max(axis=1) < counts).any():
        mix = frame.mix / counts[:, None]
    colors = () if mix is None else tuple(map(to_hex, frame.rows.colors.swatches))
    return Bars(counts / max(counts.max(), 1), wrong, mix, colors)


def _highlighted(frame: Frame, highlight: RowSelection) -> Mask | None:
    """A summary is found by its own name or level, or else by a row that it holds."""
    if highlight is None:
        return None
    marked = np.zeros(len(frame), dtype=bool)
    if frame.is_summary:
        wanted = highlight if isinstance(highlight, list) else [highlight]
        texts = [text_of(each) for each in wanted if not pd.api.types.is_list_like(each)]
        levels = [text_of(level) for level in frame.index]
        marked = np.isin(levels, texts) | np.isin(frame.names.texts(), texts)
    if not marked.any():
        rows, glyphs = frame.members(np.arange(len(frame)))
        found = find_rows(frame.rows.table, frame.rows.names, highlight, "highlight")
        marked[glyphs[np.isin(rows, found)]] = True
    if not marked.any():
        raise GlyphError("highlight selects none of the rows that are drawn.")
    return marked
