"""Where a spider's webs go: one, or one for each group."""

import numpy as np

from ...arrangements.base import Arrangement, Glyphs
from ...arrangements.close_up import CloseUp
from ...arrangements.pages import Block, blocks_of, paginate
from ...arrangements.plane import Plane
from ...drawing.sizing import Labels
from ...drawing.style import Style
from ...errors import GlyphError, counted
from ...layouts.base import Layout
from ...options import Options
from ...rows.read import Needs
from .collection import WebCollection, is_density, marked_glyphs
from .shape import SpiderShape
from .web import Web

MAX_WEBS = 25
_MOST_ANNOTATED = 6
_MOST_NAMED_GROUPS = 30
_MOST_NAMED_ROWS = 10


class OnWebs(Layout):
    def check(self, needs: Needs) -> None:
        names = ["x", "y", "size", "dodge", "sort", "transform"]
        if self.options.layout != "grid":
            names.append("layout")
        reason = "its rows share one web, unlike stars, though group= gives several"
        self.options.forbid("A spider", names, reason)
        super().check(needs)

    def arrange(self, glyphs: Glyphs, plane: Plane | None, style: Style) -> Arrangement:
        return Webs(glyphs, self.options, style)


class Webs(CloseUp):
    collection = WebCollection
    shape: SpiderShape

    def __init__(self, glyphs: Glyphs, options: Options, style: Style) -> None:
        super().__init__(glyphs, options, style)
        # Made once here, so that wrong ticks are refused before there is a figure.
        Web(self.shape, style, options.annotate)
        if is_density(self.shape):
            marked, drawn = marked_glyphs(self._data, np.arange(len(self._data)))
            if len(drawn) < marked:
                note = f"{counted(marked)} have marks, of which a sample is drawn."
                self.notes = [note]

    def _deal(self) -> list[list[Block]]:
        data, options = self._data, self._options
        blocks = data.frame.blocks if options.group is not None else None
        pages = paginate(blocks_of(data.frame.order, blocks, {}), options, data.frame)
        if (webs := max(map(len, pages))) > MAX_WEBS:
            raise GlyphError(
                f"group makes {webs} webs; the limit is {MAX_WEBS}. Merge some, or use stars."
            )
        printed = np.ones(len(data), bool) if data.highlighted is None else data.highlighted
        most_printed = max(printed[block.glyphs].sum() for page in pages for block in page)
        if options.annotate and most_printed > _MOST_ANNOTATED:
            raise GlyphError(
                f"annotate can print the values of at most {_MOST_ANNOTATED} rows on a web. "
                "Choose them with highlight= or rows=."
            )
        return pages

    def _labels(self) -> Labels | None:
        """Lines are named if they are few, and their names say something."""
        frame, labelled = self._data.frame, self._options.labelled
        most = _MOST_NAMED_GROUPS if frame.is_summary or labelled else _MOST_NAMED_ROWS
        is_nameless = labelled is False or (frame.names.are_row_numbers and not labelled)
        is_few = self.shape.glyph_context.overlaid <= most
        return Labels(forced=True) if is_few and not is_nameless else None

    def _radius(self) -> float:
        return 150 if self._count == 1 else 105 if self._count <= 9 else 80
