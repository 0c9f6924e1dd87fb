"""Each row's colour, and what a legend needs to explain it."""

import contextlib
import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import Colormap, is_color_like, to_rgba_array

from ..arrays import Floats, Ints, codes_in_use
from ..classify.result import Outcome
from ..errors import GlyphError, unknown
from ..tables.columns import Column, Unit, natural_key, read_like
from ..tables.formatting import text_of
from ..tables.labels import RowNames
from ..tables.scales import FittedScale, finite_range
from ..tables.table import Table
from .palette import CLASS_COLORS, MISSING_COLOR, PLAIN_COLOR, class_colors, colormap


@dataclass(frozen=True)
class Colors:
    """Colours as ``swatches[codes]``, or as ``numbers`` along a ``scale`` and a colormap.

    The last swatch serves the code -1. ``names`` are the classes of the others, for a legend.
    ``column`` and ``unit`` say how to read the colours from another table. ``predicted`` colours
    are those of a classifier's predictions.
    """

    swatches: Floats
    codes: Ints | None = None
    names: tuple[str, ...] = ()
    title: str = ""
    numbers: Floats | None = None
    scale: FittedScale | None = None
    cmap: Colormap | None = None
    column: Hashable = None
    unit: Unit | None = None
    predicted: bool = False

    def __getitem__(self, rows: Ints) -> "Colors":
        codes = None if self.codes is None else self.codes[rows]
        numbers = None if self.numbers is None else self.numbers[rows]
        return replace(self, codes=codes, numbers=numbers)

    @property
    def varies(self) -> bool:
        return self.codes is not None or self.numbers is not None

    def read_again(self, table: Table, color: Any) -> "Colors":
        """Colour other rows. Data keeps the colours that the legend already explains."""
        if self.unit is None or (not table.has(color) and _literal(table, color)):
            return color_rows(table, color, None)
        column = read_like(table.series(color, "color"), self.unit)
        if self.scale:
            return replace(self, numbers=column.numbers)
        return replace(self, codes=column.codes)

    @property
    def limits(self) -> tuple[float, float]:
        """The numbers at the two ends of the colormap."""
        assert self.scale is not None
        low, high = np.nan_to_num([self.scale.low, self.scale.high])
        margin = (abs(low) or 1) if low == high else 0
        return low - margin, high + margin

    def rgba(self) -> Floats:
        """A colour for each row, or one for all."""
        return self.swatches if self.codes is None else self.swatches[self.codes]


def color_rows(table: Table, color: Any, palette: Any) -> Colors:
    """Colour by a column, by a value or a colour for each row, or all alike."""
    if not table.has(color):
        literal = _literal(table, PLAIN_COLOR if color is None else color)
        if literal is not None:
            if palette is not None:
                raise GlyphError("palette needs a column or a classifier as color. Leave it out.")
            return literal
        if pd.api.types.is_scalar(color):
            raise unknown("column or colour", color, table.names)
    column = table.column(color, "color")
    source = color if table.has(color) else None
    title = text_of(column.name)
    if _is_continuous(column, palette):
        scale = FittedScale(
            column.name, title, "minmax", column.unit, *finite_range(column.numbers)
        )
        return Colors(
            to_rgba_array(MISSING_COLOR), None, (), title, column.numbers, scale,
            colormap(palette).with_extremes(bad=MISSING_COLOR), source, column.unit,
        )  # fmt: skip
    classes = table.classes(color, "color")
    found = _by_class(classes.unit.levels, classes.codes, palette, title)
    return replace(found, column=source, unit=classes.unit)


def color_predictions(outcome: Outcome, palette: Any) -> Colors:
    """Colour by predicted class. Each class has the colour that the target column would give it."""
    places = [outcome.declared.index(name) for name in outcome.classes]
    colors = class_colors(outcome.declared, places, palette)
    swatches = to_rgba_array([*(colors[place] for place in places), MISSING_COLOR])
    title = f"Predicted {text_of(outcome.target)}"
    names = tuple(map(text_of, outcome.classes))
    unit = Unit("levels", levels=outcome.classes)
    return Colors(swatches, outcome.predicted, names, title, unit=unit, predicted=True)


def color_each(names: RowNames, values: Floats, rows: Ints, palette: Any) -> Colors:
    """A colour for each of a few ``rows``, by name and then by their ``values``.

    So the order of the table does not change a row's colour.
    """
    texts = names[rows].texts()
    known = np.nan_to_num(values, nan=-1).tolist()
    order = sorted(range(len(rows)), key=lambda i: (natural_key(texts[i]), known[i]))
    codes = np.full(len(names.entries), -1)
    codes[rows[order]] = np.arange(len(rows))
    return _by_class(tuple(names[rows[order]].entries), codes, palette, "")


def _by_class(classes: tuple[Hashable, ...], codes: Ints, palette: Any, title: str) -> Colors:
    used = codes_in_use(codes).tolist()
    swatches = to_rgba_array([*class_colors(classes, used, palette), MISSING_COLOR])
    return Colors(swatches, codes, tuple(map(text_of, classes)), title)


def _is_continuous(column: Column, palette: Any) -> bool:
    """Numbers and times are, except for a few distinct whole numbers, which are classes."""
    if column.unit.kind not in ("number", "date", "duration") or isinstance(palette, dict):
        return False
    distinct = pd.unique(column.numbers[~np.isnan(column.numbers)])
    few = len(distinct) <= len(CLASS_COLORS) and np.isfinite(distinct).all()
    return bool(len(distinct)) and not (
        few and column.unit.kind == "number" and (distinct % 1 == 0).all()
    )


def _literal(table: Table, color: Any) -> Colors | None:
    """One matplotlib colour, or one for each row. Other values for each row are data."""
    if isinstance(color, pd.Series):
        series = table.series(color, "color")
        color = series.tolist() if str(series.iloc[0]).startswith("#") else None
    one_each = isinstance(color, list | np.ndarray) and len(color) == len(table)
    if not one_each:
        return Colors(to_rgba_array([color])) if is_color_like(color) else None
    # "0.5" and "b" are colours too, but in a list they are more likely classes.
    if np.ndim(color[0]) or (isinstance(color[0], str) and re.match(r"#|C\d|[a-z:]{3}", color[0])):
        with contextlib.suppress(ValueError, TypeError):
            return Colors(to_rgba_array(color), np.arange(len(table)))
    return None
