"""What every classifier is given, and what it answers."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..arrays import NOISE, Floats, Ints, Mask, any_in_row

# A direction with less than this share of a column's variance holds only rounding noise.
FLAT = 1e-11

# A matrix of floats; or, for an estimator that prepares them itself, the user's own columns.
PredictorValues: TypeAlias = Any


@dataclass(frozen=True)
class Training:
    """Complete rows with known classes. ``columns`` names the source of each column of ``x``."""

    x: PredictorValues
    y: Ints
    classes: tuple[Hashable, ...]
    columns: tuple[Hashable, ...]
    given_priors: Floats | None

    def __getitem__(self, rows: Mask) -> "Training":
        return replace(self, x=self.x[rows], y=self.y[rows])

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.y, minlength=len(self.classes))

    @property
    def priors(self) -> Floats:
        return self.counts / len(self.y) if self.given_priors is None else self.given_priors

    @property
    def indicators(self) -> Floats:
        return np.eye(len(self.classes))[self.y]


class Prediction(NamedTuple):
    """A model's support for each class (NaN: no answer), and the class that it would pick."""

    support: Floats
    choice: Ints

    @classmethod
    def of(cls, support: Floats) -> "Prediction":
        return cls(support, support.argmax(axis=1))

    @classmethod
    def blank(cls, rows: int, classes: int) -> "Prediction":
        return cls(np.full((rows, classes), np.nan), np.zeros(rows, dtype=np.intp))

    def put(self, rows: Mask | Ints, other: "Prediction") -> None:
        self.support[rows], self.choice[rows] = other


class Model:
    """A fitted classifier."""

    gives_probabilities = True
    uses_priors = False

    def __init__(self, training: Training) -> None:
        self.training = training

    def is_complete(self, x: Floats) -> Mask:
        """Which rows ``predict`` can take."""
        return ~any_in_row(np.isnan(x))

    def predict(self, x: Floats) -> Prediction:
        """The prediction on complete rows."""
        raise NotImplementedError

    def predict_partial(self, x: Floats) -> Prediction:
        """The prediction on rows that have gaps."""
        return Prediction.blank(len(x), len(self.training.classes))

    def predict_left_out(self) -> Prediction:
        """Each training row's prediction had it been left out; NaN where that takes a refit."""
        return Prediction.blank(len(self.training.y), len(self.training.classes))


class Standardizer:
    """Centres columns and divides them by their deviation. Constant ones become zero."""

    def __init__(self, x: Floats) -> None:
        self.centre = x.mean(axis=0)
        low, high = x.min(axis=0), x.max(axis=0)
        self.varies: Mask = high - low > NOISE * np.maximum(np.abs(low), np.abs(high))
        # Dividing by the range first keeps the squares from overflowing.
        span = np.where(self.varies, high - low, np.inf)
        self.training = (x - self.centre) / span
        squares = np.einsum("ij,ij->j", self.training, self.training)
        deviation = np.where(self.varies, np.sqrt(squares / max(len(x) - 1, 1)), 1)
        self.training /= deviation
        self.factor = 1 / (span * deviation)

    def __call__(self, x: Floats) -> Floats:
        standard: Floats = (x - self.centre) * self.factor
        return standard


def whitener(scatter: Floats) -> Floats:
    """A basis in which ``scatter`` is the identity, without the directions in which it is flat."""
    sizes, axes = np.linalg.eigh(scatter)
    kept = sizes > FLAT * scatter.diagonal().max()
    basis: Floats = axes[:, kept] / np.sqrt(sizes[kept])
    return basis


def variance_without_each(standard: Floats) -> Floats:
    """Each standardised column's variance with each row left out in turn (n x p)."""
    n = len(standard)
    total = np.einsum("ij,ij->j", standard, standard)
    variance: Floats = (total - standard**2 * (n / (n - 1))) / max(n - 2, 1)
    return variance
