"""From a model's prediction to a class: priors and the loss matrix."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..errors import GlyphError, listed
from .model import Model, Prediction


@dataclass(frozen=True)
class DecisionRule:
    model: Model
    loss: Floats | None

    def predict(self, x: Floats) -> Prediction:
        """The model's prediction on any rows, complete or not."""
        whole = self.model.is_complete(x)
        if whole.all():
            return self.model.predict(x)
        prediction = Prediction.blank(len(x), len(self.model.training.classes))
        if whole.any():
            prediction.put(whole, self.model.predict(x[whole]))
        prediction.put(~whole, self.model.predict_partial(x[~whole]))
        return prediction

    def weights(self, prediction: Prediction) -> Floats:
        """The support for each class, with the priors in it."""
        training = self.model.training
        if not self._reweighs:
            return prediction.support
        weights = prediction.support * (training.priors / np.maximum(training.counts, 1))
        total = np.abs(weights).sum(axis=1, keepdims=True)
        return weights / np.where(total == 0, np.nan, total)

    def utilities(self, prediction: Prediction) -> Floats:
        """Minus the expected loss of predicting each class, up to a constant for each row."""
        weights = self.weights(prediction)
        utilities = weights.copy() if self.loss is None else -weights @ self.loss / self.loss.max()
        # The model's own pick settles ties.
        utilities[np.arange(len(utilities)), prediction.choice] += 1e-12
        return utilities

    def decide(self, prediction: Prediction) -> Ints:
        """Each row's class, or -1."""
        if self.loss is None and not self._reweighs:
            return np.where(np.isnan(prediction.support.sum(axis=1)), -1, prediction.choice)
        utilities = self.utilities(prediction)
        return np.where(np.isnan(utilities.sum(axis=1)), -1, utilities.argmax(axis=1))

    @property
    def _reweighs(self) -> bool:
        return self.model.training.given_priors is not None and not self.model.uses_priors


def read_priors(priors: object, classes: tuple[Hashable, ...]) -> Floats | None:
    if priors is None:
        return None
    if not isinstance(priors, Mapping | pd.Series):
        raise GlyphError(f"priors must be a dict with a share for each class: {listed(classes)}.")
    _check_classes("priors", priors.keys(), classes)
    shares = _as_floats("priors", [dict(priors)[name] for name in classes])
    if abs(shares.sum() - 1) > 0.011:
        raise GlyphError(f"priors must sum to 1, but they sum to {shares.sum():g}.")
    return shares / float(shares.sum())


def read_loss(loss: object, classes: tuple[Hashable, ...]) -> Floats | None:
    if loss is None:
        return None
    if not isinstance(loss, pd.DataFrame):
        raise GlyphError(
            "loss must be a DataFrame with the true class by row and the predicted class by "
            f"column. The classes are {listed(classes)}."
        )
    _check_classes("The rows of loss", loss.index, classes)
    _check_classes("The columns of loss", loss.columns, classes)
    matrix = _as_floats("loss", loss.reindex(index=list(classes), columns=list(classes)))
    if not matrix.any():
        raise GlyphError("loss is zero everywhere, so every prediction is as good as any other.")
    return matrix


def _as_floats(what: str, values: ArrayLike | pd.DataFrame) -> Floats:
    try:
        floats = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        floats = np.array(np.nan)
    if not (np.isfinite(floats) & (floats >= 0)).all():
        raise GlyphError(f"{what} must hold only finite numbers that are not negative.")
    return floats


def _check_classes(what: str, given: Iterable[Hashable], classes: tuple[Hashable, ...]) -> None:
    names = list(given)
    absent = [name for name in classes if name not in names]
    extra = [name for i, name in enumerate(names) if name not in classes or name in names[:i]]
    if absent or extra:
        faults = [f"missing: {listed(absent)}"] * bool(absent)
        faults += [f"not a class, or repeated: {listed(extra)}"] * bool(extra)
        raise GlyphError(f"{what} must match the classes {listed(classes)} ({'; '.join(faults)}).")
