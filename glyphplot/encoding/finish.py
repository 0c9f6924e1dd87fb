"""The one path from a frame to glyphs: for plots, bins, bare artists and ``set_data``."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.colors import to_hex

from ..arguments import RowSelection
from ..arrays import Floats, Mask
from ..rows.colors import Colors
from ..rows.reference import Reference
from ..scales.area import AreaScale
from ..scales.spec import Spec
from ..stats.frame import Frame
from ..stats.highlight import highlighted_glyphs
from .class_marks import class_marks
from .glyph_data import Bars, GlyphData, Spread

# Beside groups, a lone row is drawn this much smaller.
OUTLIER_RADIUS = 0.4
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
    highlighted = highlighted_glyphs(frame, encoding.highlight)
    if encoding.coloring is not None:
        frame = replace(frame, colors=encoding.coloring(frame, highlighted))
    values, outside = spec.scaled(frame.center[shown], len(frame))
    radii = None
    if spec.size is not None:
        sizes = _sizes(frame)
        area = spec.size.covering(sizes)
        spec, radii = replace(spec, size=area), area.radii(sizes)
    elif frame.is_summary and frame.outliers is not None:
        radii = np.ones(len(frame))
        radii[frame.outliers] = OUTLIER_RADIUS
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
    first, first_side = spec.scaled(frame.low, len(frame), center)
    second, second_side = spec.scaled(frame.high, len(frame), center)
    # On a reversed scale, the low end is drawn further out.
    low, high = np.minimum(first, second), np.maximum(first, second)
    # Cut off at a limit, a spread that lies wholly beyond it would look like none at all.
    is_beyond = first_side * second_side > 0
    low[is_beyond] = high[is_beyond] = np.nan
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
    shares = counts / max(counts.max(), 1)
    shares[len(frame.index) :] = np.nan
    if wrong is None and np.ptp(counts[: len(frame.index)]) == 0:
        # Bars that are all full say nothing.
        shares[:] = np.nan
    return Bars(shares, wrong, mix, colors)
