"""The classifiers that users name. Each adds its own options to those of ``BaseClassifier``."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from ..errors import GlyphError, check_count, check_flag, check_number
from ..tables.table import Table
from .base import BaseClassifier
from .gaussian import FlatCovarianceError, Gaussian, is_slow_to_leave_out
from .least_squares import IndicatorRegression
from .model import Model, Training
from .neighbours import Neighbours
from .predictors import Predictors
from .result import Classification

_USUAL_SHRINKAGE = 0.1


@dataclass(frozen=True, eq=False, kw_only=True)
class _Discriminant(BaseClassifier):
    shrinkage: float | None = None
    _pooled: ClassVar[bool]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shrinkage is not None:
            check_number("shrinkage", self.shrinkage, 0, 1)

    def classify_table(self, table: Table, drawn: Sequence[Hashable] | None) -> Classification:
        """A plot with no say in the model shrinks a covariance that it cannot estimate."""
        try:
            return super().classify_table(table, drawn)
        except FlatCovarianceError:
            if drawn is None or self.columns is not None or self.shrinkage is not None:
                raise
        return replace(self, shrinkage=_USUAL_SHRINKAGE).classify_table(table, drawn)

    def _name(self, model: Model) -> str:
        name = super()._name(model)
        return f"{name} (shrinkage {self.shrinkage:g})" if self.shrinkage else name

    def _fit(self, training: Training, predictors: Predictors) -> Model:
        leaves_out = self.validate == "loo" and self.train is None
        if leaves_out and is_slow_to_leave_out(training, self._pooled, self.shrinkage):
            rows, width = training.x.shape
            raise GlyphError(
                f"With shrinkage, leaving out each of {rows:,} rows of {width:,} columns would "
                "take minutes. Pass validate=10 for ten folds, or use fewer columns."
            )
        return Gaussian(training, self._pooled, self.shrinkage or 0.0)


class LDA(_Discriminant):
    """Linear discriminant analysis: Gaussian classes that share one covariance.

    ``shrinkage``, from 0 to 1, pulls the covariance toward its diagonal.
    """

    _pooled = True


class QDA(_Discriminant):
    """Quadratic discriminant analysis: Gaussian classes with a covariance each.

    ``shrinkage``, from 0 to 1, pulls each covariance toward the diagonal of the pooled one.
    """

    _pooled = False


@dataclass(frozen=True, eq=False, kw_only=True)
class KNN(BaseClassifier):
    """The majority vote of the ``k`` nearest training rows.

    ``k="auto"`` picks k by validation error. ``standardize`` divides each column by its standard
    deviation among the training rows.
    """

    k: int | Literal["auto"] = 5
    standardize: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("standardize", self.standardize)
        if self.k != "auto":
            check_count("k, unless it is 'auto',", self.k)

    def _fit(self, training: Training, predictors: Predictors) -> Model:
        k = None if self.k == "auto" else int(self.k)
        return Neighbours(training, k, self.standardize, self.seed)

    def _name(self, model: Model) -> str:
        assert isinstance(model, Neighbours)
        return f"k-NN (k chosen: {model.k})" if model.is_auto else f"{model.k}-NN"


class LeastSquares(BaseClassifier):
    """Regression on 0/1 class indicators with an intercept. Its scores are not probabilities."""

    def _fit(self, training: Training, predictors: Predictors) -> Model:
        return IndicatorRegression(training)

    def _name(self, model: Model) -> str:
        return "Least squares"


for _classifier in (LDA, QDA, KNN, LeastSquares):
    _classifier.__doc__ = f"{_classifier.__doc__}\n    {BaseClassifier.__doc__}"
