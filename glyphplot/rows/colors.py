"""Each row's colour, and what a legend needs to explain it."""

import contextlib
import re
import zlib
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.colors import is_color_like, to_rgba_array

from ..algorithms.by_group import code_dtype, count_codes
from ..arrays import Floats, Ints
from ..classify.result import Outcome
from ..errors import GlyphError, quoted, unknown
from ..options import Options
from ..scales.color import ClassColors, Gradient, fit_color_scale
from ..scales.palette import (
    MISSING_COLOR,
    PLAIN_COLOR,
    PRINT_COLOR,
    PRINT_DASHES,
    PRINT_HATCHES,
    class_colors,
    is_print,
)
from ..scales.spec import ColorMemory
from ..scales.values import Scale
from ..tables.columns import read_like
from ..tables.formatting import text_of
from ..tables.inputs import without_polars
from ..tables.labels import RowNames
from ..tables.table import Table
from ..tables.word_order import natural_key


@dataclass(frozen=True)
class Colors:
    """Colours as ``swatches[codes]``, or as ``numbers`` along a gradient.

    The last swatch serves the code -1, which a legend calls ``other``.
    ``names`` are the classes of the others, for a legend.
    ``column`` and ``scale`` say how to read the colours from another table. ``predicted`` colours
    are a classifier's, ``true`` ones those of its target,
    and ``chosen`` ones are literal colours that the user gave.
    ``dashes`` and ``hatches``, if any, have an entry for each swatch.
    """

    swatches: Floats
    codes: Ints | None = None
    names: tuple[str, ...] = ()
    title: str = ""
    numbers: Floats | None = None
    scale: ClassColors | Gradient | None = None
    column: Hashable = None
    predicted: bool = False
    true: bool = False
    chosen: bool = False
    other: str = "missing"
    dashes: tuple[Any, ...] = ()
    hatches: tuple[str | None, ...] = ()

    def __getitem__(self, rows: Ints) -> "Colors":
        codes = None if self.codes is None else self.codes[rows]
        numbers = None if self.numbers is None else self.numbers[rows]
        return replace(self, codes=codes, numbers=numbers)

    @property
    def varies(self) -> bool:
        return self.codes is not None or self.numbers is not None

    @property
    def gradient(self) -> Gradient | None:
        return self.scale if isinstance(self.scale, Gradient) else None

    def beyond_gradient(self) -> tuple[bool, bool]:
        """Whether there are numbers below the gradient's range, and above it."""
        if self.gradient is None or self.numbers is None:
            return False, False
        outside = self.gradient.scale.apply(self.numbers)[1]
        return bool((outside < 0).any()), bool((outside > 0).any())

    def class_id(self, code: int) -> str:
        """Stands for the column and the class, alike in every panel, and is safe in markup."""
        texts = self.title, (*self.names, self.other)[code]
        return "-".join(f"{zlib.crc32(text.encode()):x}" for text in texts)

    def rgba(self) -> Floats:
        """A colour for each row, or one for all."""
        return self.swatches if self.codes is None else self.swatches[self.codes]


def color_rows(table: Table, color: Any, palette: Any, memory: ColorMemory) -> Colors:
    """Colour by a column, by a value or a colour for each row, or all alike."""
    color = without_polars(color)
    wishes = color if isinstance(color, Scale) else Scale(None)
    source = color.column if isinstance(color, Scale) else color
    if not table.has(source):
        if color is None and is_print(palette):
            return Colors(to_rgba_array(PRINT_COLOR), chosen=True)
        literal = _literal(table, PLAIN_COLOR if color is None else color)
        if literal is not None:
            if palette is not None:
                raise GlyphError("palette needs a column or a classifier as color. Leave it out.")
            return replace(literal, chosen=color is not None)
        if pd.api.types.is_scalar(source):
            raise unknown("column or colour", source, table.names)
        return read_colors(table, source, fit_color_scale(table, source, wishes, palette))
    scale = memory.by_column.get(source)
    if scale is None or palette is not None or isinstance(color, Scale):
        fitted_to = memory.table if memory.table and memory.table.has(source) else table
        scale = fit_color_scale(fitted_to, source, wishes, palette)
    colors = read_colors(table, source, scale, palette)
    if source not in memory.by_column or (palette is None and source is color):
        memory.by_column[source] = colors.scale
    return colors


def read_colors(
    table: Table, source: Any, scale: ClassColors | Gradient, palette: Any = None
) -> Colors:
    """The colours of a column, or of a value for each row, on a scale that is already fitted."""
    column = source if table.has(source) else None
    if isinstance(scale, Gradient):
        numbers = read_like(table.series(source, "color"), scale.scale.unit).numbers
        missing = to_rgba_array(MISSING_COLOR)
        return Colors(missing, title=scale.scale.label, numbers=numbers, scale=scale, column=column)
    _, codes, levels = table.coded(source, "color")
    used = np.flatnonzero(count_codes(codes, len(levels)))
    scale = _including(scale, [levels[code] for code in used], palette)
    places = {name: place for place, name in enumerate(scale.classes)}
    codes = np.array([*(places.get(level, -1) for level in levels), -1], code_dtype(len(places)))[
        codes
    ]
    return replace(_by_class(scale, codes), column=column)


