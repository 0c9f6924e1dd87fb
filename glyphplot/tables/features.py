"""From the ``features`` argument to a fitted spec."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..arrays import codes_in_use
from ..errors import GlyphError, listed, quoted, unknown
from .formatting import text_of
from .scales import Scale, fit_scales
from .spec import Spec
from .table import Table, check_size

Features: TypeAlias = Spec | Mapping[Any, Any] | Iterable[Any] | Scale | str | None


def default_columns(table: Table, taken: Collection[Hashable]) -> list[Hashable]:
    """Every numeric, boolean, ordered and two-level column that has no other job."""
    free = [name for name in table.names if name not in taken]
    kinds = zip(table.names, table.frame.dtypes, strict=True)
    check_size(len(table), sum(dtype.kind in "iufb" for name, dtype in kinds if name not in taken))
    chosen = [name for name in free if _is_drawn_unasked(table, name)]
    if not chosen:
        raise GlyphError(
            f"There is no column to draw: the table has {listed(table.names) or 'no columns'}, "
            "and no free one is numeric, boolean, ordered or of two levels. Name the columns to "
            "draw, or check sep=, decimal= and skiprows= if the table came from a file."
        )
    return chosen


def fit_spec(table: Table, features: Features, scale: Any, names: Sequence[str], noun: str) -> Spec:
    """Fit ``features`` to a glyph with these feature ``names``; without any, to spokes."""
    if isinstance(features, Spec):
        if scale is not None:
            raise GlyphError("A fitted spec and scale= contradict each other. Leave scale= out.")
        if all(feature in names for feature in features):
            return features
        return assign(features, range(len(features)), names, noun) if names else features
    wanted = _as_scales(features, names, noun)
    check_size(len(table), len(wanted))
    return Spec(dict(zip(wanted, fit_scales(table, list(wanted.values()), scale), strict=True)))


def assign(spec: Spec, order: Iterable[int], names: Sequence[str], noun: str) -> Spec:
    """Put a spec's scales in a new order, and hand them to the ``names`` in turn, if any."""
    items = list(spec.items())
    items = [items[i] for i in order]
    if not names:
        return Spec(dict(items))
    _check_count([scale.column for _, scale in items], names, noun)
    return Spec({name: scale for name, (_, scale) in zip(names, items, strict=False)})


def _as_scales(features: Any, names: Sequence[str], noun: str) -> dict[Hashable, Scale]:
    def as_scale(entry: Any) -> Scale:
        return entry if isinstance(entry, Scale) else Scale(entry)

    wanted: dict[Hashable, Scale] = {}
    if isinstance(features, Mapping):
        for feature, entry in features.items():
            scale = as_scale(entry)
            if names and feature not in names:
                raise unknown(f"{noun} feature", feature, names)
            unnamed = not names and scale.label is None
            wanted[feature] = replace(scale, label=text_of(feature)) if unnamed else scale
    elif isinstance(features, set | frozenset | pd.DataFrame):
        raise GlyphError(f"Give features as a list or a dict, not a {type(features).__name__}.")
    else:
        entries = features if pd.api.types.is_list_like(features) else [features]
        scales = [as_scale(entry) for entry in entries]
        if names:
            _check_count([scale.column for scale in scales], names, noun)
        for i, scale in enumerate(scales):
            feature = names[i] if names else scale.column
            if feature in wanted:
                raise GlyphError(
                    f"Column {quoted(feature)} is listed twice. To draw it twice, "
                    "name each spoke in a dict."
                )
            wanted[feature] = scale
    if not wanted:
        raise GlyphError("features is empty. Name at least one column, or leave it out.")
    return wanted


def _check_count(columns: Sequence[Hashable], names: Sequence[str], noun: str) -> None:
    if len(columns) > len(names):
        raise GlyphError(
            f"A {noun} shows at most {len(names)} columns, but there are {len(columns)}: "
            f"{listed(columns)}. Name the ones to draw, or use stars, which take any number."
        )


def _is_drawn_unasked(table: Table, name: Hashable) -> bool:
    column = table.column(name)
    unit = column.unit
    numbers = column.numbers
    if isinstance(name, str) and re.fullmatch(r"Unnamed: \d+|rownames", name):
        # Row numbers as pandas and R save them, or a spreadsheet's empty margin.
        known = numbers[np.isfinite(numbers)]
        counts_rows = (known % 1 == 0).all() and len(np.unique(known)) == len(known)
        if not len(known) or (counts_rows and name in ("Unnamed: 0", "rownames")):
            return False
    if unit.kind == "levels":
        return unit.ordered or len(codes_in_use(column.codes)) == 2
    return unit.kind in ("number", "flag", "duration")
