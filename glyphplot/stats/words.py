"""Which descriptions and reasons a plot has. Its arrangement decides where they stand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..errors import GlyphError
from ..findings.clusters import Clustering, Clusters, phrases_of
from ..findings.descriptions import TOO_FEW, Phrases, describe_groups
from ..findings.measures import Measures
from ..findings.picks import Picker
from ..findings.reasons import reasons_for
from ..findings.space import fit_space
from ..options import Options
from ..tables.formatting import text_of
from .frame import Frame

# On a page: the glyphs or blocks that are described unasked, and on request.
_MOST_UNASKED = 30
_MOST_ASKED = 500
_MOST_ON_ALL_PAGES = 2_500

# A name, and what is said of it.
Entry = tuple[str, Phrases]


class Words(NamedTuple):
    """For ``glyphs`` by their positions, for ``blocks`` by their codes, and for what is neither.

    Glyphs have theirs only if nearly all do. Those of a few among many are ``others``, unless
    they are ``outliers`` that are set apart.
    """

    glyphs: Mapping[int, Phrases]
    blocks: Mapping[int, Phrases]
    outliers: Mapping[int, Phrases]
    others: Sequence[Entry]

    def __bool__(self) -> bool:
        return any(map(len, self))

    def entries(self, frame: Frame) -> list[Entry]:
        """All of them as a list, for a plot that has no place for them by the glyphs."""
        headings = frame.blocks.headings if frame.blocks else []
        blocks = [(headings[code], phrases) for code, phrases in self.blocks.items()]
        return [*blocks, *_named(frame, self.glyphs), *self.others]


NO_WORDS = Words({}, {}, {}, ())


def words_for(frame: Frame, options: Options) -> Words:
    is_refused = options.labelled is False if options.describe is None else not options.describe
    if is_refused:
        return NO_WORDS
    glyphs = _if_telling(_for_glyphs(frame, options), options)
    others = _for_colors(frame, options)
    reasons = _given_reasons(frame)
    set_apart = () if frame.outliers is None else frame.outliers.tolist()
    outliers = {glyph: reasons.pop(glyph) for glyph in set_apart}
    if not glyphs:
        others = [*_named(frame, reasons), *others]
    words = Words(glyphs, _if_telling(_for_blocks(frame, options), options), outliers, others)
    if options.describe and not words:
        raise GlyphError(
            "describe has no rows and columns to describe. Give it a table, and name the columns."
        )
    return words


def about(words: Words, frame: Frame) -> list[str]:
    """What a key says of the words."""
    every = [*words.glyphs.values(), *words.blocks.values(), *words.outliers.values()]
    text = " ".join(" ".join(each) for each in [*every, *(own for _, own in words.others)])
    sentences = []
    if ", all " in text or ", others " in text:
        has_shares = "%, " in text and not frame.rows.spec.row_wise
        sentences.append(f"In brackets: medians{' or shares' * has_shares}, the group's first.")
    if ", usually " in text:
        sentences.append("“Usually”: the middle half of the rows.")
    if sentences and frame.rows.spec.row_wise:
        whole = "total" if frame.rows.spec.row_wise == "share" else "range"
        sentences.append(f"Percentages are of each row's own {whole}.")
    return ["\n".join(sentences)] if sentences else []


def _if_telling(phrases: dict[int, Phrases], options: Options) -> dict[int, Phrases]:
    """That every group is too small to describe is not worth printing unasked."""
    is_idle = all(each == (TOO_FEW,) for each in phrases.values())
    return {} if is_idle and not options.describe else phrases


def _are_few(count: int, options: Options) -> bool:
    most = _MOST_ASKED if options.describe else _MOST_UNASKED
    are_few = options.on_a_page(count) <= most and count <= _MOST_ON_ALL_PAGES
    if options.describe and not are_few:
        raise GlyphError(
            f"describe prints words for at most {_MOST_ASKED} glyphs on a page, and "
            f"{_MOST_ON_ALL_PAGES:,} in all, not {count:,}. Use rows= or per_page=."
        )
    return are_few


def _for_glyphs(frame: Frame, options: Options) -> dict[int, Phrases]:
    is_asked = options.describe or frame.is_summary or isinstance(options.rows, Picker)
    if not is_asked or not _are_few(len(frame.index), options):
        return {}
    if frame.is_summary:
        return dict(enumerate(frame.descriptions or ())) | _given_reasons(frame)
    found = {}
    if options.describe and frame.rows.spec and frame.own_rows is not None:
        table = frame.rows.table
        space, sample = fit_space(table, Measures.drawn_in(frame.rows.spec))
        reasons = reasons_for(table, space, sample, frame.own_rows)
        found = {glyph: (reason.text,) for glyph, reason in enumerate(reasons)}
    return {**found, **_given_reasons(frame)}


def _given_reasons(frame: Frame) -> dict[int, Phrases]:
    return {glyph: (reason.text,) for glyph, reason in frame.reasons.items()}


def _for_blocks(frame: Frame, options: Options) -> dict[int, Phrases]:
    rows, levels = frame.rows, frame.rows.blocks
    if levels is None or frame.blocks is None:
        return {}
    count = len(levels.levels) + 1
    used = np.flatnonzero(np.bincount(frame.blocks.codes)[:count])
    if len(used) > (_MOST_ON_ALL_PAGES if options.describe else _MOST_UNASKED):
        return {}
    found = levels.descriptions if rows.chosen is None else None
    # The rows of a given summary are its groups, which say nothing of most of their own rows.
    if found is None and rows.spec and not frame.is_given:
        codes = levels.codes
        if rows.chosen_mask is not None:
            codes = np.where(rows.chosen_mask, codes, -1)
        found = describe_groups(rows.table, Measures.drawn_in(rows.spec), codes, count)
    return {code: found[code] for code in used.tolist()} if found else {}


def _for_colors(frame: Frame, options: Options) -> list[Entry]:
    """Clusters that are only colours."""
    clustering, rows = frame.rows.clustering, frame.rows
    are_glyphs = frame.whole > 0
    are_blocks = rows.blocks is not None and rows.blocks.descriptions is not None
    is_color = isinstance(options.color, Clusters | Clustering)
    if clustering is None or not is_color or are_glyphs or are_blocks:
        return []
    return [(text_of(name), phrases) for name, phrases in phrases_of(clustering).items() if phrases]


def _named(frame: Frame, phrases: Mapping[int, Phrases]) -> list[Entry]:
    glyphs: Ints = np.array([glyph for glyph in phrases if phrases[glyph]], dtype=np.intp)
    names = frame.names[glyphs].texts_among_groups()
    return [(name, phrases[glyph]) for name, glyph in zip(names, glyphs.tolist(), strict=True)]
