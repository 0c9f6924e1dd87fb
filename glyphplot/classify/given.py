"""Predictions that were made elsewhere, set against the true classes."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..errors import GlyphError, listed, quoted
from ..tables.columns import Column, trimmed_text
from .model import Training


def known_classes(target: Column, predicted: Sequence[Hashable], who: str) -> Training:
    """A model's classes in the target's order, as training of no rows.

    One side may have classes that the other lacks. If both do, they are spelt differently.
    """
    theirs = [trimmed_text(name) for name in predicted]
    levels = target.unit.levels
    true = [levels[code] for code in target.codes_in_use()]
    only_theirs = [name for name in theirs if name not in levels]
    only_true = [name for name in true if name not in theirs]
    if only_theirs and only_true:
        raise GlyphError(
            f"The classes do not match: {who} has {listed(only_theirs)}, where "
            f"{quoted(target.name)} has {listed(only_true)}. Give both the same names."
        )
    classes = (*(name for name in levels if name in theirs), *only_theirs)
    return Training(np.empty((0, 0)), np.empty(0, dtype=np.intp), classes, (), None)
