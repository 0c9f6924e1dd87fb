"""Points: a dot with the colours, marks and layouts of any other glyph."""

from dataclasses import dataclass
from typing import Any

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
        # The pale edge fades from tiny dots, where it would make a crowd look sparse.
        edge: Any = {"line": "paper", "width": 1.2, "detail": 0.25}
        return [Part(CIRCLE[None], fill="color", curved=True, **edge)]
