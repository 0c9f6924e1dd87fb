"""Groups beside the whole table: its profile, and scales on which they can be compared."""

from dataclasses import replace

import numpy as np

from ..rows.reference import Profile, profile_of
from ..scales.bands import Cover, on_bands
from ..scales.values import FittedScale
from .frame import Frame

# A smaller group is no better than a row, so it cannot stretch a scale beyond the rows' own.
_FEWEST_TO_STRETCH = 10


def with_overall(frame: Frame, reference: Profile | None) -> Frame:
    """With the whole table's centre, and with default scales that cover it and the bands."""
    if frame.reach is None or not frame.rows.spec:
        return frame
    rows = frame.rows
    if reference and reference.statistic == frame.center_name:
        overall = reference.columns
    else:
        overall = profile_of(rows, frame.center_name)
    is_counted = np.ones(len(frame), bool)
    if frame.outliers is not None:
        is_counted[frame.outliers] = False
    assert frame.counts is not None
    is_small = frame.counts < _FEWEST_TO_STRETCH

    covers = {}
    for place, (feature, scale) in enumerate(rows.spec.items()):
        if scale.column in rows.on_default_scales and _has_free_ends(scale):
            reach = frame.reach[place]
            reach = np.where(is_small, reach.clip(scale.low, scale.high), reach)[:, is_counted]
            numbers = [reach.ravel(), overall[place]]
            if reference:
                numbers.append(reference.columns[place])
            sample = rows.table.numbers(scale.column, scale.unit, rows.sample)
            covers[feature] = Cover(np.concatenate(numbers), sample)
    return replace(frame, rows=replace(rows, spec=on_bands(rows.spec, covers)), overall=overall)


def _has_free_ends(scale: FittedScale) -> bool:
    """Levels keep all theirs, and a share runs from none to all."""
    unit = scale.unit
    return not (unit.levels or unit.is_binary) and scale.low < scale.high
