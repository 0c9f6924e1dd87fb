"""What every layout has."""

from collections.abc import Hashable

from ..arrangements.base import Arrangement, Glyphs
from ..arrangements.plane import Plane
from ..drawing.style import Style
from ..errors import GlyphError
from ..options import Options
from ..rows.read import Needs
from ..rows.rows import Rows
from ..tables.table import Table


class Layout:
    """Only ``arrange`` must be written. ``name`` is what the user typed to get this layout."""

    is_plane = False
    uses_features = False
    takes_arrows = False

    def __init__(self, options: Options) -> None:
        self.options = options
        self.name = f"layout={options.layout or 'grid'!r}"

    def check(self, needs: Needs) -> None:
        """Refuse the options that have no meaning here, with a stat that has these ``needs``."""
        if self.options.arrows and not self.takes_arrows:
            raise GlyphError("arrows needs layout='pca' or layout='discriminant'.")
        if not self.is_plane:
            reason = "they need a plane, such as x and y"
            self.options.forbid("A grid", ["ellipses", "regions"], reason)

    def check_count(self, count: int) -> None:
        """Refuse more glyphs than can be placed."""

    def own_columns(self, table: Table) -> list[Hashable]:
        """Those that it uses, beside the ones that the options name."""
        return []

    def locate(self, rows: Rows) -> Plane | None:
        """Each row's place, if the layout is a plane."""
        return None

    def arrange(self, glyphs: Glyphs, plane: Plane | None, style: Style) -> Arrangement:
        raise NotImplementedError
