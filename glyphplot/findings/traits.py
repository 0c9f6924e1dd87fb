"""Which simple statements about a column hold for most of a group's rows, and for few others."""

import itertools
from collections.abc import Iterator
from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Mask, correlations, level_counts
from .measures import Measures

_MOST_TRAITS = 3
# A trait holds for this share of a group's rows, and for that much less of the others.
_MOST = 0.6
_LEAST_LEAD = 0.25
# Being in the middle is a weaker thing to say than being high or low.
_MIDDLE_HANDICAP = 0.2
# It tells a group from a rival for which it holds this much less often.
_TELLING_LEAD = 0.35
# One that does so may lead the others by as little as this.
_LEAST_LEAD_OVER_RIVALS = 0.1
# What a trait loses if its column only repeats one that is named already.
_REPEATING = 0.4
_MOST_RIVALS = 30
_MOST_LEVELS = 30
# The chance that any of some groups of random rows is given a trait.
_FALSE_ALARMS = 0.02


class Trait(NamedTuple):
    """That a column is beyond a ``value``, from there to an ``end``, at that level, or empty."""

    column: int
    kind: Literal["high", "low", "middle", "level", "missing"]
    value: float = np.nan
    end: float = np.nan

    def holds(self, numbers: Floats) -> Mask:
        match self.kind:
            case "high":
                return numbers > self.value
            case "low":
                return numbers < self.value
            case "middle":
                return (numbers >= self.value) & (numbers <= self.end)
            case "level":
                return np.equal(numbers, self.value)
        return np.isnan(numbers)


class Tally(NamedTuple):
    """For each of some sets of rows: their number, and the share for which each trait holds."""

    counts: Ints
    shares: Floats


def traits_of(measures: Measures, baseline: list[Floats]) -> Iterator[Trait]:
    """All that might be said, by the deciles, quartiles and median of the baseline's columns."""
    for column, (scale, numbers) in enumerate(zip(measures.scales, baseline, strict=True)):
        yield Trait(column, "missing")
        known = numbers[~np.isnan(numbers)]
        if scale.unit.is_unordered or (scale.unit.is_binary and not measures.row_wise):
            counts = level_counts(known, len(scale.unit.levels) or 2)
            for level in np.argsort(-counts, kind="stable")[:_MOST_LEVELS]:
                yield Trait(column, "level", level)
        elif len(known):
            cuts = measures.quantiles(column, known, [0.1, 0.25, 0.5, 0.75, 0.9])
            yield from (Trait(column, "low", cut) for cut in np.unique(cuts[:3]))
            yield from (Trait(column, "high", cut) for cut in np.unique(cuts[2:]))
            yield Trait(column, "middle", cuts[1], cuts[3])


def tally(traits: list[Trait], columns: list[Floats], counts: Ints) -> Tally:
    """The columns have so many rows of each set, one set after another."""
    starts = counts.cumsum() - counts
    held = [
        np.add.reduceat(each.holds(columns[each.column]), starts, dtype=np.intp) for each in traits
    ]
    return Tally(counts, np.transpose(held) / counts[:, None])


def overlaps(measures: Measures, baseline: list[Floats]) -> Floats:
    """For each pair of columns, from 0 to 1: how much being high in one says about the other."""
    medians = [measures.quantiles(i, numbers, [0.5])[0] for i, numbers in enumerate(baseline)]
    return correlations(np.greater(baseline, np.c_[medians]).astype(float)) ** 2


def choose_traits(
    traits: list[Trait], groups: Tally, others: Tally, overlaps: Floats
) -> list[list[Trait]]:
    """For each group, its best traits against its ``others``, each of another column."""
    columns = np.array([trait.column for trait in traits])
    handicaps = np.array([_MIDDLE_HANDICAP * (trait.kind == "middle") for trait in traits])
    leads = groups.shares - others.shares
    least_evidence = -NormalDist().inv_cdf(_FALSE_ALARMS / groups.shares.size)
    is_true = (groups.shares >= _MOST) & (leads >= _LEAST_LEAD_OVER_RIVALS)
    is_true &= _evidence(groups, others) >= least_evidence
    rivals = groups.shares[np.argsort(-groups.counts, kind="stable")[:_MOST_RIVALS]]

    def choose(shares: Floats, lead: Floats, is_free: Mask) -> Iterator[Trait]:
        is_strong = lead >= _LEAST_LEAD
        is_wanted = is_strong
        # Rivals by traits. Those rivals go that a chosen trait has told apart.
        tells_apart = shares - rivals >= _TELLING_LEAD
        while (is_free & is_wanted).any():
            worth = lead + tells_apart.sum(axis=0) / max(len(tells_apart), 1)
            best = np.where(is_free & is_wanted, worth, -np.inf).argmax()
            yield traits[best]
            lead = lead - _REPEATING * overlaps[columns[best], columns]
            is_free = is_free & (columns != columns[best])
            tells_apart = tells_apart[~tells_apart[:, best]]
            is_wanted = is_strong | tells_apart.any(axis=0)

    each_group = zip(groups.shares, leads - handicaps, is_true, strict=True)
    return [list(itertools.islice(choose(*group), _MOST_TRAITS)) for group in each_group]


def _evidence(first: Tally, second: Tally) -> Floats:
    """That two shares differ, in standard errors: the root of the G statistic."""
    sizes = first.counts[:, None], second.counts[:, None]
    pooled = (sizes[0] * first.shares + sizes[1] * second.shares) / sum(sizes)
    gain = sum(sizes) * _entropy(pooled)
    gain -= sizes[0] * _entropy(first.shares) + sizes[1] * _entropy(second.shares)
    return np.asarray(np.sqrt(np.maximum(2 * gain, 0)))


def _entropy(shares: Floats) -> Floats:
    inside = shares.clip(1e-12, 1 - 1e-12)
    return np.asarray(-inside * np.log(inside) - (1 - inside) * np.log1p(-inside))
