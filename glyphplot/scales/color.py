"""How the values of a column become colours: a swatch for each class, or a colormap."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.colors import Colormap, FuncNorm, LogNorm, Normalize

from ..arguments import Palette, Source
from ..arrays import sample_of
from ..tables.columns import Column, read_levels
from ..tables.formatting import text_of
from ..tables.table import Table
from .auto import Choice
from .fitting import fit_scale
from .palette import CLASS_COLORS, MISSING_COLOR, class_colors, colormap, further_colors
from .values import FittedScale, Scale


@dataclass(frozen=True)
class ClassColors:
    title: str
    classes: tuple[Hashable, ...]
    colors: tuple[str, ...]

    def describe(self) -> tuple[str, str]:
        pairs = zip(self.classes, self.colors, strict=True)
        return "classes", ", ".join(f"{text_of(name)} {color}" for name, color in pairs)

    def including(self, classes: Sequence[Hashable]) -> "ClassColors":
        """These colours, and new ones for the classes that they lack."""
        new = tuple(name for name in classes if name not in self.classes)
        colors = further_colors(self.colors, len(new))
        return replace(self, classes=self.classes + new, colors=(*self.colors, *colors))


@dataclass(frozen=True)
class Gradient:
    """The ``scale`` runs from low to high; a reversal is in the colormap."""

    scale: FittedScale
    cmap: Colormap

    def describe(self) -> tuple[str, str]:
        return self.scale.kind, self.scale.describe()

    def norm(self) -> Normalize:
        low, high = np.nan_to_num([self.scale.low, self.scale.high])
        if low == high:
            margin = abs(low) or 1
            return Normalize(low - margin, high + margin)
        if self.scale.knots is not None:
            numbers, ranks = self.scale.knots
            rank_of = partial(np.interp, xp=numbers, fp=ranks)
            number_at = partial(np.interp, xp=ranks, fp=numbers)
            return FuncNorm((rank_of, number_at), low, high)
        return LogNorm(low, high) if self.scale.kind == "log" else Normalize(low, high)


ColorScale = ClassColors | Gradient


def fit_color_scale(table: Table, source: Source, scale: Scale, palette: Palette) -> ColorScale:
    """``source`` is a column's name or its values. ``scale`` has the user's wishes for it."""
    column = table.column(source, "color")
    wants_gradient = scale.limits is not None or scale.kind not in (None, "auto")
    label = text_of(column.name if scale.label is None else scale.label)
    if scale.levels is None and (wants_gradient or _is_continuous(column, palette)):
        kind = scale.kind or ("auto" if scale.limits is None else "minmax")
        upright = replace(scale, column=column.name, reverse=False, label=label)
        fitted = fit_scale(upright, Choice(kind), column.amounts(), table.index)
        cmap = colormap(palette).reversed() if scale.reverse else colormap(palette)
        return Gradient(fitted, cmap.with_extremes(bad=MISSING_COLOR))
    if scale.levels is None:
        column = table.classes(source, "color")
    else:
        column = read_levels(table.series(source, "color"), list(scale.levels))
    classes = column.unit.levels[:: -1 if scale.reverse else 1]
    used = [column.unit.levels[code] for code in column.codes_in_use()]
    return ClassColors(label, classes, tuple(class_colors(classes, used, palette)))


def _is_continuous(column: Column, palette: Palette) -> bool:
    """Numbers and times are, except for a few distinct whole numbers, which are classes."""
    if column.unit.kind not in ("number", "date", "duration") or isinstance(palette, dict):
        return False
    for numbers in (sample_of(column.numbers), column.numbers):
        distinct = pd.unique(numbers[~np.isnan(numbers)])
        if len(distinct) > len(CLASS_COLORS):
            return True
    are_classes = column.unit.kind == "number" and np.isfinite(distinct).all()
    return bool(len(distinct)) and not (are_classes and (distinct % 1 == 0).all())
