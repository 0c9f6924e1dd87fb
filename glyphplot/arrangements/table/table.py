"""A table in a given room. Lengths are in points, before the text's scale."""

from functools import cache, partial

import numpy as np

from ...arrays import Floats, as_pairs
from ...drawing.shape import bind, in_context
from ...drawing.sizing import PlannedSize
from ...drawing.style import SMALLEST_TEXT, Style
from ...findings.outliers import outliers_heading
from ...guides.boxes import merged
from ...guides.table_key import table_key
from ...lengths import Size
from ...options import Options
from ...scales.signs import Signs
from ...stats.words import NO_WORDS
from ..base import Arrangement, Fit, Glyphs, Placement
from ..captions import CAPTION_WIDTHS
from ..cell_axes import CellAxes
from ..pages import Block, blocks_of, paginate
from .columns import Blank, Column, Remarks, Values, longest_side, with_even_bars
from .labels import Labels
from .lines import fixed_height, page_box
from .parts import parts_of
from .plan import GAP, Plan, plan_for

# For a row and for a group: the least height of a line, and the largest glyph.
_LINE_HEIGHTS = (15.5, 22.5)
_GLYPH_SIZES = (24.0, 33.0)
_NATURAL_WIDTH = 880.0
_NATURAL_SCALE = 1.15
_LONG = 480.0
# How much larger than their least cells are: in a figure made to suit them, and at most.
_NATURAL_STRETCH = Size(1.45, 1.4)
_MOST_STRETCHED = Size(2.0, 2.2)
# Of the text, in a room that is given.
_ENLARGED = (1.7, 1.5, 1.3, 1.15)
_SHRUNK = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03)
_FEWER_OUTLIERS = (4, 2, 0)


