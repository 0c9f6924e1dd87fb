"""A base for records whose arrays have an entry for each glyph."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from ..arrays import Selection
from ..rows.reference import Reference


@dataclass(frozen=True)
class PerGlyph:
    def __getitem__(self, glyphs: Selection) -> Self:
        """The record of some of the glyphs."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        taken = {
            name: value[glyphs]
            for name, value in values.items()
            if isinstance(value, np.ndarray | PerGlyph | Reference)
        }
        return replace(self, **taken)
