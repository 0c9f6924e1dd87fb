"""Any object with ``fit`` and ``predict``, as a model."""

import copy
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import GlyphError
from .model import Model, Prediction, Training


class Estimator(Model):
    def __init__(self, training: Training, estimator: Any, headers: list[str]) -> None:
        super().__init__(training)
        self.headers = headers
        self.classes = pd.Index(training.classes, tupleize_cols=False)
        # A clone forgets earlier fits, which a warm start would otherwise carry into the folds.
        clone = getattr(estimator, "__sklearn_clone__", None)
        self.fitted = clone() if clone else copy.deepcopy(estimator)
        self.gives_probabilities = hasattr(self.fitted, "predict_proba")
        labels = self.classes[training.y].to_numpy()
        self.fitted.fit(pd.DataFrame(training.x, columns=headers), labels)

    def predict(self, x: Floats) -> Prediction:
        frame = pd.DataFrame(x, columns=self.headers)
        choice = self.classes.get_indexer(pd.Index(np.ravel(self.fitted.predict(frame))))
        if (choice < 0).any():
            raise GlyphError(
                f"{type(self.fitted).__name__} predicts values that are not classes of the target. "
                "Use a classifier, not a regressor."
            )
        if not self.gives_probabilities:
            return Prediction(np.eye(len(self.classes))[choice], choice)
        seen = self.classes[self.training.counts > 0]
        known = self.fitted.classes_ if hasattr(self.fitted, "classes_") else seen.sort_values()
        support = np.zeros((len(x), len(self.classes)))
        support[:, self.classes.get_indexer(pd.Index(known))] = self.fitted.predict_proba(frame)
        return Prediction(support, choice)
