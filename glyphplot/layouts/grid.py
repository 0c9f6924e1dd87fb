"""Glyphs in cells: in reading order, or with like ones as neighbours."""

from functools import partial

from ..algorithms import similar
from ..arrangements.base import Arrangement, Glyphs
from ..arrangements.close_up import MOST_CLOSE_UP, CloseUp
from ..arrangements.cross import CrossTable
from ..arrangements.grid import Grid
from ..arrangements.overview import Main, Overview
from ..arrangements.plane import Plane
from ..arrangements.portraits import MOST_PORTRAITS, Portraits
from ..drawing.style import Style
from ..errors import GlyphError
from ..guides.key import MOST_NAMED
from ..rows.read import Needs
from .base import Layout


class InOrder(Layout):
    def check(self, needs: Needs) -> None:
        super().check(needs)
        if self.options.dodge:
            raise GlyphError(
                f"dodge and {self.name} contradict each other: glyphs in a grid never overlap. "
                "Give x and y, or layout='pca'."
            )

    def arrange(self, glyphs: Glyphs, plane: Plane | None, style: Style) -> Arrangement:
        options, frame = self.options, glyphs.data.frame
        if self._suits_close_up(glyphs):
            return CloseUp(glyphs, options, style)
        if frame.cross and not options.has_any("sort", "ncols", "per_page"):
            return CrossTable(glyphs, options, style)
        if self._suits_portraits(glyphs):
            return self._over_outliers(Portraits, glyphs, style)
        return self._grid(glyphs, style, alike=frame.is_unordered)

    def _grid(self, glyphs: Glyphs, style: Style, alike: bool) -> Arrangement:
        return self._over_outliers(partial(Grid, alike=alike), glyphs, style)

    def _over_outliers(self, main: Main, glyphs: Glyphs, style: Style) -> Arrangement:
        """Where there is no room for words, outliers are one more block."""
        if glyphs.data.frame.outliers is not None and glyphs.caption_width > 0:
            return Overview(glyphs, self.options, style, main)
        return main(glyphs, self.options, style, None)

    def _suits_portraits(self, glyphs: Glyphs) -> bool:
        options, data = self.options, glyphs.data
        outliers = data.frame.outliers
        count = len(data) - (0 if outliers is None else len(outliers))
        is_few = data.is_summary and count <= MOST_PORTRAITS and len(data.spec) <= MOST_NAMED
        is_plain = (
            not options.has_any("size", "group", "per_page") and options.labelled is not False
        )
        is_wanted = options.key and glyphs.key.close_up and glyphs.has_room_for_names
        return bool(is_few and is_plain and is_wanted)

    def _suits_close_up(self, glyphs: Glyphs) -> bool:
        is_few = len(glyphs.data) <= MOST_CLOSE_UP and not glyphs.data.is_summary
        is_plain = not self.options.has_any("size", "group", "per_page") and not glyphs.words.glyphs
        return bool(is_few and is_plain and self.options.key and glyphs.key.close_up)


class Similar(InOrder):
    uses_features = True

    def check(self, needs: Needs) -> None:
        self.options.forbid(self.name, ["sort"], "both set the order of the grid")
        super().check(needs)

    def check_count(self, count: int) -> None:
        if self.options.on_a_page(count) > similar.MAX_ROWS:
            raise GlyphError(
                f"{self.name} arranges at most {similar.MAX_ROWS:,} rows, not {count:,}. "
                "Use per_page=, or layout='pca'."
            )

    def arrange(self, glyphs: Glyphs, plane: Plane | None, style: Style) -> Arrangement:
        if self._suits_close_up(glyphs):
            return CloseUp(glyphs, self.options, style)
        return self._grid(glyphs, style, alike=True)
