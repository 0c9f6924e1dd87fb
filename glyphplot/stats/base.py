"""What every stat has."""

from collections.abc import Iterator

from ..arrays import Mask
from ..errors import GlyphError
from ..options import Options
from ..rows.read import Needs
from ..rows.reference import table_name, with_other
from ..rows.rows import Rows
from ..tables.table import Table
from .frame import Frame


class Stat:
    """Makes glyphs of rows. Only ``frame`` must be written."""

    needs = Needs(counts=True)
    # Whether the rows of a glyph stay the same in any view.
    has_fixed_groups = True

    def check(self, options: Options, on_plane: bool) -> None:
        """Refuse the options that have no meaning with this stat."""
        if table_name(options.reference):
            raise GlyphError(
                "A table as reference compares row with row. Use by=False, or one profile."
            )

    def fewest_glyphs(self, rows: int) -> int:
        """How many glyphs so many rows are sure to make, so that too many are refused at once."""
        return 0

    def table_to_fit(self, table: Table, options: Options) -> Table:
        """The values that the features' scales must hold."""
        return with_other(table, options.reference)

    def undrawable(self, rows: Rows) -> Iterator[tuple[Mask, str]]:
        """The rows that can have no glyph, and the words for what becomes of them."""
        if rows.names.column is not None:
            yield rows.table.blank(rows.names.column), "skipped (wholly blank)"

    def frame(self, rows: Rows) -> Frame:
        raise NotImplementedError
