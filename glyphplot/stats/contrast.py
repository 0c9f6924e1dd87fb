"""How far each glyph's values lie above or below the whole table's, and their texts."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..algorithms.by_group import quantiles_of
from ..algorithms.threads import parallel_map
from ..arrays import Floats, Ints, level_counts
from ..options import QUARTILES
from ..rows.reference import profile_of
from ..scales.auto import ordinary_deviation
from ..scales.row_wise import scale_columns
from ..scales.values import FittedScale
from ..tables.formatting import column_texts, percent_text
from .frame import Frame

# In standard deviations. A skewed column's is too large for its short side, so less will do
# for a value that is outside the middle half of all rows.
_MARKED = 0.5
_MARKED_IF_UNUSUAL = 0.25
# In the standard errors of a mean, which makes three of a median.
_BEYOND_CHANCE = 3.75
_FEW_VALUES = 30
_MOST_DECIMALS = 3
_ROWS_FOR_DECIMALS = 500


class Contrast(NamedTuple):
    """One column. Each array and list has an entry for each glyph, and last the whole table's.

    Attributes
    ----------
    distances, low, high
        From the whole table's centre to the glyph's and to the ends of its spread, in the standard
        deviations of all rows; NaN where there is no above and below.
    strengths, signs
        The distances that can be trusted; and 1 or -1 for those that are large and beyond chance.
    shares
        Those of each level among a group's rows, and NaN for a lone row.
    """

    name: str
    scale: FittedScale
    texts: list[str]
    distances: Floats
    low: Floats
    high: Floats
    strengths: Floats
    signs: Ints
    shares: Floats | None


def contrasts_of(frame: Frame, with_spread: bool) -> list[Contrast]:
    """The whole table's spread takes a pass over all rows, so it is found only on request."""
    rows = frame.rows
    overall = frame.overall or profile_of(rows, "mean" if _are_shares(frame) else "median")
    centers = [np.append(*pair) for pair in zip(frame.center, overall, strict=True)]
    samples = list(rows.numbers(rows.sample))
    if _are_shares(frame):
        centers, samples = scale_columns(centers, "share"), scale_columns(samples, "share")

    def contrast(place: int) -> Contrast:
        return _contrast(frame, place, centers[place], samples[place], with_spread)

    return parallel_map(contrast, range(len(rows.spec)), len(rows))


def _contrast(
    frame: Frame, place: int, centers: Floats, sample: Floats, with_spread: bool
) -> Contrast:
    scale = list(frame.rows.spec.values())[place]
    unit = scale.unit
    ends = _ends(frame, place, scale, with_spread)
    shares = _level_shares(frame, scale, centers)
    deviation = ordinary_deviation(sample)
    if frame.is_given:
        # The rows of a given summary are its centres, which say nothing of how its rows differ.
        deviation = float(np.fmax.reduce(ends[1] - ends[0], initial=deviation))
    with np.errstate(all="ignore"):
        # Where all rows are alike but a few, those few are as far off as can be.
        distances, low, high = (
            np.where(each == centers[-1], 0, (each - centers[-1]) / deviation)
            for each in (centers, *ends)
        )
    is_share = frame.is_share(scale)
    if unit.is_unordered and not is_share:
        distances[:] = np.nan
        if shares is not None:
            centers = np.append(centers[:-1], shares[-1].argmax())
    strengths = distances
    if frame.overall and frame.center_name == "median" and not is_share and _are_few(sample):
        strengths = _if_means_agree(frame, scale, distances, deviation)
    name = scale.share_label if is_share else scale.label
    texts = _texts(frame, scale, centers, sample, deviation)
    signs = _signs(frame, strengths, centers, sample)
    return Contrast(name, scale, texts, distances, low, high, strengths, signs, shares)


def _are_few(sample: Floats) -> bool:
    return len(pd.unique(sample)) <= _FEW_VALUES


