"""Dealing glyphs into groups, and the groups onto pages."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..errors import GlyphError
from ..findings.descriptions import Phrases
from ..options import Options
from ..stats.frame import Blocks, Frame

MAX_GROUPS = 100


class Block(NamedTuple):
    """The glyphs under one heading, in reading order."""

    heading: str | None
    glyphs: Ints
    description: Phrases = ()


def blocks_of(
    order: Ints, groups: Blocks | None, descriptions: Mapping[int, Phrases]
) -> list[Block]:
    if groups is None:
        return [Block(None, order)]
    codes = groups.codes[order]
    counts = np.bincount(codes)
    used = np.flatnonzero(counts)
    members = np.split(order[codes.argsort(kind="stable")], counts[used].cumsum()[:-1])
    pairs = zip(used.tolist(), members, strict=True)
    return [Block(groups.headings[i] or None, own, descriptions.get(i, ())) for i, own in pairs]


def paginate(blocks: list[Block], options: Options, frame: Frame) -> list[list[Block]]:
    """Pages of blocks, whose headings now count their rows."""

    def rows_in(glyphs: Ints) -> int:
        if frame.counts is None:
            return len(glyphs)
        # A row that is singled out is counted in its group.
        return int(frame.counts[glyphs[glyphs < len(frame.index)]].sum())

    total = sum(len(block.glyphs) for block in blocks)
    per_page = options.per_page or total
    pages: list[list[Block]] = [[] for _ in range(0, total, per_page)]
    if (options.page or 1) > len(pages):
        raise GlyphError(f"There is no page {options.page}: the last is {len(pages)}.")
    done = 0
    for heading, glyphs, description in blocks:
        breaks = range(per_page - done % per_page, len(glyphs), per_page)
        for piece in np.split(glyphs, breaks):
            count = f"{rows_in(piece):,}" + (f" of {rows_in(glyphs):,}" if breaks else "")
            text = f"{heading} ({count})" if heading and count not in ("0", "1") else heading
            pages[done // per_page].append(Block(text, piece, description))
            done += len(piece)
    if (most := max(map(len, pages))) > MAX_GROUPS:
        raise GlyphError(
            f"group makes {most:,} blocks on a page; the limit is {MAX_GROUPS}. "
            "Use per_page=, or by= for one glyph each."
        )
    return pages
