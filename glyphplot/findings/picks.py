"""What ``Outliers`` and ``Like`` have in common: they pick rows, and say why."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Values
from ..errors import Checked, GlyphError
from ..scales.features import Features
from ..tables.labels import RowNames
from ..tables.table import Table

MOST_PICKED = 2_500


class Reason(NamedTuple):
    """Why a row was picked, and the column that this is about, if there is one."""

    text: str
    column: Hashable = None


class Picked(NamedTuple):
    """Rows in order of their score, with a reason for each, and what a figure says of them all."""

    rows: Ints
    reasons: list[Reason]
    finding: str


class Picker(Checked, ABC):
    """Serves as ``rows`` and ``highlight``."""

    n: int
    columns: Features

    @abstractmethod
    def _pick(self, table: Table, names: RowNames, drawn: Features, among: Ints | None) -> Picked:
        """Rows are scored against the whole table, but picked only from ``among``, if given."""


def pick(
    picker: Picker, table: Table, names: RowNames, drawn: Features, among: Ints | None
) -> Picked:
    picked = picker._pick(table, names, drawn, among)
    if not len(picked.rows):
        raise GlyphError("None of the rows that are drawn has a value to be compared by.")
    return picked


def highest(scores: Floats, count: int, among: Ints | None = None) -> Ints:
    """The positions of so many scores, from the highest down. Ties keep their order."""
    known = np.flatnonzero(~np.isnan(scores)) if among is None else among[~np.isnan(scores[among])]
    if len(known) > count:
        own = scores[known]
        known = known[own >= np.partition(own, -count)[-count]]
    return known[np.argsort(-scores[known], kind="stable")[:count]]


def at_rows(count: int, rows: Ints, reasons: Sequence[Reason]) -> Values:
    """A column that has the reasons' texts at these rows, and is missing elsewhere."""
    column = np.full(count, None, dtype=object)
    column[rows] = [reason.text for reason in reasons]
    return column
