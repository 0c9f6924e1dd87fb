"""The default scales of a summary, which cover its groups' bands rather than the rows' extremes."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, finite_range
from .auto import ordinary_deviation
from .spec import Spec
from .values import FittedScale

# Where most rows have one value, such as zero, bands of less than this many standard deviations
# would make chance differences look large.
_LEAST_SPAN = 0.5
# Under this ratio from end to end, logs gain too little to be worth explaining.
_LOGS_FROM = 20
_FEWEST_ITEMS = 3
# As a share of the largest part of a whole: the span of a usual part's bands.
_DWARFED = 0.1


class Cover(NamedTuple):
    """The numbers that a scale must hold, and a sample of the column's rows."""

    numbers: Floats
    sample: Floats

    @property
    def least_span(self) -> float:
        known = np.sort(self.sample[~np.isnan(self.sample)])
        is_mostly_one = len(known) and (known == known[len(known) // 2]).mean() > 0.5
        return _LEAST_SPAN * ordinary_deviation(known) if is_mostly_one else 0.0


def on_bands(spec: Spec, covers: Mapping[Hashable, Cover]) -> Spec:
    """The spec with new ends for these features."""
    scales = dict(spec)
    for features in _sharing(spec, covers):
        low, high = finite_range(np.concatenate([covers[each].numbers for each in features]))
        least = min(covers[each].least_span for each in features)
        if not (low < high and high / 2 - low / 2 >= least / 2):
            rows = spec[features[0]]
            low, high = finite_range(np.array([low, high, rows.low, rows.high]))
        scales |= {each: _between(spec[each], low, high, len(features) > 1) for each in features}
    return replace(spec, scales=scales)


def _sharing(spec: Spec, covers: Mapping[Hashable, Cover]) -> Iterator[list[Hashable]]:
    """Features keep one scale if they had one by design, or are enough to be items of one kind."""
    if spec.shared_scale and len(covers) < len(spec):
        return
    alike: dict[tuple[object, ...], list[Hashable]] = {}
    for feature in covers:
        scale = spec[feature]
        alike.setdefault(
            (scale.unit.kind, scale.unit.origin, scale.kind, scale.low, scale.high), []
        ).append(feature)
    for features in alike.values():
        first = spec[features[0]]
        if first.kind == "shared zero":
            is_kept = not _are_dwarfed([covers[each].numbers for each in features])
        else:
            is_kept = len(features) >= min(_FEWEST_ITEMS, len(spec))
        yield from [features] if is_kept else ([each] for each in features)


def _are_dwarfed(parts: list[Floats]) -> bool:
    """Where one part is most of the whole, all groups would have one shape on a shared scale."""
    lows, highs = np.transpose([finite_range(numbers) for numbers in parts])
    return bool(np.nanmedian(highs - lows) < _DWARFED * np.nanmax(highs))


def _between(scale: FittedScale, low: float, high: float, is_shared: bool) -> FittedScale:
    if scale.kind == "shared zero" and is_shared:
        zero = -scale.unit.origin
        return replace(scale, low=min(low, zero), high=max(high, zero))
    if scale.kind == "shared" or (scale.kind == "log" and high > _LOGS_FROM * low > 0):
        return replace(scale, low=low, high=high)
    return replace(scale, kind="minmax", reason="", low=low, high=high)
