"""``Clusters`` asks for a table's groups, and a ``Clustering`` is the answer."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np
import pandas as pd

from ..algorithms.by_group import code_dtype, count_codes
from ..algorithms.partition import Partition, fit_partition
from ..arguments import TableLike
from ..arrays import Codes, Ints, Singles
from ..errors import Checked, GlyphError, check_count, counted, listed, quoted, unknown
from ..scales.features import Features
from ..tables.formatting import text_of
from ..tables.table import Table
from ..tables.totals import without_total_row
from .descriptions import Phrases, as_text, describe_groups
from .measures import check_columns, measures_for
from .space import Space, fit_space

_MOST_CLUSTERS = 1000
_NAME = "cluster"


@dataclass(frozen=True)
class Clusters(Checked):
    """The groups in a table. It serves as ``by``, ``group`` and ``color``.

    Parameters
    ----------
    k : int, optional
        The number of groups. By default, as many as the table has or, if it has no separate ones,
        three to five parts.
    columns : list, optional
        Those to compare rows by. By default the drawn ones, or those that stars would draw.
    seed : int
        Fixes the result.
    """

    k: int | None = None
    _: KW_ONLY
    columns: Features = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_count("seed", self.seed, least=0)
        check_columns(self.columns)
        if self.k is not None:
            check_count("k", self.k, most=_MOST_CLUSTERS)

    def fit(self, data: TableLike) -> "Clustering":
        """Find the groups of a table, without drawing it."""
        table = without_total_row(Table(data))
        found = clustering_of(self, table, None)
        return replace(found, labels=table.for_given_rows(found.labels))


@dataclass(frozen=True)
class _Rule:
    """What gives any row a group. ``codes`` has that of each of the partition's labels."""

    space: Space
    partition: Partition
    codes: Codes

    def apply(self, table: Table) -> Codes:
        """-1 for a row that has no value."""

        def assign(points: Singles) -> Codes:
            codes = self.codes[self.partition.labels(self.space.cloud.filled(points))]
            codes[np.isnan(points).all(axis=1)] = -1
            return codes

        return np.concatenate(self.space.in_chunks(table, assign))


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """Groups that have been found. It serves wherever ``Clusters`` would, and never fits again.

    Attributes
    ----------
    labels : Series
        Each row's group, as a category. "Cluster 1" is the largest.
    distinct : bool
        Whether the groups are separate. If not, and no ``k`` was given, they are "Part 1" and so
        on, in order along the main direction of the one cloud.
    description : Series
        By name, what marks each group.
    """

    labels: pd.Series
    distinct: bool
    _rule: _Rule
    _phrases: Sequence[Phrases]
    _finding: str

    def __repr__(self) -> str:
        groups = zip(self.description.items(), self.labels.value_counts(sort=False), strict=True)
        lines = [f"  {name} ({counted(count)}): {text}" for (name, text), count in groups]
        return "\n".join([f"<Clustering: {self._finding}", *lines]) + ">"

    @property
    def description(self) -> "pd.Series[str]":
        names = self.labels.cat.categories.rename(_NAME)
        return pd.Series(list(map(as_text, self._phrases)), names, name="description")

    def predict(self, new: TableLike) -> pd.Series:
        """The labels of other rows, which have the same columns."""
        table = without_total_row(Table(new))
        return table.for_given_rows(self._labels_of(table))

    def rename(self, names: Mapping[Hashable, Hashable] | Sequence[Hashable]) -> "Clustering":
        """A copy with other names: a dict from some old ones, or a list with one for each group."""
        old = list(self.labels.cat.categories)
        if not isinstance(names, Mapping):
            if not pd.api.types.is_list_like(names, allow_sets=False) or len(names) != len(old):
                raise GlyphError(
                    f"rename takes a dict, or a name for each of {listed(old)}, "
                    f"not {quoted(names)}."
                )
            names = dict(zip(old, names, strict=True))
        for name in names:
            if name not in old:
                raise unknown("group", name, old)
        new = [text_of(names.get(name, name)).strip() for name in old]
        if len(set(new)) < len(new) or not all(new):
            raise GlyphError(
                f"Each group needs a name of its own, but they would be {listed(new)}."
            )
        return replace(self, labels=self.labels.cat.rename_categories(new))

    def _labels_of(self, table: Table) -> pd.Series:
        self._rule.space.measures.check(table)
        return _labels(self._rule.apply(table), list(self.labels.cat.categories), table.index)


