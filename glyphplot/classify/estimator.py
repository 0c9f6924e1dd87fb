"""Any object that follows scikit-learn's conventions, as a model."""

import copy
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Protocol, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arguments import Keywords
from ..arrays import Ints, Mask
from ..errors import GlyphError
from ..tables.columns import trimmed_text
from .model import Model, Prediction, PredictorValues, Training
from .predictors import Predictors


class UserEstimator(Protocol):
    """All else that scikit-learn's conventions allow is looked for, and used if it is there."""

    def predict(self, x: PredictorValues, /) -> ArrayLike: ...

    def __getattr__(self, name: str) -> Any: ...


class Estimator(Model):
    """``labels`` has what the ``fitted`` estimator calls each class of ``training``."""

    def __init__(
        self,
        training: Training,
        predictors: Predictors,
        fitted: UserEstimator,
        labels: list[Hashable],
    ) -> None:
        super().__init__(training)
        self.predictors = predictors
        self.fitted = fitted
        self.codes = {trimmed_text(label): code for code, label in enumerate(labels)}
        # Asked only now, since a stack of estimators does not know before it is fitted.
        self.gives_probabilities = hasattr(fitted, "predict_proba")

    @classmethod
    def fit(
        cls, training: Training, predictors: Predictors, estimator: UserEstimator
    ) -> "Estimator":
        """Fit a copy to the classes' own names, or to 0, 1, 2... if it takes nothing else."""
        x = predictors.frame(training.x)
        names = pd.Index(training.classes, tupleize_cols=False)
        try:
            return cls(training, predictors, _fit_copy(estimator, x, names[training.y]), [*names])
        except (ValueError, TypeError):
            present = training.counts > 0
            numbers = np.where(present, present.cumsum() - 1, -1)
            return cls(
                training, predictors, _fit_copy(estimator, x, numbers[training.y]), [*numbers]
            )

    def is_complete(self, x: PredictorValues) -> Mask:
        return self.predictors.is_usable(x)

    def predict(self, x: PredictorValues) -> Prediction:
        frame = self.predictors.frame(x)
        try:
            return self._predict(frame)
        except ValueError:
            # An estimator that met no gaps in training may refuse them now.
            whole = frame.notna().all(axis=1).to_numpy()
            if whole.all():
                raise
        prediction = Prediction.blank(len(frame), len(self.training.classes))
        if whole.any():
            prediction.put(whole, self._predict(frame[whole]))
        return prediction

    def _predict(self, frame: pd.DataFrame) -> Prediction:
        # scikit-learn warns of names that it was not fitted with.
        is_nameless = hasattr(self.fitted, "n_features_in_") and not fitted_names(self.fitted)
        x = frame.to_numpy() if is_nameless and isinstance(frame.columns[0], str) else frame
        predicted, labels = pd.factorize(np.ravel(self.fitted.predict(x)), use_na_sentinel=False)
        choice = self._codes_of(labels)[predicted]
        count = len(self.training.classes)
        if not self.gives_probabilities:
            return Prediction(np.eye(count)[choice], choice)
        known = getattr(self.fitted, "classes_", None)
        if known is None:
            known = sorted(name for name, code in self.codes.items() if self.training.counts[code])
        support = np.zeros((len(frame), count))
        support[:, self._codes_of(known)] = self.fitted.predict_proba(x)
        return Prediction(support, choice)

    def _codes_of(self, labels: Iterable[Hashable]) -> Ints:
        codes = np.array([self.codes.get(trimmed_text(label), -1) for label in labels])
        if (codes < 0).any():
            raise GlyphError(
                f"{final_step_name(self.fitted)} predicts values that are not classes of the "
                "target. Use a classifier, not a regressor."
            )
        return codes


def _fit_copy(estimator: UserEstimator, x: pd.DataFrame, y: ArrayLike) -> UserEstimator:
    # A clone forgets earlier fits, which a warm start would otherwise carry into the folds.
    clone = getattr(estimator, "__sklearn_clone__", None)
    fitted = clone() if clone else copy.deepcopy(estimator)
    fitted.fit(x, np.asarray(y))
    return fitted


def final_step(estimator: UserEstimator) -> UserEstimator:
    steps = getattr(estimator, "steps", None)
    return final_step(steps[-1][1]) if steps else estimator


def is_frozen(estimator: UserEstimator) -> bool:
    """Whether fitting does nothing, as with scikit-learn's ``FrozenEstimator``."""
    return type(final_step(estimator)).__name__ == "FrozenEstimator"


def fitted_model_in(estimator: UserEstimator) -> UserEstimator | None:
    """A model within it that is never fitted again, and so may have seen any row."""
    parameters = _parameters(estimator)
    for name, value in parameters.items():
        if isinstance(value, str) and value == "prefit":
            return cast(UserEstimator, parameters.get(name[:-2] + "estimator", estimator))
        if type(value).__name__ == "FrozenEstimator" and hasattr(value, "predict"):
            return cast(UserEstimator, value)
    return None


def final_step_name(estimator: UserEstimator) -> str:
    step = final_step(estimator)
    return final_step_name(step.estimator) if is_frozen(step) else type(step).__name__


def kind_of(estimator: UserEstimator) -> str | None:
    """What an estimator says that it is, such as "classifier" or "clusterer"."""
    step = final_step(estimator)
    if hasattr(step, "__sklearn_tags__") and hasattr(step, "get_params"):
        return step.__sklearn_tags__().estimator_type  # type: ignore[no-any-return]
    return getattr(step, "_estimator_type", None)


def fitted_names(estimator: UserEstimator) -> list[str]:
    """Those of the columns that it was fitted on, if they had any. LightGBM makes some up."""
    names = [str(name) for name in getattr(estimator, "feature_names_in_", ())]
    return [] if names == [f"Column_{i}" for i in range(len(names))] else names


def columns_named(names: list[str], columns: Sequence[Hashable]) -> list[Hashable]:
    """The column for each of a model's names, which are text, and in LightGBM have no spaces."""
    by_name = {str(column).replace(" ", "_"): column for column in columns}
    by_name |= {str(column): column for column in columns}
    return [by_name.get(name, name) for name in names]


def column_selections(estimator: UserEstimator) -> Iterator[object]:
    """What each column transformer within an estimator selects: names, or a function."""
    for name, value in _parameters(estimator).items():
        if name.rpartition("__")[2] == "transformers":
            yield from (step[2] for step in value if len(step) == 3 and step[1] != "drop")


def _parameters(estimator: UserEstimator) -> Keywords:
    return estimator.get_params() if hasattr(estimator, "get_params") else {}
