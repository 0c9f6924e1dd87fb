"""Points: a dot with the colours, marks and layouts of any other glyph."""

import math
from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace

from ..arrays import Floats, Mask
from ..drawing.curves import CIRCLE
from ..drawing.shape import Part
from ..encoding.glyph_data import GlyphData
from ..errors import GlyphError
from ..guides.key import NO_KEY
from ..options import Options
from ..scales.spec import Spec
from ..tables.table import Table
from .base import Glyph


@dataclass(frozen=True, eq=False)
class Point(Glyph):
    """A dot, which shows no features. Columns named as ``features`` serve layouts and classifiers.

    With a classifier, a dot has its true class's colour, and a ring in that of a wrong prediction.
    """

    glyph_key = NO_KEY
    natural_size = 6.5
    colored_by_truth = True
    most_readable = math.inf

    def choose_columns(
        self, table: Table, taken: Collection[Hashable], are_used_elsewhere: bool
    ) -> list[Hashable]:
        return super().choose_columns(table, taken, True) if are_used_elsewhere else []

    def check_scales(self, are_compared: bool) -> None:
        if self.order is not None:
            raise GlyphError("A point has no spokes or features to put in order. Leave order out.")
        if self.scale is not None and self.features is None and not are_compared:
            raise GlyphError(
                "A point shows no values, so scale has nothing to act on. "
                "Leave it out, or use it with layout='pca'."
            )

    def check_options(self, options: Options) -> None:
        options.forbid("A point", ["reference"], "it shows no values")
        if options.layout != "table":
            options.forbid("A point", ["spread"], "it shows no values")

    def drawn_scales(self, spec: Spec) -> Spec:
        return replace(spec, scales={})

    def has_bars(self, data: GlyphData) -> bool:
        """Dots that differ in size make a bubble chart, which needs no bars."""
        return data.radii is None

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        # The pale edge fades from tiny dots, where it would make a crowd look sparse.
        return [Part(CIRCLE[None], fill="color", line="paper", width=1.2, curved=True, detail=0.25)]
