"""What matplotlib's setters say about each glyph's lines and fills, beyond its colour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Ints
from .inks import ROW_ROLES, Rgba
from .shape import Part

# A fill that only backs other parts, and so is left out of a hollow glyph rather than outlined.
_BACKINGS = ("wash", "light_wash", "tint", "pale", "paper", "translucent_paper")


@dataclass(frozen=True)
class Pen:
    """``None`` leaves a property to the shape. ``dashes`` are in line widths."""

    edge: Rgba | None = None
    width: float | None = None
    dashes: tuple[float, ...] | None = None
    hatch: str | None = None
    url: str | None = None

    @property
    def styles_lines(self) -> bool:
        return (self.edge, self.width, self.dashes) != (None, None, None)


# For some fields of ``Pen``, the values that repeat over the glyphs.
PenProperties = dict[str, Sequence[Any]]


def distinct_pens(
    properties: PenProperties, glyphs: Ints, colors: Ints
) -> tuple[list[Pen], Ints, Ints]:
    """Split the glyphs' colour codes by pen.

    Returns a pen and a colour code for each new code, and each glyph's new code.
    """
    if all(len(values) == 1 for values in properties.values()):
        count = int(colors.max()) + 1
        pen = Pen(**{name: values[0] for name, values in properties.items()})
        return [pen] * count, np.arange(count), colors
    columns = [[each[i] for i in (glyphs % len(each)).tolist()] for each in properties.values()]
    found: dict[tuple[Any, ...], int] = {}
    codes = [
        found.setdefault(key, len(found)) for key in zip(*columns, colors.tolist(), strict=True)
    ]
    pens = [Pen(**dict(zip(properties, key[:-1], strict=True))) for key in found]
    return pens, np.array([key[-1] for key in found]), np.array(codes)


def has_row_line(part: Part) -> bool:
    return isinstance(part.line, str) and part.line in ROW_ROLES


def for_pens(parts: Sequence[Part], pens: Sequence[Pen], hollow: bool) -> list[Part]:
    """A shape's parts, made ready to take the pens' lines, or to do without fills."""
    if not hollow and not any(pen.styles_lines for pen in pens):
        return list(parts)
    if hollow or not any(map(has_row_line, parts)):
        parts = [_outlined(part, hollow) for part in parts]
    if pens[0].width is None:
        return list(parts)
    # A given width is that of the main outline, and the other lines keep their proportion to it.
    main = next((part.width for part in parts if has_row_line(part)), 1)
    return [replace(p, width=p.width / main) if has_row_line(p) else p for p in parts]


def _outlined(part: Part, hollow: bool) -> Part:
    needs_line = part.fill is not None and part.fill not in _BACKINGS and not has_row_line(part)
    return replace(
        part, fill=None if hollow else part.fill, line="edge" if needs_line else part.line
    )
