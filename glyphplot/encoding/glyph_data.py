"""``GlyphData``: all that is drawn of each glyph, apart from its place."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..errors import GlyphError
from .badges import DOUBT_BELOW, Badge, class_badges
from .colors import Colors
from .rows import Rows


@dataclass(frozen=True)
class GlyphData:
    """Each array has an entry for each glyph.

    Attributes
    ----------
    values
        Each feature's value in 0..1, or NaN.
    ids
        The glyph's position in ``rows``, which has its name, its colour and its real values. The
        examples in a key have no ``rows``.
    outside
        For each value, 1 if it lies above its limits and -1 if below.
    true_class
        For a misclassified glyph, its entry in ``badges``; else -1.
    doubt
        The posterior where that is low; else NaN.
    reference
        The values of a second profile to compare with. One row serves all glyphs.
    pointed_out
        The feature that an example in the key draws attention to.
    """

    values: Floats
    ids: Ints
    rows: Rows | None = None
    outside: Any = None
    true_class: Ints | None = None
    doubt: Floats | None = None
    badges: tuple[Badge, ...] = ()
    reference: Floats | None = None
    reference_name: str = ""
    pointed_out: Ints | None = None

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, glyphs: Any) -> "GlyphData":
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        taken: Any = {
            name: each[glyphs]
            for name, each in own.items()
            if isinstance(each, np.ndarray) and len(each) == len(self)
        }
        return replace(self, **taken)

    @property
    def source(self) -> Rows:
        if self.rows is None:
            raise GlyphError("These glyphs were not made from a table.")
        return self.rows

    @property
    def colors(self) -> Colors:
        return self.source.colors[self.ids]

    def names(self, glyphs: Any = slice(None)) -> list[str]:
        return self.source.names[self.ids[glyphs]].texts()

    @cached_property
    def is_wrong(self) -> Mask:
        return np.zeros(len(self), bool) if self.true_class is None else self.true_class >= 0

    @cached_property
    def is_doubtful(self) -> Mask:
        return np.zeros(len(self), bool) if self.doubt is None else ~np.isnan(self.doubt)

    @cached_property
    def draw_level(self) -> Ints:
        """Where glyphs overlap, doubtful ones go over the others, and wrong ones over those."""
        return np.where(self.is_wrong, 2, self.is_doubtful)

    @cached_property
    def has_marks(self) -> bool:
        return bool(self.draw_level.any() or np.any(self.outside))


def glyph_per_row(rows: Rows, ids: Ints) -> GlyphData:
    """A glyph for each of the rows at the positions ``ids``."""
    values, outside = rows.scaled(ids)
    data = GlyphData(values, ids, rows, outside)
    if rows.classification is None:
        return data
    outcome = rows.classification.outcome
    confidence = outcome.confidence[ids]
    return replace(
        data,
        true_class=np.where(outcome.wrong, outcome.truth, -1)[ids],
        doubt=np.where(confidence < DOUBT_BELOW - 1e-9, confidence, np.nan),
        badges=class_badges(outcome.classes, rows.colors),
    )
