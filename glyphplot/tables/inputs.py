"""Whatever a user passes as a table, or as a column, in pandas' terms."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, TypeVar, cast

import pandas as pd

from ..arguments import TableLike
from ..arrays import Values
from ..errors import GlyphError

if TYPE_CHECKING:
    import polars

_Value = TypeVar("_Value")


def as_frame(data: TableLike) -> pd.DataFrame:
    """A DataFrame that later edits of ``data`` do not reach."""
    if isinstance(data, pd.DataFrame):
        # pandas 3 copies only if one of the two is written to; pandas 2 copies now.
        return data.set_axis(data.index)
    if isinstance(data, pd.Series):
        return data.to_frame("" if data.name is None else data.name).T.infer_objects()
    if type(data).__module__.startswith("xarray."):
        return _from_xarray(data)
    if _is_polars(data) and "GroupBy" in type(data).__name__:
        raise GlyphError("A polars group_by cannot be drawn. Pass its table, and its keys as by=.")
    for method in ("collect", "compute", "fetchdf", "read_all"):
        if hasattr(type(data), method):
            raise GlyphError(
                f"The data is a {type(data).__name__}, which has not been worked out yet. "
                f"Call its .{method}() first."
            )
    if _is_polars(data):
        columns = cast(
            "list[polars.Series]", data.get_columns() if hasattr(data, "get_columns") else [data]
        )
        return pd.DataFrame({column.name: _from_polars(column) for column in columns})
    try:
        return pd.DataFrame(data.to_pandas() if hasattr(data, "to_pandas") else data, copy=True)  # type: ignore[arg-type]
    except (TypeError, ValueError) as error:
        raise GlyphError(
            f"The data ({type(data).__name__}) is not a table: {error} "
            "Pass a DataFrame, a 2-D array or a dict of columns; read files with pandas first."
        ) from None


def is_table(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "shape")


def without_polars(value: _Value) -> "_Value | pd.Index":
    """A polars Series as an Index, which has a name but aligns by position. Others unchanged."""
    if _is_polars(value) and type(value).__name__ == "Series":
        series = cast("polars.Series", value)
        return pd.Index(_from_polars(series), name=series.name or None)
    return value


def _from_xarray(data: TableLike) -> pd.DataFrame:
    try:
        return as_frame(data.to_pandas())  # type: ignore[attr-defined]
    except (AttributeError, ValueError):
        raise GlyphError(
            "An xarray object must be an array of two dimensions, or a Dataset of one. Select "
            "with .isel() or .sel(), or call .to_dataframe() for a row for each value."
        ) from None


def _is_polars(value: object) -> bool:
    return type(value).__module__.startswith("polars.")


def _from_polars(column: "polars.Series") -> Values | pd.Series | pd.Index | pd.Categorical:
    """polars' own ``to_pandas`` needs pyarrow."""
    kind = type(column.dtype).__name__
    # numpy has no integers of this size.
    values = (column.cast(float) if kind.endswith("Int128") else column).to_numpy()
    if values.ndim > 1:
        return pd.Series(column.to_list())
    if kind == "Categorical":
        return pd.Categorical(values)
    if kind == "Enum":
        levels = cast("polars.Enum", column.dtype).categories
        return pd.Categorical(values, levels.to_list(), ordered=True)
    if zone := getattr(column.dtype, "time_zone", None):
        return pd.DatetimeIndex(values).tz_localize("UTC").tz_convert(zone)
    return values


def as_items(value: object) -> list[Hashable]:
    """The items of a list, an array or the like; anything else as the only item."""
    if pd.api.types.is_list_like(value) and isinstance(value, Iterable):
        return list(value)
    return [value]
