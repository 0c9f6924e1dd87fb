"""``GlyphData``: all that is drawn of each glyph, apart from its place."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..errors import GlyphError, counted
from ..rows.colors import Colors
from ..rows.rows import Rows
from ..scales.area import AreaScale, fit_sizes
from .aggregate import Aggregate
from .badges import Badge, class_badges


@dataclass(frozen=True)
class GlyphData:
    """Each array has an entry for each glyph.

    Attributes
    ----------
    values
        Each feature's value in 0..1, or NaN.
    ids
        The glyph's position in ``rows``, or in ``aggregate`` if it stands for many rows. Those have
        its name, its colour and its real values. The examples in a key have neither.
    outside
        For each value, 1 if it lies above its limits and -1 if below.
    other_class
        For a misclassified glyph, the entry in ``badges`` of the class that its colour does not
        show: the true one, or for a dot the predicted. Else -1.
    held_out
        Whether a dot was not trained on, if others were.
    radii
        The glyph's size as a share of the full size, if ``size_scale`` sets that.
    doubt
        The posterior where that is low; else NaN.
    reference
        The values of a second profile to compare with. One row serves all glyphs, unless there
        is a ``reference_for_each``.
    pointed_out
        The feature that an example in the key draws attention to.
    highlighted
        Whether the glyph is brought forward, if any is.
    low, high
        The ends of a summary's spread, in 0..1.
    mostly_missing
        For each value, whether most of a summary's rows lack it.
    count_share, wrong_share
        A summary's rows as a share of the largest's, and the share of them that is misclassified.
    mix
        The share of a summary's rows that has each of ``mix_swatches``.
    """

    values: Floats
    ids: Ints
    rows: Rows | None = None
    outside: Any = None
    other_class: Ints | None = None
    doubt: Floats | None = None
    badges: tuple[Badge, ...] = ()
    reference: Floats | None = None
    reference_name: str = ""
    reference_for_each: bool = False
    pointed_out: Ints | None = None
    held_out: Mask | None = None
    radii: Floats | None = None
    size_scale: AreaScale | None = None
    highlighted: Mask | None = None
    aggregate: Aggregate | None = None
    low: Floats | None = None
    high: Floats | None = None
    mostly_missing: Mask | None = None
    count_share: Floats | None = None
    wrong_share: Floats | None = None
    mix: Floats | None = None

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
        return (self.aggregate or self.source).colors[self.ids]

    @property
    def note(self) -> str:
        """What was done to the rows, if they were summarised."""
        return self.aggregate.grouping.note if self.aggregate else ""

    @property
    def mix_swatches(self) -> Floats:
        return self.source.colors.swatches

    def with_colors(self, colors: Colors) -> "GlyphData":
        """``colors`` are for all the rows or groups that ``ids`` refer to."""
        if self.aggregate:
            return replace(self, aggregate=replace(self.aggregate, colors=colors))
        return replace(self, rows=replace(self.source, colors=colors))

    def names(self, glyphs: Any = slice(None)) -> list[str]:
        names = self.aggregate.grouping.names if self.aggregate else self.source.names
        return names[self.ids[glyphs]].texts()

    def details(self, glyphs: Any = slice(None), brief: bool = False) -> list[str]:
        """What a summary's label says under its name, in up to ``detail_lines`` lines."""
        if self.aggregate is None or not self.detail_lines:
            return []
        ids = self.ids[glyphs]
        counts = self.aggregate.grouping.counts[ids]
        texts = [f"{count:,}" if brief else counted(count) for count in counts]
        if self.wrong_share is None or self.aggregate.wrong is None:
            return texts
        mistakes = zip(texts, self.aggregate.wrong[ids], strict=True)
        return [f"{text}\n{wrong:,} wrong" if wrong else text for text, wrong in mistakes]

    @property
    def detail_lines(self) -> int:
        return (self.count_share is not None) + (self.wrong_share is not None)

    def value_texts(self, glyph: int) -> list[str]:
        """A glyph's real values, or "" where it has none."""
        spec = self.source.spec
        row = self.ids[glyph]
        numbers = (
            self.aggregate.center[row]
            if self.aggregate
            else np.ravel([*self.source.numbers([row])])
        )
        if spec.row_wise == "share":
            return [f"{share:.0%}" if share > 0 else "" for share in self.values[glyph]]
        pairs = zip(spec.values(), numbers, strict=True)
        return ["" if np.isnan(number) else scale.text(number) for scale, number in pairs]

    def members(self) -> tuple[Ints, Ints]:
        """The positions of the rows that are drawn, and each one's glyph."""
        codes = self.aggregate.grouping.codes if self.aggregate else None
        if self.aggregate is None or codes is None:
            return self.ids, np.arange(len(self))
        glyph_of_group = np.full(len(self.aggregate.center) + 1, -1)
        glyph_of_group[self.ids] = np.arange(len(self))
        glyphs = glyph_of_group[codes]
        rows = np.flatnonzero(glyphs >= 0)
        return rows, glyphs[rows]

    @cached_property
    def is_wrong(self) -> Mask:
        return np.zeros(len(self), bool) if self.other_class is None else self.other_class >= 0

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
    badges = class_badges(outcome.classes, rows.colors)
    if not rows.shows_values:
        held_out = outcome.tested[ids] if (outcome.trained & ~outcome.tested).any() else None
        predicted = np.where(outcome.wrong, outcome.predicted, -1)[ids]
        return replace(data, other_class=predicted, badges=badges, held_out=held_out)
    confidence = outcome.confidence[ids]
    return replace(
        data,
        other_class=np.where(outcome.wrong, outcome.truth, -1)[ids],
        doubt=np.where(confidence < (outcome.doubt or 0) - 1e-9, confidence, np.nan),
        badges=badges,
    )


def glyph_per_group(rows: Rows, aggregate: Aggregate) -> GlyphData:
    """A glyph for each group, on the scales of the rows."""
    count = len(aggregate.center)
    values, outside = rows.spec.scaled(aggregate.center.T, count)
    data = GlyphData(values, np.arange(count), rows, outside, aggregate=aggregate)
    counts = aggregate.grouping.counts
    if aggregate.low is not None and aggregate.high is not None:
        ends = [
            rows.spec.scaled(end.T, count, aggregate.center)[0]
            for end in (aggregate.low, aggregate.high)
        ]
        # On a reversed scale, the low end is drawn further out.
        low, high = np.minimum(*ends), np.maximum(*ends)
        if aggregate.grouping.codes is not None:
            low[counts == 1] = high[counts == 1] = np.nan
        data = replace(data, low=low, high=high)
    if counts is None:
        return data
    is_mixed = aggregate.mix is not None and (aggregate.mix.max(axis=1) < counts).any()
    is_confusion = aggregate.grouping.cross is not None and aggregate.grouping.cross.is_confusion
    has_mistakes = aggregate.wrong is not None and aggregate.wrong.any() and not is_confusion
    return replace(
        data,
        mostly_missing=aggregate.mostly_missing,
        count_share=counts / max(counts.max(), 1),
        wrong_share=aggregate.wrong / counts if has_mistakes else None,
        mix=aggregate.mix / counts[:, None] if is_mixed else None,
    )


def with_sizes(
    data: GlyphData, size: Any, counts: Any, of_glyphs: Callable[[Floats, Any], Floats]
) -> GlyphData:
    """The glyphs with areas in proportion to the column ``size``, if there is one."""
    if size is None or not len(data):
        return data
    radii, scale = fit_sizes(data.source.table, size, counts, of_glyphs)
    return replace(data, radii=radii, size_scale=scale)
