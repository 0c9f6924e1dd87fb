"""What is odd about a row: one value, or one for its value in another column."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..algorithms.ruler import Ruler, usual_step
from ..arrays import Floats, Ints, Mask
from ..tables.formatting import percent_text
from ..tables.table import Table
from .space import Marks, Sample, Space

NOTHING_UNUSUAL = "nothing unusual"
_QUARTILES = (0.25, 0.75)
# A column is set against this many others, those that go most with it, in bands of their values.
_PARTNERS = 6
_MOST_BANDS = 16
_FEWEST_BANDS = 3
_ROWS_PER_BAND = 30
_FEWEST_IN_A_BAND = 5
_ROWS_FOR_BANDS = 5_000
# In spreads. A pair is the reason only if neither value is wild, and one is odd in its band.
_WILD = 3
_ODD_IN_A_BAND = 2.5
_GRAIN = 0.02
# A surprise in a band is easier to come by than one in the whole column.
_BAND_DISCOUNT = 1.2
_SUSPECT = 0.7
_RARE_LEVEL = 0.1
_BAND_MARKS = np.array([0.15, 0.25, 0.5, 0.75, 0.85])
# From the first of those to the last, in a normal distribution.
_NORMAL_MIDDLE = 2.07


class _Reason(NamedTuple):
    """A column, alone or with a partner. For a pair, the middle half of like rows is known."""

    column: int
    partner: int | None = None
    low: float = np.nan
    high: float = np.nan
    is_exact: bool = False


class _Bands(NamedTuple):
    """The sample's rows in bands of one column. If it ``is_exact``, each band has one value."""

    edges: Floats
    members: list[Ints]
    is_exact: bool


