"""Colours for classes and for wedges."""

import functools
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import Colormap, LinearSegmentedColormap, ListedColormap, to_hex, to_rgb
from matplotlib.typing import ColorType

from ..arguments import Palette
from ..errors import GlyphError, listed, quoted, unknown
from ..tables.columns import trimmed_text

WedgeColors = Sequence[ColorType] | Mapping[Any, ColorType] | None

PLAIN_COLOR = "#3d7ab8"
MISSING_COLOR = "#a6a6a6"
# Chosen to stay apart, and apart from the grey, under the three kinds of colour blindness.
# The first are cool hues, because pale warm ones would give faces skin tones.
CLASS_COLORS = (
    "#2a7fd0", "#8cb51c", "#a02866", "#3cc8e8", "#b8480a",
    "#2b2391", "#16805c", "#f5d327", "#c79bff", "#47300f",
)  # fmt: skip
MOST_CLASSES = 30
PRINT_COLOR = "#404040"
# As many as there are hatches, and dashes.
_MOST_PRINTED = 8
_COLOR_NAMES = {name: to_hex(name) for name in mpl.colors.CSS4_COLORS} | {"amber": "#ffbf00"}
# In RGB, from 0 to 1.
_LEAST_CHROMA = 0.3
_LEAST_DISTANCE = 0.25
# Paul Tol's muted colours and one more, with light and dark in turn.
_WEDGE_COLORS = (
    "#cc6677", "#ddcc77", "#117733", "#88ccee", "#332288", "#e8a05c",
    "#882255", "#44aa99", "#aa4499", "#999933", "#4477aa", "#f0b7c4",
)  # fmt: skip


def is_print(palette: Palette) -> bool:
    return isinstance(palette, str) and palette == "print"


def print_tones(count: int) -> list[str]:
    """Greys that differ most from their neighbours', all darker than that for missing."""
    tones = np.linspace(0.08, 0.56, min(count, 3))[[0, -1, 1][: min(count, 3)]]
    return [to_hex((tone,) * 3) for tone in np.resize(tones, count)]


def wedge_colors(given: WedgeColors, columns: Sequence[Hashable]) -> Sequence[str]:
    """A colour for each column: those that the user gave, and the usual ones for the rest."""
    usual = _usual_wedge_colors(len(columns))
    if given is None:
        return usual
    if isinstance(given, Mapping):
        for name in given:
            if name not in columns:
                raise unknown("drawn column", name, columns)
        return _listed_colors(
            [given.get(name, color) for name, color in zip(columns, usual, strict=True)]
        )
    if isinstance(given, str) or len(given) < len(columns):
        raise GlyphError(
            f"colors needs a colour for each of the {len(columns)} columns: {listed(columns)}."
        )
    return _listed_colors(given[: len(columns)])


@functools.cache
def _usual_wedge_colors(count: int) -> tuple[str, ...]:
    if count <= len(_WEDGE_COLORS):
        return _WEDGE_COLORS[:count]
    hues = mpl.colormaps["turbo"](np.linspace(0.04, 0.96, count))[:, :3]
    # Every other wedge is lighter, so that neighbours can be told apart.
    return tuple(map(to_hex, hues * 0.8 + 0.04 + (np.arange(count) % 2)[:, None] * 0.16))


def colormap(palette: Palette) -> Colormap:
    if isinstance(palette, Colormap):
        return palette
    if is_print(palette):
        return LinearSegmentedColormap.from_list("print", ["#d9d9d9", "#111111"])
    if palette is None or isinstance(palette, str):
        if palette is not None and palette not in mpl.colormaps:
            raise unknown("colormap", palette, mpl.colormaps)
        return mpl.colormaps[palette or "viridis"]
    if isinstance(palette, Mapping) or len(colors := _listed_colors(palette)) < 2:
        raise GlyphError(
            "For numbers, palette must be a colormap or a list of two or more colours."
        )
    return LinearSegmentedColormap.from_list("palette", colors)


def class_colors(
    classes: Sequence[Hashable], used: Sequence[Hashable], palette: Palette
) -> list[str]:
    """A distinct colour for each class, unless a dict, which needs only the ``used``, says not."""
    if isinstance(palette, Mapping):
        given = {trimmed_text(name): color for name, color in palette.items()}
        if absent := [name for name in used if trimmed_text(name) not in given]:
            raise GlyphError(f"palette has no colour for {listed(absent)}. Add it to the dict.")
        return _listed_colors([given.get(trimmed_text(name), MISSING_COLOR) for name in classes])
    if len(classes) > MOST_CLASSES:
        raise GlyphError(
            f"There are {len(classes):,} classes to colour ({listed(classes, 4)}), and a reader "
            f"can tell at most {MOST_CLASSES} apart. Merge the rare ones, or use it as label."
        )
    if is_print(palette):
        if len(classes) > _MOST_PRINTED:
            raise GlyphError(
                f"palette='print' tells at most {_MOST_PRINTED} classes apart, "
                f"not {len(classes)}. Merge some, or use group=."
            )
        return print_tones(len(classes))
    if palette is None:
        if len(classes) <= len(CLASS_COLORS):
            return _own_colors(classes) or list(CLASS_COLORS[: len(classes)])
        palette = "turbo"
    if isinstance(palette, str | Colormap):
        cmap = colormap(palette)
        qualitative = isinstance(cmap, ListedColormap) and cmap.N <= 24
        palette = cmap(np.arange(cmap.N) if qualitative else np.linspace(0.08, 0.9, len(classes)))
    colors = _listed_colors(palette)[: len(classes)]
    if len(set(colors)) < len(classes):
        raise GlyphError(
            f"palette has {len(set(colors))} distinct colours for {len(classes)} classes "
            f"({listed(classes)}). Give more, or a colormap such as 'turbo'."
        )
    return colors


def further_colors(taken: Sequence[str], count: int) -> list[str]:
    """Colours for more classes, each as far from those before it as a palette allows."""
    colors = list(taken)
    rainbow = _listed_colors(mpl.colormaps["turbo"](np.linspace(0.08, 0.9, 2 * MOST_CLASSES)))
    for _ in range(count):
        unused = [each for each in CLASS_COLORS if _distance(each, colors) > _LEAST_DISTANCE]
        colors.append(unused[0] if unused else max(rainbow, key=lambda c: _distance(c, colors)))
    return colors[len(taken) :]


def _distance(color: str, others: Sequence[str]) -> float:
    return min((math.dist(to_rgb(color), to_rgb(other)) for other in others), default=math.inf)


def _own_colors(classes: Sequence[Hashable]) -> list[str]:
    """Classes that are named after strong colours get those, so that "red" is not drawn in blue."""
    named = [_COLOR_NAMES.get(str(name).lower(), "#ffffff") for name in classes]
    strong = [color for color in named if np.ptp(to_rgb(color)) > _LEAST_CHROMA]
    if 2 * len(strong) < len(classes) or len(set(strong)) < len(strong):
        return []
    others = iter(further_colors(strong, len(classes) - len(strong)))
    return [color if color in strong else next(others) for color in named]


def _listed_colors(colors: Iterable[Any]) -> list[str]:
    try:
        return [to_hex(color) for color in colors]
    except (TypeError, ValueError) as error:
        raise GlyphError(f"palette {quoted(colors)} is not a list of colours: {error}") from None
