"""What a plot takes from matplotlib's rcParams, read once when the plot is made."""

import functools
from dataclasses import dataclass, field
from typing import Any

import matplotlib as mpl
from matplotlib.font_manager import FontProperties

from .text.fonts import Font

_USUAL_FONT_SIZE = 10.0
# Glyphs leave room for text within these multiples of its usual size.
_TEXT_SCALES = (0.8, 1.4)
# The rcParams that decide how a plot looks, rather than how it is shown or saved.
_LOOKS = (
    "axes.", "date.", "font.", "grid.", "hatch.", "image.", "legend.", "lines.", "mathtext.",
    "patch.", "path.", "text.", "xtick.", "ytick.", "figure.facecolor", "figure.edgecolor",
    "savefig.facecolor", "savefig.edgecolor",
)  # fmt: skip


@dataclass(frozen=True)
class Style:
    """``text_scale`` multiplies the sizes of labels, headings and guides. Sizes are in points."""

    font: Font
    bold: Font
    text_color: Any
    text_scale: float
    title_size: float
    tick_size: float
    axis_label_size: float
    rc: dict[str, Any] = field(repr=False)

    @classmethod
    def current(cls) -> "Style":
        least, most = _TEXT_SCALES
        return cls(
            font=Font(),
            bold=Font(bold=True),
            text_color=mpl.rcParams["text.color"],
            text_scale=min(max(mpl.rcParams["font.size"] / _USUAL_FONT_SIZE, least), most),
            title_size=_points(mpl.rcParams["axes.titlesize"]),
            tick_size=_points(mpl.rcParams["ytick.labelsize"]),
            axis_label_size=_points(mpl.rcParams["axes.labelsize"]),
            rc={name: mpl.rcParams[name] for name in _names_of_looks()},
        )

    def changed_rc(self) -> dict[str, Any]:
        """This style's rcParams, where others are in force now."""
        now: Any = mpl.rcParams
        return {name: value for name, value in self.rc.items() if now[name] is not value}


@functools.cache
def _names_of_looks() -> list[Any]:
    return [name for name in mpl.rcParams if name.startswith(_LOOKS)]


def _points(size: str | float) -> float:
    return FontProperties(size=size).get_size_in_points()
