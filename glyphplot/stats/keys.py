"""A glyph for each level of a column, or for each pair of levels of two."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..algorithms.by_group import combine
from ..arguments import Source
from ..arrays import Ints
from ..errors import GlyphError, counted, quoted
from ..rows.levels import Levels, levels_of
from ..rows.read import Needs
from ..rows.rows import Rows
from ..tables.formatting import text_of
from .base import Stat
from .frame import Blocks, Cross, Frame
from .groups import Statistics, frame_of_groups

_MOST_CONTINUOUS = 2_500
_MOST_TABLE_CELLS = 10_000


class ByKeys(Stat):
    def __init__(self, keys: Sequence[Source], statistics: Statistics) -> None:
        if not 1 <= len(keys) <= 2:
            raise GlyphError(
                f"by takes one or two columns, not {len(keys)}. Combine the others first."
            )
        self.needs = Needs(counts=True, keys=keys)
        self._statistics = statistics

    def frame(self, rows: Rows) -> Frame:
        keys = [_read_key(rows, source) for source in self.needs.keys]
        dividers = [rows.blocks, *keys] if rows.blocks else keys
        groups, levels = combine(
            [each.codes for each in dividers],
            [len(each.levels) + 1 for each in dividers],
            rows.chosen_mask,
        )
        indexes = [each.index(codes) for each, codes in zip(dividers, levels, strict=True)]
        key_levels = levels[-len(keys) :]
        texts = [_picked(key.headings(), own) for key, own in zip(keys, key_levels, strict=True)]
        what = " and ".join("predicted " * key.predicted + text_of(key.name) for key in keys)
        counts = groups.counts
        frame = frame_of_groups(
            rows,
            groups,
            self._statistics,
            index=pd.MultiIndex.from_arrays(indexes) if indexes[1:] else indexes[0],
            names=[", ".join(each) for each in zip(*texts, strict=True)],
            note=f"{counted(counts.sum())} in {counted(len(counts), 'group')} by {what}.",
            blocks=Blocks(levels[0], rows.blocks.headings()) if rows.blocks else None,
        )
        if len(keys) == 2 and not rows.blocks:
            return replace(frame, cross=_cross(keys[0], keys[1], *key_levels))
        return frame


def _read_key(rows: Rows, source: Source) -> Levels:
    key = levels_of(rows.table, rows.outcome, source, "by")
    if len(key.levels) > _MOST_CONTINUOUS and isinstance(key.levels[0], float):
        raise GlyphError(
            f"by={quoted(key.name)} has {len(key.levels):,} distinct numbers. "
            "Bin them with pd.cut or pd.qcut."
        )
    return key


def _picked(texts: list[str], codes: Ints) -> list[str]:
    return [texts[code] for code in codes]


def _cross(down: Levels, across: Levels, line_levels: Ints, column_levels: Ints) -> Cross | None:
    lines, columns = np.unique(line_levels), np.unique(column_levels)
    is_confusion = down.predicted != across.predicted and down.name == across.name
    if is_confusion and down.levels == across.levels:
        # A confusion matrix is square, so that its diagonal is the right answers.
        classes = np.setdiff1d(np.union1d(lines, columns), [len(down.levels)])
        lines, columns = np.union1d(lines, classes), np.union1d(columns, classes)
    if len(lines) * len(columns) > _MOST_TABLE_CELLS:
        return None

    def title(key: Levels) -> str:
        return f"True {key.title}" if is_confusion and not key.predicted else key.title

    return Cross(
        lines=lines.searchsorted(line_levels),
        columns=columns.searchsorted(column_levels),
        line_names=_picked(down.texts(), lines),
        column_names=_picked(across.texts(), columns),
        line_title=title(down),
        column_title=title(across),
        is_confusion=is_confusion,
    )
