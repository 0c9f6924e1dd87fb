"""``GlyphData``: all that is drawn of each glyph, apart from its place."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Mask, PerGlyph, Selection, Sides
from ..errors import GlyphError, counted
from ..rows.colors import Colors
from ..rows.reference import Reference
from ..scales.spec import Origin, Spec
from ..stats.frame import Frame
from ..tables.formatting import percent_text
from .class_marks import ClassMarks


@dataclass(frozen=True)
class Spread(PerGlyph):
    """The ends of each value's spread, in 0..1, or NaN."""

    low: Floats
    high: Floats


@dataclass(frozen=True)
class Bars(PerGlyph):
    """What the bars under a glyph show, as shares.

    ``count`` is of the largest glyph's rows, or NaN for no bar. ``wrong`` is of its own, and so is
    ``mix``, which has a column for each of ``mix_colors``.
    """

    count: Floats
    wrong: Floats | None
    mix: Floats | None
    mix_colors: tuple[str, ...]


@dataclass(frozen=True)
class GlyphData(PerGlyph):
    """Each array has an entry for each glyph.

    Attributes
    ----------
    values, outside
        Each feature's value in 0..1, or NaN; and on which side of its limits the real one lies.
    ids
        The glyph's position in ``made_from``, which the examples in a key lack.
    spec
        The scales that it is drawn on.
    radii
        Its size as a share of the full size, if the spec has a scale for that.
    highlighted
        Whether it is brought forward, if any is.
    pointed_out
        The feature that an example in the key draws attention to.
    """

    values: Floats
    outside: Sides
    ids: Ints
    made_from: Frame | None = None
    spec: Spec = field(default_factory=lambda: Spec({}, Origin()))
    spread: Spread | None = None
    mostly_missing: Mask | None = None
    reference: Reference | None = None
    radii: Floats | None = None
    highlighted: Mask | None = None
    class_marks: ClassMarks | None = None
    bars: Bars | None = None
    pointed_out: Ints | None = None

    @classmethod
    def example(cls, values: Floats) -> "GlyphData":
        return cls(values, np.zeros(values.shape, np.int8), np.arange(len(values)))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def frame(self) -> Frame:
        if self.made_from is None:
            raise GlyphError("These glyphs were not made from a table.")
        return self.made_from

    @property
    def colors(self) -> Colors:
        return self.frame.colors[self.ids]

    def names(self, glyphs: Selection = slice(None)) -> list[str]:
        return self.frame.names[self.ids[glyphs]].texts()

    def details(
        self, glyphs: Selection = slice(None), brief: bool = False, roomy: bool = False
    ) -> list[str]:
        """What a label says under its name, in up to ``detail_lines`` lines."""
        frame, ids = self.frame, self.ids[glyphs]
        if frame.counts is None:
            return []
        counts = frame.counts[ids]
        texts = [f"{count:,}" if brief else counted(count) for count in counts]
        if frame.whole and roomy:
            shares = map(percent_text, counts / frame.whole)
            texts = [f"{text}, {share}" for text, share in zip(texts, shares, strict=True)]
        if frame.wrong is None or self.detail_lines < 2:
            return texts
        mistakes = zip(texts, frame.wrong[ids], strict=True)
        return [f"{text}\n{wrong:,} wrong" if wrong else text for text, wrong in mistakes]

    @property
    def detail_lines(self) -> int:
        return 0 if self.bars is None else 1 + (self.bars.wrong is not None)

    def value_texts(self, glyph: int) -> list[str]:
        """A glyph's real values, or "" where it has none."""
        if self.spec.row_wise == "share":
            return [f"{share:.0%}" if share > 0 else "" for share in self.values[glyph]]
        numbers = [column[self.ids[glyph]] for column in self.frame.center]
        pairs = zip(self.spec.values(), numbers, strict=True)
        return [
            "" if np.isnan(number) else self.frame.text(scale, number) for scale, number in pairs
        ]

    @cached_property
    def is_wrong(self) -> Mask:
        marks = self.class_marks
        return (marks.badged >= 0) | (marks.ringed >= 0) if marks else np.zeros(len(self), bool)

    @cached_property
    def is_doubtful(self) -> Mask:
        return ~np.isnan(self.class_marks.doubt) if self.class_marks else np.zeros(len(self), bool)

    @cached_property
    def draw_level(self) -> Ints:
        """Where glyphs overlap, doubtful ones go over the others, and wrong ones over those."""
        return np.where(self.is_wrong, 2, self.is_doubtful)

    @cached_property
    def has_badges(self) -> bool:
        return bool(self.class_marks and (self.class_marks.badged >= 0).any())

    @cached_property
    def has_rings(self) -> bool:
        return bool(self.class_marks and (self.class_marks.ringed >= 0).any())

    @property
    def is_summary(self) -> bool:
        return self.made_from is not None and self.made_from.is_summary

    @cached_property
    def needs_square(self) -> bool:
        """Whether a classifier's marks, or a summary's, take a glyph's whole square."""
        return self.is_summary or bool(self.draw_level.any())
