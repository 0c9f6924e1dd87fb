"""The colours behind a part's roles, for a set of row colours on a background."""

import colorsys

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints

Rgba = tuple[float, float, float, float]

ROW_ROLES = ("color", "edge", "translucent", "band", "wash", "light_wash", "tint", "pale", "shade")
_ACCENT = "#d1184f"
_INK_OPACITY = {"ink": 1.0, "muted": 0.58, "faint": 0.22, "faintest": 0.11}
_ROW_OPACITY = {"translucent": 0.5, "band": 0.2, "wash": 0.28, "light_wash": 0.11}
_TRANSLUCENT_PAPER_OPACITY = 0.7
_LUMA = (0.3, 0.59, 0.11)
_LEAST_CONTRAST = 0.42
_COOL_WHITE = (0.955, 0.965, 0.98)
_NEAR_BLACK = np.array([0.07, 0.08, 0.12])


def paper_behind(artist: Artist) -> Rgba:
    """The background that an artist is drawn on."""
    ax, figure = artist.axes, artist.figure
    assert figure is not None
    layers = [ax.patch] if ax is not None and ax.axison and ax.get_frame_on() else []
    layers += [figure.patch, figure.figure.patch]
    for patch in layers:
        if patch.get_visible() and to_rgba(patch.get_facecolor())[3] > 0:
            return to_rgba(patch.get_facecolor(), 1)
    return 1, 1, 1, 1


def lightness(color: ColorType) -> float:
    return float(np.dot(to_rgba(color)[:3], _LUMA))


class Inks:
    def __init__(self, colors: Floats, paper: Rgba) -> None:
        self._colors = colors
        self._paper = np.array(paper[:3])
        self._ink = _NEAR_BLACK if lightness(paper) > 0.45 else 1 - _NEAR_BLACK
        self._found: dict[ColorType, list[Rgba]] = {}

    def __getitem__(self, role: ColorType) -> list[Rgba]:
        """One colour for each row colour, whose opacity it takes on."""
        key = role if isinstance(role, str) else to_rgba(role)
        if key not in self._found:
            found = self._colors.copy()
            found[:, :3], opacity = self.resolve(key)
            found[:, 3] *= opacity
            self._found[key] = [tuple(color) for color in found.clip(0, 1).tolist()]
        return self._found[key]

    def resolve(self, role: ColorType) -> tuple[ArrayLike, float]:
        """A role's red, green and blue, and its own opacity."""
        own = self._colors[:, :3]
        if not isinstance(role, str):
            return to_rgb(role), to_rgba(role)[3]
        if role == "color" or role in _ROW_OPACITY:
            return own, _ROW_OPACITY.get(role, 1.0)
        if role in _INK_OPACITY:
            return self._ink, _INK_OPACITY[role]
        if role == "edge":
            # Toward the ink, until a thin line stands out from the paper.
            have, ink, paper = (np.dot(each, _LUMA) for each in (own, self._ink, self._paper))
            shortfall = _LEAST_CONTRAST - (have - paper) / (ink - paper)
            share = np.maximum(shortfall, 0) / np.maximum(1 - _LEAST_CONTRAST + shortfall, 1e-9)
            return own + share[:, None] * (self._ink - own), 1.0
        if role == "tint":
            return 0.14 * own + 0.86 * self._paper, 1.0
        if role == "pale":
            return [_pale(*color) for color in own.tolist()], 1.0
        if role == "shade":
            return 0.25 * own + 0.75 * _NEAR_BLACK, 1.0
        if role in ("paper", "translucent_paper"):
            return self._paper, 1.0 if role == "paper" else _TRANSLUCENT_PAPER_OPACITY
        color = to_rgba(_ACCENT if role == "accent" else role)
        return color[:3], color[3]


def _pale(red: float, green: float, blue: float) -> tuple[float, float, float]:
    """A pale version of a colour. Pale red, orange and yellow would be skin tones, so reds turn
    lilac and the others a cool white; the hair and the lines still carry the colour."""
    hue, _, saturation = colorsys.rgb_to_hls(red, green, blue)
    degrees = hue * 360
    if 14 <= degrees < 68 and saturation > 0.05:
        return _COOL_WHITE
    if degrees < 14 or degrees > 305:
        degrees = 305
    elif degrees < 185:  # Greens glare.
        degrees = max(degrees, 88)
        saturation = 0.8 * saturation
    return colorsys.hls_to_rgb(degrees / 360, 0.9, 0.72 * saturation)


def distinct_colors(colors: Floats, rows: Ints) -> tuple[Floats, Ints]:
    """The distinct colours of these rows, and each row's among them."""
    if len(colors) == 1:
        return colors, np.zeros(len(rows), dtype=np.intp)
    own = colors[rows % len(colors)]
    packed = (own * 255 + 0.5).astype(np.uint8).view(np.uint32).ravel()
    _, first, codes = np.unique(packed, return_index=True, return_inverse=True)
    return own[first], codes
