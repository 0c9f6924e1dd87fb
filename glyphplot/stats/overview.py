"""A frame of clusters with the outliers set apart: as rows of their own, in a last block."""

from dataclasses import replace

import numpy as np

from ..arguments import RowSelection
from ..rows.rows import Rows
from .base import Stat
from .frame import Blocks, Frame
from .highlight import frame_with_highlight


def frame_with_outliers(stat: Stat, rows: Rows, highlight: RowSelection) -> Frame:
    """In a summary, the outliers' groups still count them."""
    if rows.outliers is None:
        return frame_with_highlight(stat, rows, highlight)
    picked = rows.outliers.rows
    frame = stat.frame(replace(rows, singled=picked) if stat.needs.is_by_keys else rows)
    if frame.own_rows is None:
        glyphs = np.arange(len(frame.index), len(frame))
    else:
        glyphs = frame.own_rows.searchsorted(picked)
        # Highlighted rows are often alike, and side by side their labels would collide.
        frame = replace(frame, is_unordered=highlight is None)
    if not len(glyphs):
        return frame
    codes, headings = frame.blocks or Blocks(np.zeros(len(frame), np.intp), [""])
    codes = codes.astype(np.intp)
    codes[glyphs] = len(headings)
    return replace(
        frame,
        order=np.append(frame.order[~np.isin(frame.order, glyphs)], glyphs),
        blocks=Blocks(codes, [*headings, rows.outliers.finding]),
        outliers=glyphs,
    )