def _if_means_agree(
    frame: Frame, scale: FittedScale, distances: Floats, deviation: float
) -> Floats:
    """The median of a few values may jump a whole step on one row, so it counts only as far as
    the group's mean lies on the same side.
    """
    assert frame.glyph_of_row is not None
    numbers = frame.rows.table.numbers(scale.column, scale.unit)
    is_known = np.isfinite(numbers)
    # The rows of no group come first, and count towards the whole table alone.
    codes = frame.glyph_of_row[is_known].astype(np.intp) + 1
    with np.errstate(all="ignore"):
        sums = np.bincount(codes, numbers[is_known] / deviation, len(distances) + 1)
        counts = np.bincount(codes, minlength=len(distances) + 1)
        by_mean = (sums / counts)[1:] - sums.sum() / counts.sum()
    agreed = np.clip(by_mean, np.minimum(distances, 0), np.maximum(distances, 0))
    return np.where(np.isnan(by_mean), distances, agreed)


def _signs(frame: Frame, strengths: Floats, centers: Floats, sample: Floats) -> Ints:
    lower, upper = quantiles_of(sample, QUARTILES)
    is_unusual = np.where(strengths > 0, centers > upper, centers < lower)
    least = np.where(is_unusual, _MARKED_IF_UNUSUAL, _MARKED)
    if frame.overall and frame.counts is not None:
        groups = slice(len(frame.index))
        chance = np.sqrt(np.maximum(1 / frame.counts[groups] - 1 / len(frame.rows), 0))
        least[groups] = np.maximum(least[groups], _BEYOND_CHANCE * chance)
    return np.where(np.abs(strengths) >= least, np.sign(strengths), 0).astype(np.intp)


def _are_shares(frame: Frame) -> bool:
    return frame.rows.spec.row_wise == "share"


def _ends(frame: Frame, place: int, scale: FittedScale, with_overall: bool) -> Floats:
    """Those of each spread (2 x n + 1)."""
    ends = np.full((2, len(frame) + 1), np.nan)
    if frame.low is None or frame.high is None or _are_shares(frame):
        return ends
    ends[:, :-1] = frame.low[place], frame.high[place]
    if with_overall and frame.quantiles and not (scale.unit.levels or scale.unit.is_binary):
        numbers = frame.rows.table.numbers(scale.column, scale.unit)
        ends[:, -1] = quantiles_of(numbers, frame.quantiles)
    return ends


def _level_shares(frame: Frame, scale: FittedScale, centers: Floats) -> Floats | None:
    if frame.glyph_of_row is None or not (scale.unit.levels or scale.unit.is_binary):
        return None
    if scale.unit.is_binary:
        shares = np.column_stack([1 - centers, centers])
    else:
        count = len(scale.unit.levels)
        levels = frame.rows.table.numbers(scale.column, scale.unit)
        # The rows of no group come first, and count towards the whole table alone.
        cells = (frame.glyph_of_row + 1.0) * count + levels
        counts: Ints = level_counts(cells, (len(frame) + 1) * count).reshape(-1, count)
        counts = np.vstack([counts[1:], counts.sum(axis=0)])
        with np.errstate(invalid="ignore"):
            shares = counts / counts.sum(axis=1, keepdims=True)
    shares[len(frame.index) : -1] = np.nan
    return shares


def _texts(
    frame: Frame, scale: FittedScale, centers: Floats, sample: Floats, deviation: float
) -> list[str]:
    if _are_shares(frame) or frame.is_share(scale):
        # Shares that hardly differ from row to row need decimals to bear their tints out.
        decimals = min(max(0, math.ceil(-math.log10(50 * deviation or 1))), _MOST_DECIMALS)
        shares = [percent_text(share, decimals) for share in centers]
        if not _are_shares(frame):
            lone_rows = slice(len(frame.index), -1)
            shares[lone_rows] = map(scale.unit.text, centers[lone_rows])
        return shares
    unit = scale.unit
    is_plain = unit.kind == "number" and not unit.origin and not unit.is_zero_one
    texts = (
        column_texts(centers, sample[:_ROWS_FOR_DECIMALS], deviation, unit.is_float32)
        if is_plain
        else None
    )
    texts = texts or [scale.exact_text(number) for number in centers]
    if unit.is_binary:
        texts[-1] = f"{percent_text(centers[-1])} {unit.text(1)}".removesuffix(" 1")
    elif unit.is_unordered and np.isnan(centers[-1]):
        texts[-1] = ""
    return texts
