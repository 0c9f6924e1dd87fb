"""One pandas column, of any dtype, as floats that know what they stand for."""

import datetime
import numbers
import unicodedata
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Codes, Floats, Ints, codes_in_use
from ..errors import GlyphError, listed, quoted, warn
from . import numberlike
from .formatting import as_list, number_text, text_of, time_unit
from .word_order import in_natural_order, in_range_order, in_word_order, split_strays

Kind = Literal["number", "flag", "date", "duration", "levels", "date text", "geometry", "other"]

_EXACT_IN_FLOAT = 2**40
_FEW_LEVELS = 60
_ROWS_TRIED_FIRST = 100
_FLOAT32_MAX = 3e38
_MICROSECONDS = {"s": 10**6, "ms": 10**3, "us": 1, "ns": 1e-3}


@dataclass(frozen=True)
class Unit:
    """What a column's floats stand for.

    They count from ``origin``, so that huge integers and dates keep their small differences.
    Times are in microseconds, and a level is its position in ``levels``. ``strays`` are the
    answers, such as "unknown", that have no place among ordered levels.
    """

    kind: Kind
    origin: int = 0
    levels: tuple[Hashable, ...] = ()
    ordered: bool = False
    zone: datetime.tzinfo | None = None
    is_float32: bool = False
    is_zero_one: bool = False
    strays: tuple[Hashable, ...] = ()

    @property
    def is_amount(self) -> bool:
        return self.kind in ("number", "duration")

    @property
    def is_binary(self) -> bool:
        return self.kind == "flag" or len(self.levels) == 2 or self.is_zero_one

    @property
    def is_unordered(self) -> bool:
        return bool(self.levels) and not self.ordered

    def values(self, numbers: Floats) -> Floats | pd.Index | pd.Categorical:
        """Floats as what they stand for. Those of two levels stay the share of the second."""
        if self.kind in ("date", "duration"):
            kind = "datetime64[us]" if self.kind == "date" else "timedelta64[us]"
            times: pd.Index = pd.Index(
                np.array(self.origin, kind) + numbers.round().astype("timedelta64[us]")
            )
            if self.zone:
                return pd.DatetimeIndex(times, tz="UTC").tz_convert(self.zone)
            return times
        if self.levels and not self.is_binary:
            codes = np.nan_to_num(numbers.round(), nan=-1).astype(np.intp)
            return pd.Categorical.from_codes(
                codes, pd.Index(self.levels, tupleize_cols=False), self.ordered
            )
        return numbers + self.origin

    def text(self, number: float, digits: int = 4) -> str:
        if not np.isfinite(number):
            return "missing" if np.isnan(number) else str(number)
        if self.kind == "levels":
            return text_of(self.levels[round(number)])
        if self.kind == "flag" and number in (0, 1):
            return str(bool(number))
        if self.kind == "date":
            return text_of(self.timestamp(number))
        if self.kind == "duration":
            name, length = time_unit(self.origin + number)
            amount = (self.origin + number) / length
            return f"{number_text(amount, digits)} {name}" if amount else "0"
        if self.is_float32 and abs(number) < _FLOAT32_MAX:
            number = float(str(np.float32(number)))
        whole = self.origin and float(number).is_integer()
        return number_text(self.origin + (int(number) if whole else float(number)), digits)

    def length(self, number: float) -> float:
        """One of the units that a number of this size is written in."""
        return time_unit(number)[1] if self.kind == "duration" else 1.0

    def timestamp(self, number: float) -> pd.Timestamp:
        stamp = pd.Timestamp(np.datetime64(self.origin + round(number), "us"))
        return stamp.tz_localize("UTC").tz_convert(self.zone) if self.zone else stamp

    def number(self, value: Any) -> float:
        """One real value, such as a limit, in this column's floats."""
        if self.kind in ("date", "duration"):
            if isinstance(value, numbers.Number) and not isinstance(value, np.timedelta64):
                raise TypeError(value)
            time = pd.Timestamp(value) if self.kind == "date" else pd.Timedelta(value)
            if self.zone and isinstance(time, pd.Timestamp) and time.tzinfo is None:
                time = time.tz_localize(self.zone)
            value = int(time.as_unit("us").asm8.view("i8"))
        elif isinstance(value, numbers.Integral):
            value = int(value)
        return float(value - self.origin)


NUMBER = Unit("number")


