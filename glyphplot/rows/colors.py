"""A colour for each row or glyph, and what a legend needs to explain it."""

import contextlib
import re
import zlib
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
import pandas as pd
from matplotlib.colors import is_color_like, to_rgba_array
from matplotlib.typing import ColorType

from ..algorithms.by_group import code_dtype, count_codes
from ..arguments import Palette, Source
from ..arrays import Codes, Floats, Selection
from ..classify.result import Outcome
from ..errors import unknown
from ..scales.color import ClassColors, ColorScale, Gradient, fit_color_scale
from ..scales.palette import MISSING_COLOR, PLAIN_COLOR, PRINT_COLOR, class_colors, is_print
from ..scales.spec import Spec
from ..scales.values import Scale
from ..tables.columns import read_like
from ..tables.formatting import text_of
from ..tables.inputs import without_polars
from ..tables.table import Table

Dashes = tuple[float, ...] | None


@dataclass(frozen=True)
class Colors:
    """Colours as ``swatches[codes]``, or as ``numbers`` along a gradient.

    Attributes
    ----------
    names, other
        What a legend calls each swatch but the last, and the last, which serves the code -1.
    column, scale
        How to read the colours from another table.
    by_classifier
        Whether they are a classifier's classes, predicted or true.
    chosen
        Whether they are literal colours that the user gave.
    dashes, hatches
        If there are any, an entry for each swatch.
    """

    swatches: Floats
    codes: Codes | None = None
    numbers: Floats | None = None
    names: tuple[str, ...] = ()
    other: str = "missing"
    title: str = ""
    column: Hashable = None
    scale: ColorScale | None = None
    by_classifier: bool = False
    chosen: bool = False
    dashes: tuple[Dashes, ...] = ()
    hatches: tuple[str | None, ...] = ()

    def __getitem__(self, rows: Selection) -> "Colors":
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


def color_rows(table: Table, color: Source, palette: Palette, spec: Spec) -> Colors:
    """Colour by a column, by a value or a colour for each row, or all alike."""
    if color is None and is_print(palette):
        return Colors(to_rgba_array(PRINT_COLOR), chosen=True)
    if color is None:
        return Colors(to_rgba_array(PLAIN_COLOR))
    color = without_polars(color)
    if literal := literal_colors(table, color):
        return literal
    source = color.column if isinstance(color, Scale) else color
    if pd.api.types.is_scalar(source) and not table.has(source):
        raise unknown("column or colour", source, table.names)
    has_wishes = palette is not None or isinstance(color, Scale)
    if table.has(source) and source in spec.colors and not has_wishes:
        return colors_on_scale(table, source, spec.colors[source])
    wishes = color if isinstance(color, Scale) else Scale(None)
    scale = fit_color_scale(spec.table_to_fit(source, table), source, wishes, palette)
    return colors_on_scale(table, source, scale, palette)


def colors_on_scale(
    table: Table, source: Source, scale: ColorScale, palette: Palette = None
) -> Colors:
    """The colours of a column, or of a value for each row, on a scale that is already fitted."""
    column = source if table.has(source) else None
    if isinstance(scale, Gradient):
        numbers = read_like(table.series(source, "color"), scale.scale.unit).numbers
        missing = to_rgba_array(MISSING_COLOR)
        return Colors(missing, numbers=numbers, title=scale.scale.label, column=column, scale=scale)
    _, codes, levels = table.coded(source, "color")
    used = [levels[code] for code in np.flatnonzero(count_codes(codes, len(levels)))]
    scale = scale.including(used)
    if isinstance(palette, dict):
        scale = replace(scale, colors=tuple(class_colors(scale.classes, used, palette)))
    places = {name: place for place, name in enumerate(scale.classes)}
    place_of_code = [*(places.get(level, -1) for level in levels), -1]
    codes = np.array(place_of_code, code_dtype(len(places)))[codes]
    return replace(_by_class(scale, codes), column=column)


def target_scale(outcome: Outcome, palette: Palette, spec: Spec) -> ClassColors:
    """The colours that a classifier's target would have as ``color``."""
    known = spec.colors.get(outcome.target)
    if isinstance(known, ClassColors) and palette is None:
        return known.including(outcome.classes)
    classes = outcome.declared
    table = spec.origin.table
    if table is not None and table.has(outcome.target):
        levels = table.classes(outcome.target).unit.levels
        classes = levels if set(levels) >= set(classes) else classes
    colors = class_colors(classes, outcome.classes, palette)
    return ClassColors(text_of(outcome.target), classes, tuple(colors))


def classifier_colors(outcome: Outcome, scale: ClassColors, by_truth: bool) -> Colors:
    """Colour by the predicted classes, or by the true ones."""
    colors = tuple(scale.colors[scale.classes.index(name)] for name in outcome.classes)
    title = text_of(outcome.target)
    if by_truth:
        found = _by_class(ClassColors(title, outcome.classes, colors), outcome.truth)
        return replace(found, by_classifier=True)
    found = _by_class(ClassColors(f"Predicted {title}", outcome.classes, colors), outcome.predicted)
    return replace(found, by_classifier=True, other="not classified")


def literal_colors(table: Table, color: object) -> Colors | None:
    """One matplotlib colour, or one for each row. Other values for each row are data."""
    if table.has(color):
        return None
    if isinstance(color, pd.Series | pd.Index):
        series = table.series(color, "color")
        color = series.tolist() if str(series.iloc[0]).startswith("#") else None
    if not isinstance(color, list | np.ndarray) or not table.has_one_for_each_row(color):
        return (
            Colors(to_rgba_array([cast("ColorType", color)]), chosen=True)
            if is_color_like(color)
            else None
        )
    # "0.5" and "b" are colours too, but in a list they are more likely classes.
    if np.ndim(color[0]) or (isinstance(color[0], str) and re.match(r"#|C\d|[a-z:]{3}", color[0])):
        with contextlib.suppress(ValueError, TypeError):
            return Colors(to_rgba_array(color), np.arange(len(table)), chosen=True)
    return None


def _by_class(scale: ClassColors, codes: Codes) -> Colors:
    swatches = to_rgba_array([*scale.colors, MISSING_COLOR])
    names = tuple(map(text_of, scale.classes))
    return Colors(swatches, codes, names=names, title=scale.title, scale=scale)
