"""What a plot takes from matplotlib's rcParams, read once when the plot is made."""

import functools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import matplotlib as mpl
from matplotlib.font_manager import FontProperties
from matplotlib.typing import ColorType

from .text.fonts import Font

if TYPE_CHECKING:
    from matplotlib.typing import RcKeyType

_USUAL_FONT_SIZE = 10.0
# In points, before the text scale.
SMALLEST_TEXT = 7.0
# Themes enlarge text by at most this, so that glyphs keep their room.
_LARGEST_SCALE = 1.4
# In the sizes of the smallest text.
_LEAST_TITLE = 1.25
# The rcParams that decide how a plot looks, rather than how it is shown or saved.
_LOOKS = (
    "axes.", "date.", "font.", "grid.", "hatch.", "image.", "legend.", "lines.", "mathtext.",
    "patch.", "path.", "text.", "xtick.", "ytick.", "figure.facecolor", "figure.edgecolor",
    "savefig.facecolor", "savefig.edgecolor",
)  # fmt: skip
COMPACT_STEPS = 4


@dataclass(frozen=True)
class Style:
    """``text_scale`` multiplies the sizes of labels, headings and guides. Sizes are in points.

    A ``compact`` key has smaller examples at 1, a list at 2, and one paragraph at 3. A ``wide`` one
    is meant to go below the plot.
    """

    font: Font
    bold: Font
    text_color: ColorType
    text_scale: float
    title_size: float
    tick_size: float
    axis_label_size: float
    rc: "dict[RcKeyType, object]" = field(repr=False)
    compact: int = 0
    wide: bool = False

    @property
    def fontsize(self) -> float:
        """The size of the smallest text."""
        return SMALLEST_TEXT * self.text_scale

    @classmethod
    def current(cls, fontsize: float | None = None) -> "Style":
        text_scale = min(max(mpl.rcParams["font.size"] / _USUAL_FONT_SIZE, 1), _LARGEST_SCALE)
        if fontsize is not None:
            text_scale = fontsize / SMALLEST_TEXT

        def points(name: "RcKeyType") -> float:
            size = FontProperties(size=mpl.rcParams[name]).get_size_in_points()
            return max(size, SMALLEST_TEXT * text_scale)

        return cls(
            font=Font(),
            bold=Font(bold=True),
            text_color=mpl.rcParams["text.color"],
            text_scale=text_scale,
            title_size=max(points("axes.titlesize"), _LEAST_TITLE * SMALLEST_TEXT * text_scale),
            tick_size=points("ytick.labelsize"),
            axis_label_size=points("axes.labelsize"),
            rc={name: mpl.rcParams[name] for name in _names_of_looks()},
        )

    def changed_rc(self) -> "dict[RcKeyType, object]":
        """This style's rcParams, where others are in force now."""
        changed = {
            name: value for name, value in self.rc.items() if mpl.rcParams[name] is not value
        }
        return {name: value for name, value in changed.items() if not _is_set_for_saving(name)}


def _is_set_for_saving(name: "RcKeyType") -> bool:
    return name.startswith("savefig.") and mpl.rcParams[name] != "auto"


@functools.cache
def _names_of_looks() -> "list[RcKeyType]":
    return [name for name in mpl.rcParams if name.startswith(_LOOKS)]
