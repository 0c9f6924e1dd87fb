"""Which columns are drawn when the user names none."""

import re
from collections import Counter
from collections.abc import Collection, Hashable

import numpy as np

from ..errors import GlyphError, listed, quoted
from .formatting import text_of
from .identifiers import is_identifier
from .table import Table, check_size
from .totals import is_total_column

_VALUE_NAME = re.compile(r"values?|val|obs_value|measurement|result", re.I)


def default_columns(
    table: Table, taken: Collection[Hashable], amounts_only: bool = False
) -> list[Hashable]:
    """Every numeric, boolean, ordered and two-level column with no other job, but for totals."""
    free = [name for name in table.names if name not in taken]
    kinds = zip(table.names, table.frame.dtypes, strict=True)
    check_size(len(table), sum(dtype.kind in "iufb" for name, dtype in kinds if name not in taken))
    items = _survey_items(table, free)
    chosen = [name for name in free if name in items or _is_measurement(table, name)]
    chosen = [name for name in chosen if not is_total_column(table, name, chosen)]
    if amounts_only:
        chosen = [name for name in chosen if table.column(name).unit.kind == "number"]
    if not chosen:
        raise GlyphError(
            f"There is no column to draw: the table has {listed(table.names) or 'no columns'}, "
            "and no free one is numeric, boolean, ordered or of two levels, apart from "
            "identifiers. Name the columns to draw, use gp.points for dots, or check sep=, "
            "decimal= and skiprows= if the table came from a file."
        )
    if _VALUE_NAME.fullmatch(text_of(free[-1])) and (advice := pivot_advice(table, free)):
        raise GlyphError(advice)
    return chosen


def pivot_advice(table: Table, columns: list[Hashable]) -> str:
    """If these columns are a long table of name, variable and value: how to make it wide."""
    values = [name for name in columns if table.series(name).dtype.kind in "iuf"]
    if len(columns) != 3 or not values:
        return ""
    value = values[-1]
    name, variable = (column for column in columns if column != value)
    keys = [table.series(column) for column in (name, variable)]
    if keys[1].dtype.kind != "O" or not all(1 < key.nunique() <= len(table) / 2 for key in keys):
        return ""
    if table.frame[[name, variable]].duplicated().any():
        return ""
    return (
        "The table is long, with a row for each value. Give each glyph one row with "
        f"df.pivot(index={quoted(name)}, columns={quoted(variable)}, values={quoted(value)})."
    )


def _survey_items(table: Table, names: list[Hashable]) -> set[Hashable]:
    """Columns whose words have an order, and of which another such column has some too."""
    texts = (name for name in names if table.series(name).dtype.kind == "O")
    units = {name: table.column(name).unit for name in texts if not is_identifier(table, name)}
    words = {
        name: set(unit.levels) - set(unit.strays) for name, unit in units.items() if unit.ordered
    }
    uses = Counter(word for own in words.values() for word in own)
    return {name for name, own in words.items() if any(uses[word] > 1 for word in own)}


def _is_measurement(table: Table, name: Hashable) -> bool:
    if is_identifier(table, name):
        return False
    column = table.column(name)
    if column.unit.kind == "levels":
        declared = getattr(table.series(name).dtype, "ordered", False)
        return bool(declared) or len(column.codes_in_use()) == 2
    # A spreadsheet's empty margin.
    if re.fullmatch(r"Unnamed: \d+", text_of(name)) and np.isnan(column.numbers).all():
        return False
    return column.unit.kind in ("number", "flag", "duration")
