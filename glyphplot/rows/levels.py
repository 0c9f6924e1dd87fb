"""The columns that divide rows into groups or blocks."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arguments import Source
from ..arrays import Codes
from ..classify.base import BaseClassifier
from ..classify.result import Outcome
from ..findings.clusters import Clustering, Clusters, codes_of, phrases_of
from ..findings.descriptions import Phrases
from ..tables.formatting import text_of
from ..tables.table import Table

# A class name of up to this many characters needs its column's name to be understood.
_CRYPTIC_NAME = 3
_LARGEST_ROUNDED = 1e4


@dataclass(frozen=True)
class Levels:
    """Each row's position in ``levels``. Rows without a level have the one after the last.

    Levels that were found in the data come with their ``descriptions``.
    """

    name: Hashable
    codes: Codes
    levels: tuple[Hashable, ...]
    predicted: bool = False
    descriptions: Sequence[Phrases] | None = None

    @property
    def title(self) -> str:
        return f"Predicted {text_of(self.name)}" if self.predicted else text_of(self.name)

    def texts(self) -> list[str]:
        """Long fractions are rounded, if that leaves them distinct."""
        texts = [f"{each:.6g}" if _is_fraction(each) else text_of(each) for each in self.levels]
        if len(set(texts)) < len(texts):
            texts = list(map(text_of, self.levels))
        return [*texts, "not classified" if self.predicted else "missing"]

    def headings(self) -> list[str]:
        """Texts that can be understood without the column's name beside them."""
        *texts, _ = self.texts()
        if self.predicted:
            return [*(f"Predicted {text}" for text in texts), "Not classified"]
        clear = all(isinstance(each, str) and len(each) > _CRYPTIC_NAME for each in self.levels)
        prefix = "" if clear else f"{self.title} = "
        lacking = f"{self.title} missing" if self.descriptions is None else "No values"
        return [*(prefix + text for text in texts), lacking]

    def index(self, codes: Codes) -> pd.Index:
        levels = pd.Series(list(self.levels)).reindex(codes)
        index: pd.Index = pd.Index(
            levels, name="predicted" if self.predicted else self.name, tupleize_cols=False
        )
        return index


def _is_fraction(level: Hashable) -> bool:
    return isinstance(level, float) and abs(level) < _LARGEST_ROUNDED


def levels_of(
    table: Table,
    outcome: Outcome | None,
    clustering: Clustering | None,
    source: Source,
    option: str,
) -> Levels:
    """From a column, a value for each row, or what gave the ``outcome`` or the ``clustering``."""
    codes: Codes
    descriptions = None
    if outcome is not None and isinstance(source, BaseClassifier):
        name, codes, levels = outcome.target, outcome.predicted, outcome.classes
    elif clustering is not None and isinstance(source, Clusters | Clustering):
        labels, phrases = clustering.labels, phrases_of(clustering)
        name, codes, levels = labels.name, codes_of(labels), tuple(phrases)
        descriptions = [*phrases.values(), ()]
    else:
        name, codes, levels = table.coded(source, option)
    if codes.min() < 0:
        codes = np.where(codes < 0, len(levels), codes)
    return Levels(name, codes, levels, isinstance(source, BaseClassifier), descriptions)