@dataclass(frozen=True)
class Column:
    name: Hashable
    numbers: Floats
    unit: Unit

    @property
    def codes(self) -> Ints:
        """Each row's level, or -1."""
        return np.where(np.isnan(self.numbers), -1, self.numbers).astype(np.intp)

    def codes_in_use(self) -> Ints:
        return codes_in_use(self.codes)

    def without_strays(self) -> "Column":
        """This column as a scale has it: its strays, which are its last levels, are missing."""
        kept = tuple(level for level in self.unit.levels if level not in self.unit.strays)
        if len(kept) == len(self.unit.levels):
            return self
        numbers = np.where(self.numbers < len(kept), self.numbers, np.nan)
        return Column(self.name, numbers, replace(self.unit, levels=kept))

    def amounts(self) -> "Column":
        """This column, if it has numbers or times, rather than levels."""
        if self.usable().unit.kind == "levels":
            raise GlyphError(
                f"Column {quoted(self.name)} holds levels: order them with levels=, "
                "not kind or limits."
            )
        return self

    def usable(self) -> "Column":
        """This column, if its values can be placed on a scale."""
        if self.unit.kind == "geometry":
            raise GlyphError(
                f"Column {quoted(self.name)} holds shapes, not numbers. To put glyphs on a map, "
                "give a GeoDataFrame and layout='map'."
            )
        if self.unit.kind == "other":
            raise GlyphError(
                f"Column {quoted(self.name)} holds values that have no order (such as lists or "
                "complex numbers). Convert it to numbers or text, or leave it out."
            )
        if self.unit.kind == "date text":
            raise GlyphError(
                f"Column {quoted(self.name)} holds dates or times as text, such as "
                f"{quoted(self.unit.levels[0])}. Convert it with pd.to_datetime or "
                "pd.to_timedelta, or use .astype('category') for evenly spaced levels."
            )
        return self


def read_column(series: pd.Series) -> Column:
    """Read a column by its dtype or, for text and objects, by its contents."""
    if isinstance(series.dtype, pd.ArrowDtype) and series.dtype.kind not in "iufb":
        plain = series.array.__arrow_array__().to_pandas()
        series = plain.set_axis(series.index).rename(series.name)
    if isinstance(series.dtype, pd.SparseDtype):
        series = pd.Series(series.to_numpy(), series.index, name=series.name)
    if isinstance(series.dtype, pd.PeriodDtype):
        series = series.dt.to_timestamp()
    if isinstance(series.dtype, pd.CategoricalDtype):
        return read_levels(series)
    kind = series.dtype.kind
    if kind in "fb":
        # Asking for NaN as the missing value would copy a plain column.
        plain_dtype = isinstance(series.dtype, np.dtype)
        floats = series.to_numpy(float) if plain_dtype else series.to_numpy(float, na_value=np.nan)
        is_float32 = str(series.dtype).lower() in ("float32", "float[pyarrow]")
        if kind == "b":
            return Column(series.name, floats, Unit("flag"))
        unit = Unit("number", is_float32=is_float32, is_zero_one=_is_zero_one(floats))
        return Column(series.name, floats, unit)
    if kind in "iu":
        whole = series.to_numpy(dtype=np.uint64 if kind == "u" else np.int64, na_value=0)
        return _from_integers(series, whole, Unit("number"), 1)
    if kind in "Mm":
        unit = Unit("date", zone=series.dt.tz) if kind == "M" else Unit("duration")
        ticks = series.array.view("i8")
        return _from_integers(series, np.asarray(ticks), unit, _MICROSECONDS[series.dt.unit])
    return _from_objects(series)


def read_levels(series: pd.Series, levels: Sequence[Hashable] | None = None) -> Column:
    """Read a column as classes: the given ``levels``, or its own in their natural order."""
    codes, values = _distinct(series)
    if levels is None:
        return _on_levels(series, codes, values, _own_levels(series, values))
    return _on_levels(series, codes, values, Unit("levels", levels=tuple(levels), ordered=True))


def _on_levels(series: pd.Series, codes: Ints, values: list[Hashable], unit: Unit) -> Column:
    levels = unit.levels
    position = dict.fromkeys(unit.strays, np.nan)
    position |= {trimmed_text(level): float(i) for i, level in enumerate(levels)}
    floats = np.array([position.get(value, -1.0) for value in values] + [np.nan])[codes]
    if (floats == -1).any():
        row = int((floats == -1).argmax())
        raise GlyphError(
            f"Column {quoted(series.name)} has {quoted(values[codes[row]])} in row "
            f"{quoted(series.index[row])}, which is not among its levels {listed(levels)}. "
            "Add it to the levels, or leave those rows out."
        )
    return Column(series.name, floats, unit)


def _own_levels(series: pd.Series, values: list[Hashable]) -> Unit:
    """A column's levels in order, and whether that order means something."""
    if getattr(series.dtype, "ordered", False):
        return Unit("levels", levels=tuple(values), ordered=True)
    # Categories are alphabetical unless someone has put them in an order.
    if isinstance(series.dtype, pd.CategoricalDtype) and values != sorted(values, key=str):
        return Unit("levels", levels=tuple(values))
    answers, strays = split_strays(values)
    if ordered := in_word_order(answers) or in_range_order(answers):
        return Unit("levels", levels=(*ordered, *strays), ordered=True, strays=tuple(strays))
    return Unit("levels", levels=tuple(in_natural_order(values)))


def read_like(series: pd.Series, unit: Unit) -> Column:
    """Read a column in the unit of one that was read before."""
    if unit.kind == "levels":
        return _on_levels(series, *_distinct(series), unit)
    return in_unit(read_column(series), unit)


