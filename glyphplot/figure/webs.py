"""A spider's webs: one, or one for each group."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..algorithms.grid import grid_positions
from ..arrays import as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.fonts import theme_scale
from ..drawing.radial import Radial
from ..drawing.sizing import CellSize
from ..drawing.web import web_room
from ..errors import GlyphError
from .grid import HEADING_ROOM, add_heading, frameless
from .scene import Block, Scene

MAX_WEBS = 25


class WebStage:
    framed = False

    def __init__(self, scene: Scene) -> None:
        assert isinstance(scene.shape, Radial)
        self.scene, self.count = scene, max(map(len, scene.pages))
        if self.count > MAX_WEBS:
            raise GlyphError(
                f"group makes {self.count} webs; the limit is {MAX_WEBS}. "
                "Merge some groups, or use stars."
            )
        self.heading = 0.0 if scene.pages[0][0].heading is None else HEADING_ROOM * theme_scale()
        spokes = scene.encoding.spokes
        radius = max(
            150 if self.count == 1 else 105 if self.count <= 9 else 80, min(5 * len(spokes), 190)
        )
        self.cell = web_room(scene.shape, spokes, radius) + 1j * self.heading
        ncols = scene.options.get("ncols")
        self.widths = [ncols] if ncols else range(1, self.count + 1)

    def areas(self) -> list[complex]:
        return [self._area(ncols) for ncols in self.widths]

    def worth(self, area: complex) -> float:
        return self._best(area)[0]

    def check(self, area: complex) -> None:
        """Webs shrink to any room."""

    def fill(self, ax: Axes, area: complex, blocks: Sequence[Block]) -> GlyphCollection:
        ncols = self._best(area)[1]
        lines = math.ceil(self.count / ncols)
        heading = min(self.heading, 0.2 * area.imag / lines)
        gap = heading / (area.imag / lines - heading)
        cells = grid_positions([len(blocks)], ncols)
        hubs = cells + 1j * cells.imag * gap
        rows = np.concatenate([block.rows for block in blocks])
        order = rows.argsort()
        centres = hubs.repeat([len(block.rows) for block in blocks])[order]
        artist = self.scene.encoding.collection(
            rows[order], self.scene.shape, as_pairs(centres), CellSize()
        )
        frameless(ax, artist, (-0.5, ncols - 0.5), 0.5 + gap, lines * (1 + gap))
        for block, hub in zip(blocks, hubs, strict=True):
            if block.heading is not None:
                add_heading(ax, block.heading, hub + 0.5j, area.real / ncols - 6, heading, "center")
        return artist

    def _area(self, ncols: int) -> complex:
        return complex(ncols * self.cell.real, math.ceil(self.count / ncols) * self.cell.imag)

    def _best(self, area: complex) -> tuple[float, int]:
        """How much of their natural size the webs can have here, and at which width."""
        wanted = {ncols: self._area(ncols) for ncols in self.widths}
        return max((min(area.real / a.real, area.imag / a.imag), n) for n, a in wanted.items())
