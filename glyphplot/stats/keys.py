"""A glyph for each level of a column, or for each pair of levels of two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..algorithms.by_group import GroupedRows, combine
from ..arguments import Source
from ..arrays import Codes, Ints
from ..errors import GlyphError, counted, quoted
from ..rows.levels import Levels, levels_of
from ..rows.read import Needs
from ..rows.rows import Rows
from ..tables.formatting import text_of
from .base import Stat
from .frame import Blocks, Cross, Frame
from .groups import Statistics, frame_of_groups

_MOST_CONTINUOUS = 2_500


class Division(NamedTuple):
    """Groups of rows, with each one's block, its level in each of the ``keys``, and its entry."""

    groups: GroupedRows
    blocks: Blocks | None
    keys: list[Levels]
    levels: Sequence[Ints]
    entries: pd.Index


class ByKeys(Stat):
    """If the rows are ``labelled`` by a column that is constant in each group, that names them."""

    def __init__(self, keys: Sequence[Source], statistics: Statistics, is_labelled: bool) -> None:
        if not 1 <= len(keys) <= 2:
            raise GlyphError(
                f"by takes one or two columns, not {len(keys)}. For more, draw df.groupby(columns)."
            )
        self.needs = Needs(counts=True, is_by_keys=True, keys=keys)
        self._statistics = statistics
        self._is_labelled = is_labelled

    def frame(self, rows: Rows) -> Frame:
        groups, blocks, keys, levels, index = self._divide(rows)
        cross = None
        if rows.blocks and blocks:
            inner = [index.get_level_values(i) for i in range(index.nlevels)]
            index = pd.MultiIndex.from_arrays([rows.blocks.index(blocks.codes), *inner])
        elif len(keys) == 2:
            cross = _cross(keys[0], keys[1], *levels)

        texts = [_picked(key.headings(), own) for key, own in zip(keys, levels, strict=True)]
        names = [", ".join(each) for each in zip(*texts, strict=True)]
        labels = _shared_labels(rows, groups) if self._is_labelled else None

        what = " and ".join("predicted " * key.predicted + text_of(key.name) for key in keys)
        total = groups.counts.sum()
        note = f"{counted(total)} in {counted(len(names), 'group')} by {what}."
        if keyless := rows.chosen_count - total:
            note += f" {counted(keyless)} in no group."
        frame = frame_of_groups(
            rows,
            groups,
            self._statistics,
            index=index,
            names=labels or names,
            note=note,
            blocks=blocks,
            cross=cross,
        )
        found = keys[0].descriptions
        if found is None or len(keys) > 1 or blocks:
            return frame
        # The sentence on the clusters says all that the note would.
        described = [found[level] for level in levels[0]] if rows.chosen is None else None
        return replace(frame, note="", whole=int(total), described=described)

    def _divide(self, rows: Rows) -> Division:
        keys = [_read_key(rows, source) for source in self.needs.keys]
        sizes = [len(key.levels) + 1 for key in keys]
        groups, blocks, levels = divide(rows, [key.codes for key in keys], sizes)
        indexes = [key.index(codes) for key, codes in zip(keys, levels, strict=True)]
        index = pd.MultiIndex.from_arrays(indexes) if indexes[1:] else indexes[0]
        return Division(groups, blocks, keys, levels, index)


def divide(
    rows: Rows, keys: list[Codes], sizes: list[int]
) -> tuple[GroupedRows, Blocks | None, Sequence[Ints]]:
    """The chosen rows by block and by these codes; each group's block, and its code in each key."""
    if rows.blocks is None:
        groups, levels = combine(keys, sizes, rows.chosen_mask)
        return groups, None, levels
    blocks = len(rows.blocks.levels) + 1
    groups, levels = combine([rows.blocks.codes, *keys], [blocks, *sizes], rows.chosen_mask)
    return groups, Blocks(levels[0], rows.blocks.headings()), levels[1:]


def _shared_labels(rows: Rows, groups: GroupedRows) -> list[str] | None:
    """The label that each group's rows share, if they do in every group."""
    entries = rows.names.entries
    hashable = entries.map(text_of) if entries.dtype == object else entries
    codes, labels = hashable.factorize(use_na_sentinel=False)
    gathered = groups.gather(codes)
    first = gathered[groups.starts]
    if (gathered != first.repeat(groups.counts)).any():
        return None
    return replace(rows.names, entries=labels[first]).texts()


def _read_key(rows: Rows, source: Source) -> Levels:
    key = levels_of(rows.table, rows.outcome, rows.clustering, source, "by")
    if len(key.levels) > _MOST_CONTINUOUS and isinstance(key.levels[0], float):
        raise GlyphError(
            f"by={quoted(key.name)} has {len(key.levels):,} distinct numbers. "
            "Bin them with pd.cut or pd.qcut."
        )
    return key


def _picked(texts: list[str], codes: Ints) -> list[str]:
    return [texts[code] for code in codes]


def _cross(down: Levels, across: Levels, line_levels: Ints, column_levels: Ints) -> Cross:
    lines, columns = np.unique(line_levels), np.unique(column_levels)
    is_confusion = down.predicted != across.predicted and down.name == across.name
    if is_confusion and down.levels == across.levels:
        # A confusion matrix is square, so that its diagonal is the right answers.
        classes = np.setdiff1d(np.union1d(lines, columns), [len(down.levels)])
        lines, columns = np.union1d(lines, classes), np.union1d(columns, classes)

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
