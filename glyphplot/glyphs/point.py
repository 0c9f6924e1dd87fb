"""Points: a dot with the colours, marks and layouts of any other glyph."""

from dataclasses import dataclass

from ..arrays import Floats, Mask
from ..drawing.curves import CIRCLE
from ..drawing.shape import Part
from .base import Glyph


@dataclass(frozen=True, eq=False)
class Point(Glyph):
    """A dot, which shows no features. Columns named as ``features`` serve layouts and classifiers.

    With a classifier, a dot has its true class's colour, and a ring in that of a wrong prediction.
    """

    shows_values = False
    key_kind = "none"
    natural_size = 6.5

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        return [Part(CIRCLE[None], fill="color", line="paper", width=1.2, curved=True)]
