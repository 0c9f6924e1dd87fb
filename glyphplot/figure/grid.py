"""Glyphs in a grid of cells, in blocks with headings."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.transforms import offset_copy

from ..algorithms.grid import block_tops, grid_lines, grid_positions
from ..algorithms.similar import similar_order
from ..arrays import Ints, as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.fonts import Font, theme_scale
from ..drawing.labels import Labels
from ..drawing.lettering import widths_of
from ..drawing.sizing import CELL_FILL, CellSize
from ..errors import GlyphError
from .scene import Block, Scene

HEADING_SIZE = 9.5
HEADING_ROOM = 24.0
# In points: the largest cell, the side of the largest square grid, and the longest side of any.
_LARGEST_CELL = 84.0
_LARGEST_GRID = 860.0
_LONGEST_SIDE = 1500.0
_LABEL_SAMPLE = 500
_WIDEST_CELL = 1.16


class GridStage:
    """Plans a grid, and then fills an Axes with it. Every page gets the same plan."""

    framed = False

    def __init__(self, scene: Scene) -> None:
        self.scene, self.theme = scene, theme_scale()
        self.counts = [[len(block.rows) for block in page] for page in scene.pages]
        self.most = max(map(sum, self.counts))
        self.heading = 0.0 if scene.pages[0][0].heading is None else HEADING_ROOM * self.theme
        self.sizing = CellSize(scene.aspect, labels=scene.labelled, text_scale=self.theme)
        sample = scene.chosen[:: len(scene.chosen) // _LABEL_SAMPLE + 1]
        self.widths = np.sort(widths_of(scene.encoding.names[sample].texts(), Font()))
        self.size = scene.options.get("size")
        self._depths: dict[int, tuple[int, int]] = {}
        self._planned: dict[complex, tuple[int, int]] = {}

    def areas(self) -> list[complex]:
        """Sizes in points that would suit the grid, one for each likely width."""
        side = min(_LARGEST_GRID, 300 + 22 * math.sqrt(self.most))
        square = (
            self.size / CELL_FILL if self.size else min(_LARGEST_CELL, side / math.sqrt(self.most))
        )
        font = self.sizing.font_for(square)
        wraps = bool(self.widths[-1] * font > self._cell(square, 1).real - 0.5 * font)
        cell = self._cell(square, 1 + wraps)
        for ncols in self._widths(cell, 1.15):
            lines, blocks = self._depth(ncols)
            area = complex(ncols * cell.real, lines * cell.imag + blocks * self.heading)
            self._planned[area * min(1, _LONGEST_SIDE / max(area.real, area.imag))] = (
                ncols,
                1 + wraps,
            )
        least = 6 * self.heading
        self._planned = {
            complex(max(a.real, least), a.imag): plan for a, plan in self._planned.items()
        }
        return list(self._planned)

    def worth(self, area: complex) -> float:
        return self._best(area)[0]

    def check(self, area: complex) -> None:
        if self.size and self.size > (fits := self.worth(area) * CELL_FILL) * 1.1:
            raise GlyphError(
                f"size={self.size} is too large for this grid's room; "
                f"{math.floor(fits * 10) / 10} would fit. Leave size out, or use per_page=."
            )

    def fill(self, ax: Axes, area: complex, blocks: Sequence[Block]) -> GlyphCollection:
        scene = self.scene
        ncols, text_lines = self._planned.get(area) or (self._best(area)[1], 0)
        lines, most_blocks = self._depth(ncols)
        heading = self._heading(area, most_blocks)
        cell = complex(area.real / ncols, (area.imag - most_blocks * heading) / lines)
        square = self._square(cell)
        if not text_lines:
            text_lines = 1 + (self._cell(square, 2).imag <= cell.imag)
        sizing = replace(
            self.sizing, shape=self._cell(square, 1) / square, lines=text_lines, most=self.size
        )
        fit, counts, gap = (
            sizing.fit(cell),
            [len(block.rows) for block in blocks],
            heading / cell.imag,
        )
        rows = np.concatenate([self._arranged(block.rows, ncols) for block in blocks])
        order = rows.argsort()
        centres = grid_positions(counts, ncols, gap)[order]
        artist = scene.encoding.collection(rows[order], scene.shape, as_pairs(centres), sizing)
        if scene.labelled is not False:
            artist.labels = Labels(
                scene.encoding.names[rows[order]], bool(scene.labelled), roaming=False
            )
        above = 0.5 - sizing.band(fit.font) / cell.imag / 2
        frameless(ax, artist, (-0.5, ncols - 0.5), above + gap, lines + most_blocks * gap)
        for block, top in zip(blocks, block_tops(counts, ncols, gap), strict=True):
            if block.heading is not None:
                y = top + above + 0.2 * gap
                add_heading(ax, block.heading, complex(-0.5, y), area.real, heading, "left")
                ax.add_artist(
                    Line2D([-0.5, ncols - 0.5], [y, y], color="0.6", linewidth=0.6, marker="")
                )
        return artist

    def _arranged(self, rows: Ints, ncols: int) -> Ints:
        if self.scene.options.get("layout") != "similar":
            return rows
        return rows[similar_order(self.scene.encoding.rows.values[rows], ncols)]

    def _cell(self, square: float, text_lines: int) -> complex:
        """A cell for a glyph's square and its label. It widens a little to spare a wrap."""
        font = self.sizing.font_for(square)
        needs = (self.widths + 0.8) * font
        fitting = int(np.searchsorted(needs, _WIDEST_CELL * square))
        usual = needs[max(fitting - 1, len(needs) * 4 // 5)]
        narrowest = square * min(1, 1.1 * self.sizing.aspect)
        band = replace(self.sizing, lines=text_lines).band(font)
        return complex(max(narrowest, min(usual, _WIDEST_CELL * square)), square + band)

    def _square(self, cell: complex) -> float:
        square = min(cell.real / self.sizing.aspect, cell.imag)
        for _ in range(3):
            needs = self._cell(square, 1)
            square *= min(cell.real / needs.real, cell.imag / needs.imag)
        return square

    def _depth(self, ncols: int) -> tuple[int, int]:
        """The most lines, and the most blocks, on any page."""
        if ncols not in self._depths:
            lines = max(sum(grid_lines(counts, ncols)) for counts in set(map(tuple, self.counts)))
            self._depths[ncols] = lines, max(map(len, self.counts))
        return self._depths[ncols]

    def _widths(self, cell: complex, aspect: float) -> list[int]:
        """The numbers of columns worth trying for a grid of about this aspect."""
        if ncols := self.scene.options.get("ncols"):
            return [ncols]
        likely, longest = (
            math.sqrt(self.most * aspect * cell.imag / cell.real),
            max(map(max, self.counts)),
        )
        spread = 1.7 if self.most <= 150 or self.heading else 1.08
        found = np.geomspace(likely / spread, likely * spread, 12).round().astype(int)
        return sorted({*np.clip(found, 1, longest).tolist(), *([longest] if longest <= 6 else [])})

    def _heading(self, area: complex, blocks: int) -> float:
        return min(self.heading, 0.4 * area.imag / blocks)

    def _best(self, area: complex) -> tuple[float, int]:
        """The largest square that a glyph can have in this area, and the width that gives it."""
        guess = 0.9 * math.sqrt(area.real * area.imag / self.most)
        cell, found = self._cell(guess, 1), []
        for ncols in self._widths(cell, area.real / area.imag):
            lines, blocks = self._depth(ncols)
            height = (area.imag - blocks * self._heading(area, blocks)) / lines
            found.append((guess * min(area.real / ncols / cell.real, height / cell.imag), ncols))
        return max(found)


def frameless(
    ax: Axes, artist: GlyphCollection, across: tuple[float, float], top: float, depth: float
) -> None:
    ax.set_axis_off()
    ax.set_aspect("auto")
    ax.set_xlim(across)
    ax.set_ylim(top - depth, top)
    ax.add_collection(artist, autolim=False)


def add_heading(
    ax: Axes, heading: str, at: complex, room: float, height: float, align: str
) -> None:
    size, font = HEADING_SIZE * height / HEADING_ROOM, Font(bold=True)
    text = font.fit(heading, size, room)
    lifted = offset_copy(ax.transData, ax.figure.figure, y=2, units="points")
    style = {
        "fontsize": size,
        "fontweight": "bold",
        "ha": align,
        "va": "bottom",
        **font.plain(text),
    }
    ax.text(at.real, at.imag, text, transform=lifted, clip_on=True, **style)
