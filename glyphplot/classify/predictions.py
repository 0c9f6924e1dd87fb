"""Results that the user already has, in the place of a classifier."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arguments import Source
from ..arrays import Floats, Ints
from ..errors import GlyphError, listed, quoted
from ..tables.columns import trimmed_text
from ..tables.inputs import as_frame, is_table
from ..tables.table import Table
from .base import DOUBT, BaseClassifier
from .decision import DecisionRule
from .given import known_classes
from .model import Model, Prediction
from .predictors import Predictors
from .result import Classification, Outcome

# Probabilities are often saved with two or three decimals.
_SUM_TOLERANCE = 0.021


class Predictions(BaseClassifier):
    """Predictions that were made elsewhere. They serve wherever a classifier would.

    Parameters
    ----------
    truth, predicted : column or Series
        Each row's true class and its predicted one. Either may have gaps.
    proba : DataFrame, optional
        Each row's probabilities, with a column for each class.
    doubt : float or None
        The probability under which a row is marked as doubtful.
    """

    predicted: Source
    proba: pd.DataFrame | None

    def __init__(
        self,
        truth: Source,
        predicted: Source,
        proba: pd.DataFrame | None = None,
        *,
        doubt: float | None = DOUBT,
    ) -> None:
        if proba is not None and not is_table(proba):
            raise GlyphError(
                "proba must be a table with a column for each class, such as "
                "pd.DataFrame(model.predict_proba(x), x.index, model.classes_)."
            )
        super().__init__(truth, doubt=doubt)
        object.__setattr__(self, "predicted", predicted)
        object.__setattr__(self, "proba", proba)

    def columns_used(self) -> list[Source]:
        return [self.target, self.predicted, *([] if self.proba is None else self.proba.columns)]

    def classify_table(self, table: Table, drawn: Sequence[Hashable] | None) -> Classification:
        truth = table.classes(self.target, "truth")
        predicted = table.classes(self.predicted, "predicted")
        names = [predicted.unit.levels[code] for code in predicted.codes_in_use()]
        proba = None if self.proba is None else as_frame(self.proba).rename(columns=trimmed_text)
        if proba is not None and (absent := [name for name in names if name not in proba]):
            raise GlyphError(
                f"proba has no column for {listed(absent)}; it has {listed(proba.columns)}."
            )
        training = known_classes(truth, names if proba is None else list(proba), "predicted")
        classes = training.classes
        places = [
            classes.index(level) if level in classes else -1 for level in predicted.unit.levels
        ]
        choice = np.array([*places, -1])[predicted.codes]
        support = (
            np.eye(len(classes))[choice]
            if proba is None
            else _probabilities(table, proba, classes, choice)
        )
        support[choice < 0] = np.nan
        model = _Elsewhere(training)
        model.gives_probabilities = proba is not None
        prediction = Prediction(support, np.maximum(choice, 0))
        untrained = np.zeros(len(table), bool)
        outcome = Outcome.of(
            "Predictions",
            "",
            truth,
            truth,
            DecisionRule(model, None),
            prediction,
            untrained,
            Predictors(table, []),
            None,
        )
        return Classification(outcome, table.index)


class _Elsewhere(Model):
    def predict(self, x: Floats) -> Prediction:
        raise GlyphError(
            "Predictions hold no model. Use gp.Classifier(estimator, target, fitted=True)."
        )


def _probabilities(
    table: Table, proba: pd.DataFrame, classes: tuple[Hashable, ...], choice: Ints
) -> Floats:
    columns = [
        table.column(proba.iloc[:, list(proba).index(name)], "proba").amounts() for name in classes
    ]
    found = np.column_stack([column.numbers for column in columns])
    sums = found.sum(axis=1)
    wrong = (choice >= 0) & ~((np.abs(sums - 1) <= _SUM_TOLERANCE) & (found >= 0).all(axis=1))
    if wrong.any():
        raise GlyphError(
            f"The probabilities of {listed(classes)} must be from 0 to 1 and sum to 1, but in row "
            f"{quoted(table.index[wrong.argmax()])} they sum to {sums[wrong.argmax()]:g}."
        )
    return found


class Reused(BaseClassifier):
    """A ``Classification`` as its classifier, for the same rows or for some of them."""

    result: Classification

    def __init__(self, result: Classification) -> None:
        super().__init__(result.outcome.target, doubt=result.outcome.doubt)
        object.__setattr__(self, "result", result)

    def classify_table(self, table: Table, drawn: Sequence[Hashable] | None) -> Classification:
        index, outcome = self.result.index, self.result.outcome
        if index.equals(table.index):
            return self.result
        places = index.get_indexer(table.index) if index.is_unique else np.full(len(table), -1)
        if (places < 0).any():
            raise GlyphError(
                "The classification is of other rows: it has no "
                f"{listed(table.index[places < 0], 4)}. "
                "Give the classifier itself, with train= for its table."
            )
        some = {
            name: getattr(outcome, name)[places]
            for name in ("predicted", "truth", "tested", "trained")
        }
        x = None if outcome.x is None else outcome.x.take(places, axis=0)
        prediction = Prediction(
            outcome.prediction.support[places], outcome.prediction.choice[places]
        )
        return Classification(replace(outcome, x=x, prediction=prediction, **some), table.index)


def reusing(option: Source) -> Source:
    """An option's value, with a classifier in place of each ``Classification``."""
    if isinstance(option, list) and len(option) <= 2:
        return [reusing(each) for each in option]
    return Reused(option) if isinstance(option, Classification) else option