def recolor(table: Table, color: Any, old: Colors, memory: ColorMemory) -> Colors:
    """Colour other rows. Values of the kind that the legend already explains keep their colours."""
    same_column = table.has(color) and color == old.column
    values = not table.has(color) and not isinstance(color, Scale) and not _literal(table, color)
    if old.scale and values and _suits(old.scale, table, color):
        title = text_of(table.series(color, "color").name)
        return replace(read_colors(table, color, old.scale), title=title)
    if old.scale and same_column:
        return read_colors(table, color, old.scale)
    return color_rows(table, color, None, memory)


def color_classes(outcome: Outcome, codes: Ints, palette: Any, memory: ColorMemory) -> Colors:
    """Colour by the predicted or the true classes, as the target column would colour them."""
    scale = memory.by_column.get(outcome.target)
    if not isinstance(scale, ClassColors) or palette is not None:
        declared = outcome.declared
        if memory.table and memory.table.has(outcome.target):
            known = memory.table.classes(outcome.target).unit.levels
            declared = known if set(known) >= set(declared) else declared
        colors = class_colors(declared, outcome.classes, palette)
        scale = ClassColors(text_of(outcome.target), declared, tuple(colors))
    scale = scale.including(outcome.classes)
    if palette is None or outcome.target not in memory.by_column:
        memory.by_column[outcome.target] = scale
    colors = [scale.colors[scale.classes.index(name)] for name in outcome.classes]
    name = text_of(outcome.target)
    if codes is not outcome.predicted:
        return replace(
            _by_class(ClassColors(name, outcome.classes, tuple(colors)), codes), true=True
        )
    predicted = ClassColors(f"Predicted {name}", outcome.classes, tuple(colors))
    return replace(_by_class(predicted, codes), predicted=True, other="not classified")


def color_each(names: RowNames, values: Floats, rows: Ints, palette: Any) -> Colors:
    """A colour for each of a few ``rows``, which a legend lists in that order.

    Colours are handed out by name and then by ``values``, so sorting the table changes none.
    """
    texts = names[rows].texts()
    known = np.nan_to_num(values, nan=-1).tolist()
    order = sorted(range(len(rows)), key=lambda i: (natural_key(texts[i]), known[i]))
    if isinstance(palette, list | tuple) or is_print(palette):
        order = list(range(len(rows)))
    entries = tuple(names[rows[order]].entries)
    colors = np.array(class_colors(entries, entries, palette))[np.argsort(order)]
    codes = np.full(len(names.entries), -1)
    codes[rows] = np.arange(len(rows))
    return Colors(to_rgba_array([*colors, MISSING_COLOR]), codes, tuple(texts))


def with_patterns(colors: Colors, options: Options, as_lines: bool) -> Colors:
    """Dashes or hatches for each class, if the options ask. ``as_lines`` if there are no fills."""
    count = len(colors.swatches) - 1
    if is_print(options.palette) and colors.codes is not None:
        if as_lines:
            colors = replace(colors, dashes=(*PRINT_DASHES[:count], None)[-count - 1 :])
        else:
            colors = replace(colors, hatches=(*PRINT_HATCHES[:count], None))
    if not isinstance(options.linestyle, dict):
        return colors
    given = {text_of(name).strip(): style for name, style in options.linestyle.items()}
    for name in given:
        if name not in colors.names:
            if not colors.names:
                raise GlyphError(
                    "linestyle is a dict, but there are no classes. Give color as well."
                )
            raise unknown("class", name, colors.names)
    return replace(
        colors, dashes=(*(dashes_of(given.get(name, "-")) for name in colors.names), None)
    )


def dashes_of(linestyle: Any) -> tuple[float, ...] | None:
    """A matplotlib line style as lengths on and off, in line widths."""
    try:
        styles: Any = LineCollection([], linewidths=1, linestyles=linestyle).get_linestyle()
        [(_, pattern)] = styles
    except (TypeError, ValueError):
        raise GlyphError(f"linestyle {quoted(linestyle)} is not one of matplotlib's.") from None
    return tuple(pattern) if pattern else None


def _by_class(scale: ClassColors, codes: Any) -> Colors:
    swatches = to_rgba_array([*scale.colors, MISSING_COLOR])
    return Colors(swatches, codes, tuple(map(text_of, scale.classes)), scale.title, scale=scale)


def _including(scale: ClassColors, classes: list[Hashable], palette: Any) -> ClassColors:
    """A dict has a colour for each class, or raises. Other palettes are added to."""
    if not isinstance(palette, dict):
        return scale.including(classes)
    wider = scale.including(classes).classes
    return replace(scale, classes=wider, colors=tuple(class_colors(wider, classes, palette)))


def _suits(scale: ClassColors | Gradient, table: Table, values: Any) -> bool:
    column = table.column(values, "color")
    if isinstance(scale, Gradient):
        return column.unit.kind == scale.scale.unit.kind
    return not set(scale.classes).isdisjoint(table.classes(values, "color").unit.levels)


def _literal(table: Table, color: Any) -> Colors | None:
    """One matplotlib colour, or one for each row. Other values for each row are data."""
    if isinstance(color, pd.Series | pd.Index):
        series = table.series(color, "color")
        color = series.tolist() if str(series.iloc[0]).startswith("#") else None
    if not isinstance(color, list | np.ndarray) or not table.has_one_for_each_row(color):
        return Colors(to_rgba_array([color])) if is_color_like(color) else None
    # "0.5" and "b" are colours too, but in a list they are more likely classes.
    if np.ndim(color[0]) or (isinstance(color[0], str) and re.match(r"#|C\d|[a-z:]{3}", color[0])):
        with contextlib.suppress(ValueError, TypeError):
            return Colors(to_rgba_array(color), np.arange(len(table)))
    return None
