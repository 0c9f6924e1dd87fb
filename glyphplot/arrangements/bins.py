"""Glyphs in the cells of a plane, which follow the view."""

from dataclasses import replace

from matplotlib.axes import Axes

from ..drawing.binned import BinnedCollection
from ..drawing.collection import GlyphCollection
from ..drawing.style import Style
from ..lengths import Size
from ..options import Options
from ..stats.bins import ViewFrame
from .base import Fit, Glyphs
from .plane import Plane
from .scatter import Scatter


class Binned(Scatter):
    collection = BinnedCollection

    def __init__(self, glyphs: Glyphs, options: Options, style: Style, plane: Plane) -> None:
        super().__init__(glyphs, options, style, plane)
        self.can_grow = False
        self._encoding = glyphs.encoding

    def natural(self) -> Fit:
        assert isinstance(self._data.frame, ViewFrame)
        return self.within(self._data.frame.view.size)

    def _settle_view(self, ax: Axes, size: Size, glyphs: GlyphCollection) -> None:
        assert isinstance(glyphs, BinnedCollection)
        rows = glyphs.frame.rows
        if self._has_units and (ax.xaxis.have_units() or ax.yaxis.have_units()):
            x, y = self._in_units(ax, size, self._plane.xy)
            rows = replace(rows, xy=replace(self._plane, xy=(x, y)).positions())
        glyphs.start(rows, self._encoding, self._options.point_size, self._options.labelled)