def clustering_of(request: Clusters | Clustering, table: Table, drawn: Features) -> Clustering:
    """The groups of this table's rows: found now, or those that were found before."""
    if isinstance(request, Clustering):
        return _applied(request, table)
    space, sample = fit_space(table, measures_for(table, request.columns, drawn))
    points, gaps = space.cloud.filled(sample.points), np.isnan(sample.points)
    partition = fit_partition(points, gaps, space.level_runs, request.k, request.seed)
    rule = _Rule(space, partition, np.arange(partition.count, dtype=code_dtype(partition.count)))
    codes = rule.apply(table)

    counts = count_codes(codes, partition.count)
    count = np.count_nonzero(counts)
    is_distinct = partition.distinct and count > 1
    are_parts = request.k is None and not is_distinct and count > 1
    new_codes = _numbered(counts, by_size=not are_parts).astype(codes.dtype)
    codes = np.append(new_codes, -1).astype(codes.dtype)[codes]
    names = [f"{'Part' if are_parts else 'Cluster'} {i + 1}" for i in range(count)]
    return Clustering(
        _labels(codes, names, table.index),
        bool(is_distinct),
        replace(rule, codes=new_codes),
        describe_groups(table, space.measures, codes, len(names)),
        _finding(counts.sum(), len(names), bool(is_distinct), request.k),
    )


def finding_of(clustering: Clustering) -> str:
    """Such as "3 separate groups in 342 rows"."""
    return clustering._finding


def phrases_of(clustering: Clustering) -> dict[Hashable, Phrases]:
    return dict(zip(clustering.labels.cat.categories, clustering._phrases, strict=True))


def codes_of(labels: pd.Series) -> Codes:
    return np.asarray(labels.cat.codes)


def _applied(found: Clustering, table: Table) -> Clustering:
    """Other rows keep the groups and their names, but are described anew."""
    labels = found._labels_of(table)
    codes = codes_of(labels)
    if codes.max() < 0:
        raise GlyphError("No row has a value in the columns that the groups were found with.")
    count = len(found._phrases)
    phrases = describe_groups(table, found._rule.space.measures, codes, count)
    if labels.equals(found.labels.iloc[: len(labels)]) and phrases == found._phrases:
        return found if len(labels) == len(found.labels) else replace(found, labels=labels)
    groups = counted(count, "separate group" if found.distinct else "cluster")
    finding = f"{counted(labels.count())}, sorted into the {groups} of another table"
    return replace(found, labels=labels, _phrases=phrases, _finding=finding)


def _numbered(counts: Ints, by_size: bool) -> Ints:
    """A number for each label. One that no row has goes with the first."""
    order = np.argsort(-counts if by_size else counts == 0, kind="stable")
    return np.where(counts > 0, order.argsort(), 0)


def _labels(codes: Codes, names: list[str], index: pd.Index) -> pd.Series:
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(names)), index, name=_NAME)


def _finding(rows: int, count: int, distinct: bool, k: int | None) -> str:
    if distinct:
        return f"{count} separate groups in {counted(rows)}"
    if k is None:
        none = f"No separate groups in {counted(rows)}"
        return f"{none} (cut into {count} parts)" if count > 1 else none
    asked = f"{counted(count, 'cluster')} in {counted(rows)}"
    return f"{asked}, not all separate" if count > 1 else asked
