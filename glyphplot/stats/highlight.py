"""What ``highlight`` brings forward: whole glyphs, or rows that get glyphs of their own."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arguments import RowSelection
from ..arrays import Ints, Mask
from ..errors import GlyphError, counted
from ..rows.rows import Rows
from ..tables.formatting import text_of
from ..tables.labels import find_rows
from .base import Stat
from .frame import Frame

_MOST_SINGLED = 100


def frame_with_highlight(stat: Stat, rows: Rows, highlight: RowSelection) -> Frame:
    """A group's glyph says nothing of one of its rows, so such a row is drawn as well."""
    if highlight is None:
        return stat.frame(rows)
    if stat.has_fixed_groups:
        frame = stat.frame(rows)
        if frame.glyph_of_row is None or _named(frame, highlight).any():
            return frame
        found = _found(rows, highlight, frame.glyph_of_row >= 0)
        if len(frame.members(np.unique(frame.glyph_of_row[found]))[0]) == len(found):
            return frame
    else:
        found = _found(rows, highlight, rows.chosen_mask)
    if len(found) > _MOST_SINGLED:
        raise GlyphError(
            f"highlight selects {counted(len(found))} that are not whole groups, and at most "
            f"{_MOST_SINGLED} fit beside a summary. Give the mask as color, or use by=False."
        )
    return stat.frame(replace(rows, singled=found))


def highlighted_glyphs(frame: Frame, highlight: RowSelection) -> Mask | None:
    if highlight is None:
        return None
    if frame.rows.singled is not None and frame.own_rows is not None:
        return np.isin(frame.own_rows, frame.rows.singled)
    if frame.rows.singled is not None:
        return np.arange(len(frame)) >= len(frame.index)
    if frame.is_summary and (named := _named(frame, highlight)).any():
        return named
    rows, glyphs = frame.members(np.arange(len(frame)))
    found = _found(frame.rows, highlight, np.isin(np.arange(len(frame.rows)), rows))
    return np.isin(np.arange(len(frame)), glyphs[np.isin(rows, found)])


def _named(frame: Frame, highlight: RowSelection) -> Mask:
    """The summaries that are asked for by their own names or levels."""
    wanted = highlight if isinstance(highlight, list) else [highlight]
    labels = [each for each in wanted if isinstance(each, tuple) or pd.api.types.is_scalar(each)]
    is_mask = len(wanted) == len(frame.rows) and all(map(pd.api.types.is_bool, wanted))
    texts = [] if is_mask else list(map(text_of, labels))
    levels = [text_of(level) for level in frame.index]
    return np.isin(levels, texts) | np.isin(frame.names.texts(), texts)


def _found(rows: Rows, highlight: RowSelection, is_drawn: Mask | None) -> Ints:
    """The selected rows among those that are drawn, which by default are all."""
    found = find_rows(rows.table, rows.names, highlight, "highlight")
    drawn = found if is_drawn is None else found[is_drawn[found]]
    if not len(drawn):
        raise GlyphError("highlight selects none of the rows that are drawn.")
    return drawn
