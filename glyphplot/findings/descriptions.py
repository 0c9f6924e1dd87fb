"""A few words for what marks each group of rows, with its real values."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ..algorithms.by_group import count_codes
from ..algorithms.threads import parallel_map
from ..arrays import Codes, Ints
from ..tables.formatting import percent_text
from ..tables.table import Table
from .measures import Measures
from .traits import Tally, Trait, choose_traits, overlaps, tally, traits_of

# Each is about one column.
Phrases = tuple[str, ...]
NOTHING = "nothing sets it apart"
TOO_FEW = "too few rows to tell"

# In a smaller group, even a marked difference may go unproven.
_FEWEST_TO_TELL = 12
# Traits are chosen on a sample of each group. The printed values are of all its rows.
_ROWS_SAMPLED = 30_000
_FEWEST_SAMPLED = 400
_ADJECTIVES = {"date": ("early", "late"), "duration": ("short", "long")}


def describe_groups(table: Table, measures: Measures, codes: Codes, count: int) -> list[Phrases]:
    """For each code from 0 up. A group is set against all rows or, if it has most, the others."""
    counts = count_codes(codes, count)
    used = np.flatnonzero(counts)
    in_groups = codes.argsort(kind="stable")[len(codes) - counts.sum() :]
    members = np.split(in_groups, counts[used].cumsum()[:-1])
    most = max(_ROWS_SAMPLED // len(used), _FEWEST_SAMPLED)
    rng = np.random.default_rng(0)
    samples = [rows if len(rows) <= most else rng.choice(rows, most, False) for rows in members]
    groups = _Groups(table, measures, members, samples)

    is_main = 2 * counts[used] > len(table)
    found: list[Phrases] = [()] * count
    for some in (np.flatnonzero(~is_main), np.flatnonzero(is_main)):
        if len(some):
            others = np.flatnonzero(codes != used[some[0]]) if is_main[some[0]] else None
            for group, phrases in zip(some, groups.phrases(some, others), strict=True):
                is_few = len(members[group]) < _FEWEST_TO_TELL
                found[used[group]] = phrases or (TOO_FEW if is_few else NOTHING,)
    return found


def as_text(phrases: Phrases) -> str:
    return "; ".join(phrases)


@dataclass(frozen=True)
class _Groups:
    table: Table
    measures: Measures
    members: list[Ints]
    samples: list[Ints]

    def phrases(self, some: Ints, baseline: Ints | None) -> list[Phrases]:
        """For some of the groups, against the rows of the ``baseline``, or all."""
        if baseline is not None and not len(baseline):
            return [()] * len(some)
        every = self._traits(baseline)
        chosen = [every[group] for group in some]
        # Traits of one column that are worded by its median share the baseline's value.
        wanted = list({_statistic(trait) for traits in chosen for trait in traits})
        values = parallel_map(partial(self._value, rows=baseline), wanted, len(self.table))
        usual = dict(zip(wanted, values, strict=True))
        whose = "all" if baseline is None else "others"

        def word(place: int) -> Phrases:
            rows = self.members[some[place]]
            phrases = (
                self._phrase(trait, self._value(trait, rows), usual[_statistic(trait)], whose)
                for trait in chosen[place]
            )
            return tuple(filter(None, phrases))

        return parallel_map(word, range(len(some)), len(self.table))

    def _traits(self, baseline: Ints | None) -> list[list[Trait]]:
        table, measures = self.table, self.measures
        total = len(table) if baseline is None else len(baseline)
        sample = measures.sample(total)
        columns = measures.read(table, sample if baseline is None else baseline[sample])
        traits = list(traits_of(measures, columns))
        shares = tally(traits, columns, np.array([len(sample)])).shares
        sampled = np.array([len(rows) for rows in self.samples])
        groups = tally(traits, measures.read(table, np.concatenate(self.samples)), sampled)
        others = Tally(np.array([len(sample)]), shares)
        if baseline is None:
            sizes = np.array([len(rows) for rows in self.members])
            own = (sizes / total)[:, None]
            without_own = (shares - own * groups.shares) / (1 - own)
            others = Tally(np.minimum(total - sizes, len(sample)), without_own.clip(0, 1))
        return choose_traits(traits, groups, others, overlaps(measures, columns))

    def _value(self, trait: Trait, rows: Ints | None) -> float:
        """The median of these rows, or the share of them that has the trait."""
        numbers = self.measures.column(self.table, trait.column, rows)
        if trait.kind == "missing":
            return float(np.isnan(numbers).mean())
        if trait.kind == "level":
            return float(trait.holds(numbers).sum() / max((~np.isnan(numbers)).sum(), 1))
        return float(self.measures.quantiles(trait.column, numbers, [0.5])[0])

    def _phrase(self, trait: Trait, own: float, usual: float, whose: str) -> str:
        """Empty if the two values would not bear the words out."""
        scale = self.measures.scales[trait.column]
        if trait.kind in ("level", "missing"):
            texts = [percent_text(own), percent_text(usual)]
            words = f"no {scale.label}"
            if trait.kind == "level":
                words = f"{scale.label} = {scale.unit.text(trait.value)}"
        else:
            texts = self.measures.texts(trait.column, own, usual)
            low, high = _ADJECTIVES.get(scale.unit.kind, ("low", "high"))
            adjective = {"low": low, "high": high, "middle": "mid"}[trait.kind]
            words = f"{adjective} {scale.label}"
        is_borne_out = trait.kind == "middle" or (
            own < usual if trait.kind == "low" else own > usual
        )
        return f"{words} ({texts[0]}, {whose} {texts[1]})" if is_borne_out else ""


def _statistic(trait: Trait) -> Trait:
    return trait if trait.kind in ("level", "missing") else Trait(trait.column, "middle")