def in_unit(column: Column, unit: Unit) -> Column:
    kinds = {column.unit.kind, unit.kind}
    if len(kinds) > 1 and kinds != {"number", "flag"} and not np.isnan(column.numbers).all():
        found = "text" if column.unit.levels else f"{column.unit.kind}s"
        raise GlyphError(
            f"Column {quoted(column.name)} holds {found}, but its scale is for {unit.kind}s. "
            "Convert the column, or give it a scale of its own."
        )
    shift = column.unit.origin - unit.origin
    return Column(column.name, column.numbers + float(shift) if shift else column.numbers, unit)


def trimmed_text(value: Hashable) -> Hashable:
    return (
        (unicodedata.normalize("NFC", value.strip()) or None) if isinstance(value, str) else value
    )


def _distinct(series: pd.Series) -> tuple[Ints, list[Hashable]]:
    """Codes and distinct values, with padding trimmed and blank cells missing."""
    codes: Codes
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes = np.asarray(series.cat.codes)
        found = as_list(series.cat.categories)
    else:
        codes, values = series.factorize()
        found = as_list(cast("pd.Index", values))
    trimmed = [trimmed_text(value) for value in found]
    if trimmed == found:
        return codes.astype(np.intp), found
    merged, values = pd.Series(trimmed, dtype=object).factorize()
    return np.append(merged, -1)[codes], values.tolist()


def _from_integers(
    series: pd.Series, whole: NDArray[np.integer], unit: Unit, factor: float
) -> Column:
    missing = series.isna().to_numpy()
    present = whole[~missing] if missing.any() else whole
    origin = 0
    if len(present):
        low, high = int(present.min()), int(present.max())
        if min(abs(low), abs(high)) * factor > _EXACT_IN_FLOAT and low * high > 0:
            low -= low % 1000 if factor < 1 else 0
            origin = low // 1000 if factor < 1 else low * int(factor)
            whole = whole - low
    floats = whole.astype(float)
    if factor != 1:
        floats *= factor
    floats[missing] = np.nan
    is_zero_one = unit.kind == "number" and not origin and _is_zero_one(floats)
    return Column(series.name, floats, replace(unit, origin=origin, is_zero_one=is_zero_one))


def _is_zero_one(numbers: Floats) -> bool:
    """Whether there are zeros and ones, and else only gaps. Most fail in their first rows."""
    for some in (numbers[:_ROWS_TRIED_FIRST], numbers):
        if not ((some == 0) | (some == 1) | np.isnan(some)).all():
            return False
    return bool((numbers == 0).any() and (numbers == 1).any())


def _from_objects(series: pd.Series) -> Column:
    other = Column(series.name, np.full(len(series), np.nan), Unit("other"))
    if any(hasattr(value, "__geo_interface__") for value in series.iloc[:100]):
        return replace(other, unit=Unit("geometry"))
    try:
        codes, values = _distinct(series)
    except TypeError:  # Lists and dicts cannot be hashed.
        return other
    if not values:
        return replace(other, unit=Unit("number"))
    distinct = pd.Series(values, dtype=object)
    contents = pd.api.types.infer_dtype(distinct)
    typed: pd.Series
    if contents == "complex":
        return other
    if contents == "boolean":
        typed = distinct.astype(bool)
    elif contents in ("date", "datetime", "datetime64"):
        zone = getattr(values[0], "tzinfo", None)
        typed = pd.to_datetime(distinct, utc=True).dt.tz_convert(zone)
    elif contents in ("timedelta", "timedelta64"):
        typed = pd.to_timedelta(distinct)
    else:
        texts = [str(value) for value in values]
        if not numberlike.is_numbers(series.name, texts, codes, series.index):
            return _from_text(series, texts)
        if all(text.lstrip("+-").isdigit() and len(text) < 300 for text in texts):
            whole = np.array([int(text) for text in texts] + [0], dtype=object)[codes]
            gaps = pd.Series(np.where(codes < 0, np.nan, 0), name=series.name)
            return _from_integers(gaps, whole, Unit("number"), 1)
        typed = pd.Series([float(text) for text in texts])
    column = read_column(typed)
    return Column(series.name, np.append(column.numbers, np.nan)[codes], column.unit)


def _from_text(series: pd.Series, texts: list[str]) -> Column:
    column = read_levels(series)
    spellings: dict[str, str] = {}
    for text in texts if len(texts) <= _FEW_LEVELS else ():
        other = spellings.setdefault(
            unicodedata.normalize("NFKC", text).casefold().rstrip("."), text
        )
        # Short codes, such as the genotypes Aa and AA, do differ by case.
        if other != text and len(text) > 2:
            warn(
                f"Column {quoted(series.name)} has both {other!r} and {text!r}, which count as two "
                "levels. If they are one, mend the spelling; if not, use .astype('category')."
            )
    if numberlike.is_dates(texts):
        return replace(column, unit=replace(column.unit, kind="date text"))
    return column
