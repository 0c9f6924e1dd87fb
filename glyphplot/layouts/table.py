"""A line for each glyph, with its values beside it."""

from ..arrangements.base import Arrangement, Glyphs
from ..arrangements.plane import Plane
from ..arrangements.table.table import Table
from ..drawing.style import Style
from ..errors import GlyphError
from ..rows.read import Needs
from .base import Layout

MAX_LINES = 150
MAX_COLUMNS = 100
MAX_CELLS = 3_000
MAX_ON_ALL_PAGES = 10_000


class InTable(Layout):
    uses_features = True

    def check(self, needs: Needs) -> None:
        self.options.forbid(self.name, ["ncols", "dodge"], "each glyph has a line of its own")
        self.options.forbid(self.name, ["annotate"], "the cells have the values")
        super().check(needs)

    def check_count(self, count: int) -> None:
        if count > MAX_ON_ALL_PAGES:
            raise GlyphError(
                f"{self.name} has at most {MAX_ON_ALL_PAGES:,} lines in all, not {count:,}. "
                "Use by= or rows=."
            )
        if self.options.on_a_page(count) > MAX_LINES:
            raise GlyphError(
                f"{self.name} has at most {MAX_LINES} lines on a page, not "
                f"{self.options.on_a_page(count):,}. Use per_page=40, by=gp.Clusters() or "
                "rows=gp.Outliers()."
            )

    def arrange(self, glyphs: Glyphs, plane: Plane | None, style: Style) -> Arrangement:
        columns = len(glyphs.data.frame.center)
        if columns > MAX_COLUMNS:
            raise GlyphError(
                f"{self.name} has at most {MAX_COLUMNS} columns, not {columns:,}. "
                "Name the ones to draw."
            )
        if (cells := columns * self.options.on_a_page(len(glyphs.data))) > MAX_CELLS:
            raise GlyphError(
                f"{self.name} has at most {MAX_CELLS:,} cells on a page, not {cells:,}. "
                f"Use per_page={MAX_CELLS // columns}, or name fewer columns."
            )
        return Table(glyphs, self.options, style)
