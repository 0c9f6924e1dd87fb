"""Lines on one web need colours of their own to be told apart, and the legend names them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array

from ...arguments import Palette
from ...arrays import Ints, Mask
from ...encoding.patterns import with_patterns
from ...errors import counted
from ...options import Options
from ...rows.colors import Colors
from ...scales.palette import CLASS_COLORS, MISSING_COLOR, MOST_CLASSES, class_colors, is_print
from ...stats.frame import Frame
from ...tables.word_order import natural_key

_CROWD_COLOR = "#7b828c"


def own_colors(frame: Frame, highlighted: Mask | None, options: Options) -> Colors | None:
    """A colour for each glyph, or for each highlighted one, if those are few enough."""
    glyphs = np.arange(len(frame)) if highlighted is None else np.flatnonzero(highlighted)
    assign = _by_name if frame.is_summary else _by_row
    if (found := assign(frame, glyphs, options.palette)) is None:
        return None
    codes = np.full(len(frame), -1)
    codes[glyphs], names, swatches = found
    rest = MISSING_COLOR if highlighted is None else _CROWD_COLOR
    others = f"{len(frame) - len(glyphs):,} others"
    colors = Colors(to_rgba_array([*swatches, rest]), codes, names=tuple(names), other=others)
    colors = with_patterns(colors, options, has_fill=False)
    if options.labelled is False:
        return replace(colors, names=())
    if frame.counts is None:
        return colors
    counts = np.bincount(codes + 1, frame.counts)[1:].astype(int)
    pairs = zip(names, counts, strict=True)
    return replace(colors, names=tuple(f"{name} ({counted(count)})" for name, count in pairs))


class _Assigned(NamedTuple):
    """Each glyph's entry in the legend, and the entries' names and colours."""

    codes: Ints
    names: list[str]
    colors: list[str]


def _by_name(frame: Frame, glyphs: Ints, palette: Palette) -> _Assigned | None:
    """A level has one colour on every web."""
    codes, distinct = pd.factorize(np.array(frame.names[glyphs].texts(), dtype=object))
    names = distinct.tolist()
    if len(names) > MOST_CLASSES:
        return None
    return _Assigned(codes, names, class_colors(names, names, palette))


def _by_row(frame: Frame, glyphs: Ints, palette: Palette) -> _Assigned | None:
    """Colours are handed out by name and then by values, so that sorting the table changes none."""
    if len(glyphs) > len(CLASS_COLORS):
        return None
    names = frame.names[glyphs].texts()
    order = list(range(len(glyphs)))
    if not (isinstance(palette, list | tuple) or is_print(palette)):
        scaled = frame.rows.scaled(frame.members(glyphs)[0])
        values = np.nan_to_num(scaled, nan=-1).tolist()
        order.sort(key=lambda i: (natural_key(names[i]), values[i]))
    entries = list(frame.names[glyphs[order]].entries)
    colors = class_colors(entries, entries, palette)
    return _Assigned(np.arange(len(glyphs)), names, [colors[i] for i in np.argsort(order)])
