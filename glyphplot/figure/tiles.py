"""The rectangles that make up a key, measured in points from their top left corners."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from ..arrays import Floats
from ..drawing.fonts import Caption, Font, text_height

TEXT_SIZE = 8.0
SMALL_SIZE = 7.2
TEXT_ROOM = 160.0
_GAP = 18 + 8j
# Small text is drawn a little wider or narrower, depending on the dpi.
_SPARE_WIDTH = 8.0


class Sample(NamedTuple):
    """An example glyph, drawn by the plot's own shape."""

    at: complex
    size: float
    values: Floats
    color: str
    outside: Any = 0
    highlight: int = -1
    with_reference: bool = False


class Widget(Protocol):
    """Something that matplotlib draws in a tile: a legend or a colorbar."""

    def add(
        self, ax: Axes, at: complex, transform: Transform, scale: float, artist: Any
    ) -> None: ...


@dataclass(frozen=True)
class Tile:
    """Tiles of one ``section`` share lines."""

    size: complex
    captions: Sequence[Caption] = ()
    samples: Sequence[Sample] = ()
    widgets: Sequence[tuple[complex, Widget]] = ()
    section: str = ""


def merged(size: complex, placed: Iterable[tuple[complex, Tile]], section: str = "") -> Tile:
    """One tile that holds others, each with its top left corner at a point."""
    pairs = list(placed)
    return Tile(
        size,
        [replace(each, at=each.at + at) for at, tile in pairs for each in tile.captions],
        [each._replace(at=each.at + at) for at, tile in pairs for each in tile.samples],
        [(place + at, each) for at, tile in pairs for place, each in tile.widgets],
        section,
    )


def stacked(tiles: Sequence[Tile], gap: float, section: str = "", centred: bool = False) -> Tile:
    placed, depth, width = [], 0.0, max(tile.size.real for tile in tiles)
    for tile in tiles:
        placed.append((complex(centred * (width - tile.size.real) / 2, -depth), tile))
        depth += tile.size.imag + gap
    return merged(complex(width, depth - gap), placed, section)


def paragraph(
    text: str, size: float = SMALL_SIZE, room: float = TEXT_ROOM, lines: int = 6, **style: bool
) -> Tile:
    font = Font(bold=style.get("bold", False))
    text = font.fit(text, size, room, lines)
    caption = Caption(text, 0, size, -1 + 1j, **style)
    return Tile(complex(font.width(text, size), text_height(text, size)), [caption])


@dataclass(frozen=True)
class Flow:
    """Tiles set in lines, like words."""

    size: complex = 0j
    placed: list[tuple[complex, Tile]] = field(default_factory=list)
    tidy: bool = True


def flows(tiles: Sequence[Tile]) -> list[Flow]:
    """The distinct ways to set the tiles, from one narrow column to one long line."""
    if not tiles:
        return [Flow()]
    found: dict[complex, Flow] = {}
    widest, total = max(t.size.real for t in tiles), sum(t.size.real + _GAP.real for t in tiles)
    for tidy in (True, False):
        width = widest
        while width < min(1.06 * total, widest + 1500):
            flow = _flow(tiles, width, tidy)
            found.setdefault(flow.size, flow)
            width *= 1.06
    return list(found.values())


def _flow(tiles: Sequence[Tile], width: float, tidy: bool) -> Flow:
    """In a ``tidy`` flow each section starts a line. Otherwise a lone first tile stands aside."""
    placed, x, top, bottom, section = [], 0.0, 0.0, 0.0, tiles[0].section
    indent, extent = 0.0, 0j
    if not tidy and len(tiles) > 1 and tiles[1].section != section:
        first, *tiles = tiles
        placed, extent = [(0j, first)], first.size
        x = indent = first.size.real + _GAP.real
    for tile in tiles:
        if x > indent and (x + tile.size.real > width + 1e-6 or (tidy and tile.section != section)):
            x, top = indent, bottom + _GAP.imag * (1 if tile.section == section else 1.4)
        placed.append((complex(x, -top), tile))
        bottom = max(bottom, top + tile.size.imag)
        extent = complex(max(extent.real, x + tile.size.real), max(extent.imag, bottom))
        x, section = x + tile.size.real + _GAP.real, tile.section
    return Flow(extent + _SPARE_WIDTH, placed, tidy)
