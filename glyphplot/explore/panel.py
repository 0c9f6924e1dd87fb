"""What the page's script is told about one Axes of glyphs. Lengths are pixels from the top left."""

from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.axis import Axis
from matplotlib.ticker import LogFormatter, ScalarFormatter

from ..arrays import Floats, as_pairs
from ..drawing.artists import axes_of
from ..drawing.collection import GlyphCollection
from ..drawing.sizing import CellSize
from ..glyphs.spider.collection import WebCollection
from ..tables.columns import read_column
from ..tables.formatting import text_of
from .tooltips import feature_names, tooltips

# There are ticks for each of these magnifications.
_ZOOMS = (1, 2, 4, 8, 16, 32)

# Becomes JSON.
Description = dict[str, object]


def describe_panel(glyphs: GlyphCollection) -> Description:
    ax = axes_of(glyphs)
    data = glyphs.data
    height = ax.figure.figure.bbox.height
    about = tooltips(glyphs, slice(None))
    colors = data.colors
    classes = None
    if colors.codes is not None and colors.names:
        ids = [colors.class_id(code) for code in [*range(len(colors.names)), -1]]
        classes = [ids[code] for code in colors.codes]
    tips = None
    if isinstance(glyphs, WebCollection):
        tips = _listed(as_pairs(glyphs.tips().conj()).reshape(len(data), -1, 2))
    box = ax.bbox
    return {
        "firstId": glyphs.first_id,
        "box": [box.x0, height - box.y1, box.x1, height - box.y0],
        "labels": data.names(),
        "names": [name for name, _ in about[0]] if about else [],
        "features": len(data.frame.center),
        "values": [[value for _, value in pairs] for pairs in about],
        "classes": classes,
        "centers": _listed(as_pairs(glyphs.centers().conj() + 1j * height)),
        "extents": _listed(np.broadcast_to(glyphs.half_extents(), (len(data), 2))),
        "tips": tips,
        "inCells": glyphs.sizing.in_cells,
        "labelled": glyphs.labels is not None and tips is None,
        "blocks": None if glyphs.blocks is None else glyphs.blocks.tolist(),
        "ranks": _ranks(glyphs) if _is_sortable(glyphs) else None,
        "ticks": [_ticks(axis) for axis in (ax.xaxis, ax.yaxis)] if ax.axison else None,
    }


def _listed(numbers: Floats | pd.Series) -> object:
    """JSON has null, and no NaN."""
    found = np.round(np.asarray(numbers), 2).astype(object)
    found[~np.isfinite(numbers)] = None
    return found.tolist()


def _is_sortable(glyphs: GlyphCollection) -> bool:
    is_grid = glyphs.blocks is not None and isinstance(glyphs.sizing, CellSize)
    return is_grid and not glyphs.annotated and len(glyphs.data) > 1


def _ranks(glyphs: GlyphCollection) -> list[tuple[str, object]]:
    """For each column that the page shows, each glyph's place in its order."""
    data = glyphs.data
    frame, colors = data.frame, data.colors
    columns = dict(zip(feature_names(glyphs), frame.center, strict=True))
    if frame.counts is not None:
        columns["rows"] = frame.counts.astype(float)
    for series in frame.others:
        columns[text_of(series.name)] = read_column(series).numbers
    columns = {name: numbers[data.ids] for name, numbers in columns.items()}
    if colors.numbers is not None:
        columns.setdefault(colors.title, colors.numbers)
    elif colors.title and colors.codes is not None:
        columns.setdefault(colors.title, np.where(colors.codes < 0, np.nan, colors.codes))
    return [(name, _listed(pd.Series(each).rank(method="dense"))) for name, each in columns.items()]


def _ticks(axis: Axis) -> list[list[tuple[float, str]]]:
    """For each magnification, the ticks' shares of the axis and their texts."""
    if not axis.get_visible() or not any(each.get_visible() for each in axis.get_ticklabels()):
        return [[] for _ in _ZOOMS]
    scale, whole = axis.get_transform(), tuple(axis.get_view_interval())
    start, end = scale.transform(whole)
    formatter = axis.get_major_formatter()
    levels = []
    for zoom in _ZOOMS:
        edges = scale.inverted().transform(np.linspace(start, end, zoom + 1))
        found: dict[float, str] = {}
        for window in pairwise(edges):
            axis.set_view_interval(*window, ignore=True)
            values = [
                each for each in axis.get_majorticklocs() if min(window) <= each <= max(window)
            ]
            if isinstance(formatter, ScalarFormatter | LogFormatter):
                texts = [f"{round(each, 12) + 0.0:.10g}" for each in values]
            else:
                texts = [text.replace(r"\$", "$") for text in formatter.format_ticks(values)]
            shares = (scale.transform(np.array(values, float)) - start) / (end - start)
            found.update(zip(shares.round(6).tolist(), texts, strict=True))
        levels.append(list(found.items()))
    axis.set_view_interval(whole[0], whole[1], ignore=True)
    return levels