def reasons_for(table: Table, space: Space, sample: Sample, rows: Ints) -> list[str]:
    """Such as "hp 335, usually 96 to 180". What is usual is the middle half."""
    measures = space.measures
    values = measures.read(table, rows)
    usual = measures.read(table, sample.rows[:: len(sample.rows) // _ROWS_FOR_BANDS + 1])
    alone = np.array([_surprises(space, i, values[i], usual[i]) for i in range(len(values))])
    best = alone.max(axis=0)
    reasons = [_Reason(column) for column in alone.argmax(axis=0).tolist()]
    bands = [_bands(numbers) for numbers in usual]
    steps = {column: _step(space.rulers[column], usual[column]) for column in _ordered(space)}
    is_suspect = _suspects(space, table, rows)
    for column, partner in _pairs(space, usual):
        measure = space.rulers[column].measure
        own_band = bands[partner].edges.searchsorted(values[partner])
        ends = _ends_in_bands(usual[column], bands[partner])
        first, low, middle, high, last = ends[own_band].T
        # Where a band's rows all tie, one step is as surprising as one of so many rows can be.
        sizes = np.array([*map(len, bands[partner].members), 0])[own_band]
        narrowest = steps[column] / np.sqrt(2 * np.log(sizes + 2))
        spread = np.maximum(np.abs(measure(last) - measure(first)) / _NORMAL_MIDDLE, narrowest)
        surprises = np.abs(measure(values[column]) - measure(middle)) / (spread + _GRAIN)
        is_better = surprises > np.maximum(_BAND_DISCOUNT * best, _ODD_IN_A_BAND)
        is_better &= (values[column] < low) | (values[column] > high)
        is_better &= is_suspect[:, column]
        is_better &= (alone[[column, partner]] < _WILD).all(axis=0) & ~np.isnan(values[partner])
        best[is_better] = surprises[is_better] / _BAND_DISCOUNT
        for row in np.flatnonzero(is_better):
            reasons[row] = _Reason(column, partner, low[row], high[row], bands[partner].is_exact)

    named_alone = {reason.column for reason in reasons if reason.partner is None}
    wholes = {column: _whole_column(table, space, column) for column in named_alone}
    return [
        _text(space, reason, [numbers[row] for numbers in values], wholes)
        if best[row]
        else NOTHING_UNUSUAL
        for row, reason in enumerate(reasons)
    ]


def _surprises(space: Space, column: int, numbers: Floats, usual: Floats) -> Floats:
    """In spreads, or 0 for a gap and for what is usual. A level counts as a value as rare would."""
    ruler = space.rulers[column]
    if isinstance(ruler, Marks):
        shares = _level_shares(usual, len(space.measures.scales[column].unit.levels))
        own = np.append(shares, 1)[np.nan_to_num(numbers, nan=-1).astype(np.intp)]
        return np.where(own < _RARE_LEVEL, np.sqrt(-2 * np.log(own.clip(1 / len(usual), 1))), 0)
    low, high = space.measures.quantiles(column, usual, _QUARTILES)
    return np.where((numbers < low) | (numbers > high), np.abs(ruler.measure(numbers)), 0)


def _suspects(space: Space, table: Table, rows: Ints) -> Mask:
    """Rows by columns: those that fit the row's others worst. Only they are blamed in a pair."""
    surprises = np.abs(space.cloud.surprises(space.cloud.filled(space.points(table, rows))))
    surprises = surprises[:, [run.start for run in space.runs]]
    return np.asarray(surprises >= _SUSPECT * surprises.max(axis=1, keepdims=True))


def _level_shares(codes: Floats, count: int) -> Floats:
    return np.bincount(codes[~np.isnan(codes)].astype(np.intp), minlength=count) / len(codes)


def _ordered(space: Space) -> list[int]:
    return [column for column, ruler in enumerate(space.rulers) if not isinstance(ruler, Marks)]


def _step(ruler: Ruler | Marks, numbers: Floats) -> float:
    return usual_step(ruler.measure(numbers[~np.isnan(numbers)]))


def _pairs(space: Space, usual: list[Floats]) -> Iterator[tuple[int, int]]:
    """Each column that has an order, with each of its partners."""
    ordered = _ordered(space)
    measured = np.nan_to_num([space.rulers[i].measure(usual[i]) for i in ordered])
    measured = measured.clip(-_WILD, _WILD)
    for column, own in zip(ordered, measured, strict=True):
        closest = np.argsort(-np.abs(measured @ (own - own.mean())), kind="stable")
        partners = [ordered[i] for i in closest[: _PARTNERS + 1] if ordered[i] != column]
        yield from ((column, partner) for partner in partners)


def _bands(numbers: Floats) -> _Bands:
    """A band ends at its edge, which it includes. The last is for what lies beyond them all."""
    known = np.sort(numbers[~np.isnan(numbers)])
    count = int(np.clip(len(known) // _ROWS_PER_BAND, _FEWEST_BANDS, _MOST_BANDS))
    edges = np.unique(known)
    is_exact = len(edges) <= count
    if not is_exact:
        edges = np.unique(known[np.arange(1, count + 1) * len(known) // count - 1])
    codes = edges.searchsorted(numbers)
    members = [np.flatnonzero(codes == code) for code in range(len(edges))]
    return _Bands(edges, members, is_exact)


def _ends_in_bands(numbers: Floats, bands: _Bands) -> Floats:
    """Bands by their quantiles. NaN where there are few rows."""
    ends = np.full((len(bands.edges) + 1, len(_BAND_MARKS)), np.nan)
    for band, rows in enumerate(bands.members):
        known = np.sort(numbers[rows][~np.isnan(numbers[rows])])
        if len(known) >= _FEWEST_IN_A_BAND:
            ends[band] = known[(_BAND_MARKS * (len(known) - 1)).round().astype(np.intp)]
    return ends


def _whole_column(table: Table, space: Space, column: int) -> Floats:
    """The quartiles of all rows, or the share of each level."""
    numbers = space.measures.column(table, column)
    if isinstance(space.rulers[column], Marks):
        return _level_shares(numbers, len(space.measures.scales[column].unit.levels))
    return space.measures.quantiles(column, numbers, _QUARTILES)


def _text(space: Space, reason: _Reason, row: list[float], wholes: dict[int, Floats]) -> str:
    measures = space.measures
    column, partner, low, high, is_exact = reason
    scale = measures.scales[column]
    if isinstance(space.rulers[column], Marks):
        share = percent_text(wholes[column][int(row[column])])
        return f"{scale.label} {scale.unit.text(row[column])}, in only {share} of rows"
    if partner is None:
        low, high = wholes[column]
    own, first, last = measures.texts(column, row[column], low, high)
    text = f"{scale.label} {own}, usually {first}" + (f" to {last}" if last != first else "")
    if partner is None:
        return text
    (value,) = measures.texts(partner, row[partner])
    return f"{text} for {measures.scales[partner].label} {'' if is_exact else 'near '}{value}"