class Table(Arrangement):
    prefers_key_below = True

    def __init__(self, glyphs: Glyphs, options: Options, style: Style) -> None:
        super().__init__(glyphs, options, style)
        data, frame, words = glyphs.data, glyphs.data.frame, glyphs.words
        self.shape = in_context(bind(glyphs.shape, data, on_grid=True), bars_apart=True)
        self.entries = words.others
        self._pages = paginate(_blocks(glyphs), options, frame)
        self.page_count = len(self._pages)
        self.drawn = np.sort(np.concatenate([b.glyphs for page in self._pages for b in page]))
        groups = len(frame.index) if frame.is_summary else 0
        self._columns = self._make_columns(glyphs, groups)
        self._remarks = None
        if phrases := {**words.glyphs, **words.outliers}:
            self._remarks = Remarks(phrases, glyphs.caption_width, style)
        self._labels = [Labels(data, options, style, narrow) for narrow in (False, True)]
        self._is_group = np.arange(len(data)) < groups
        self._largest = _GLYPH_SIZES[frame.is_summary]
        if options.point_size:
            self._largest = options.point_size / style.text_scale
        self._plan = cache(self._make_plan)

    def leaner_forms(self, glyphs: Glyphs) -> list[Glyphs]:
        """The cells say most of what the words would, and the title counts the outliers."""
        forms = [glyphs._replace(caption_width=CAPTION_WIDTHS[-1])] if self._remarks else []
        if glyphs.words and not self._options.describe:
            forms.append(glyphs := glyphs._replace(words=NO_WORDS))
        if glyphs.data.frame.outliers is not None:
            forms += [glyphs._replace(most_outliers=count) for count in _FEWER_OUTLIERS]
        return forms

    def natural(self) -> Fit:
        for_words = self._remarks.width if self._remarks else 0
        plan = self._plan(_NATURAL_WIDTH + for_words, _NATURAL_STRETCH.width)
        scale = self._style.text_scale * (
            1 if self._options.has_any("fontsize", "size") else _NATURAL_SCALE
        )
        size = Size(plan.width, self._height(plan, self._usual_stretch(plan)))
        return self._fit(size * scale, plan, scale)

    def at_width(self, width: float, growth: float) -> Fit:
        scale = self._style.text_scale
        plan = self._plan(width / scale)
        scale = min(scale, width / plan.width + 1e-9)
        stretch = self._usual_stretch(plan)
        return self._fit(Size(width, self._height(plan, growth * stretch) * scale), plan, scale)

    def within(self, size: Size) -> Fit:
        usual = self._style.text_scale
        bands = len(self._plan(size.width / usual).bands)
        for factor in (*(() if self._options.has_any("fontsize", "size") else _ENLARGED), *_SHRUNK):
            plan = self._plan(size.width / (factor * usual))
            needed = Size(plan.width, self._height(plan, 1.2 if factor > 1 else 1))
            if needed.scale_into(size) >= factor * usual - 1e-6 and len(plan.bands) <= bands:
                break
        return self._fit(size, plan, factor * usual)

    def _make_columns(self, glyphs: Glyphs, groups: int) -> list[Column]:
        frame, style = glyphs.data.frame, self._style
        contrasts, signs = glyphs.contrasts(True), Signs.for_palette(self._options.palette)
        drawn = np.arange(len(frame))[self.drawn]
        reasons = {glyph: each for glyph, each in frame.reasons.items() if glyph in drawn}
        odd = [{g for g, r in reasons.items() if r.column == c.scale.column} for c in contrasts]
        self.key = table_key(frame, contrasts, signs, has_odd=any(odd))
        longest = longest_side(contrasts)
        columns = zip(contrasts, parts_of(self.shape, len(contrasts), style), odd, strict=True)
        return with_even_bars([Values(*each, groups, longest, signs, style) for each in columns])

    def _make_plan(self, width: float, stretch: float = _MOST_STRETCHED.width) -> Plan:
        columns = [Blank(self._largest + GAP), *self._columns, *filter(None, [self._remarks])]
        return plan_for(columns, self._labels, width, stretch)

    def _usual_stretch(self, plan: Plan) -> float:
        """Lines are set closer in a table that would else be long."""
        is_long = self._height(plan, _NATURAL_STRETCH.height) > _LONG
        return 1.08 if is_long else _NATURAL_STRETCH.height

    def _line_heights(self, plan: Plan, stretch: float) -> Floats:
        """For each glyph. Groups have one height, and rows another."""
        heights = np.empty(len(self._is_group))
        for kind, least in zip((~self._is_group, self._is_group), _LINE_HEIGHTS, strict=True):
            glyphs = np.flatnonzero(kind).tolist()
            needs = [
                plan.labels.height_of(glyphs),
                self._remarks.height_of(glyphs) if self._remarks else 0,
            ]
            sized = self._largest if self._options.point_size else 0
            heights[kind] = max(stretch * least, max(*needs, sized) + 2)
        return heights

    def _height(self, plan: Plan, stretch: float) -> float:
        """That of the longest page."""
        heights = len(plan.bands) * self._line_heights(plan, min(stretch, _MOST_STRETCHED.height))
        return max(
            fixed_height(plan, page) + sum(heights[block.glyphs].sum() for block in page)
            for page in self._pages
        )

    def _fit(self, size: Size, plan: Plan, scale: float) -> Fit:
        """Lines take up some of the spare height, and their glyphs grow with them."""
        stretches = np.linspace(_MOST_STRETCHED.height, 1, 13)
        room = size.height / scale + 1e-6
        stretch = next((each for each in stretches if self._height(plan, each) <= room), 1)
        heights = self._line_heights(plan, stretch)
        unit = heights.max()
        sizing = PlannedSize(
            min(unit - 1.5, self._largest) * scale, Size(unit, unit) * scale, scale
        )
        is_cramped = bool(self._remarks and (len(plan.bands) > 1 or self._remarks.is_long))
        place = partial(self._place, size, plan, heights, sizing)
        return Fit(size, sizing.size, place, scale < self._style.text_scale, is_cramped)

    def _place(
        self, size: Size, plan: Plan, heights: Floats, sizing: PlannedSize, page: int
    ) -> Placement:
        blocks = self._pages[page - 1]
        box, middles = page_box(plan, blocks, heights)
        # The first glyph stands at the origin, and the table in the middle of its room.
        origin = complex(plan.lead + self._largest / 2, middles[0])
        unit, room = heights.max(), size * (1 / sizing.scale)
        left = (plan.width - room.width) / 2 - origin.real
        xlim = left / unit, (left + room.width) / unit
        ylim = (-origin.imag - room.height) / unit, -origin.imag / unit
        glyphs = np.concatenate([block.glyphs for block in blocks])
        order = glyphs.argsort()
        centers = as_pairs(1j * (np.array(middles) - origin.imag) / unit)[order]
        radii = np.minimum((heights[glyphs[order]] - 1.5) * sizing.scale / sizing.size, 1)
        return Placement(
            glyphs=glyphs[order],
            centers=centers,
            sizing=sizing,
            labels=None,
            draw=CellAxes(xlim, ylim, box=merged(size, [(-origin, box)])),
            smallest_text=SMALLEST_TEXT * sizing.scale,
            radii=None if self._data.spec.size else radii,
        )


def _blocks(glyphs: Glyphs) -> list[Block]:
    frame, most = glyphs.data.frame, glyphs.most_outliers
    blocks = blocks_of(frame.order, frame.blocks, glyphs.words.blocks)
    if most is None:
        return blocks
    kept = blocks[-1].glyphs[:most]
    return blocks[:-1] + [
        Block(outliers_heading(len(kept), frame.rows.outlier_count), kept)
    ] * bool(most)
