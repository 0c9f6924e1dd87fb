"""``Classifier``: a user's own estimator, fitted here or already."""

import contextlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Source
from ..arrays import Floats, Mask
from ..errors import GlyphError, check_flag, listed
from ..tables.columns import Column
from ..tables.formatting import text_of
from ..tables.labels import row_names
from ..tables.table import Table
from .base import MOST_REFITS, BaseClassifier
from .decision import DecisionRule, read_loss
from .estimator import (
    Estimator,
    UserEstimator,
    column_selections,
    columns_named,
    final_step_name,
    fitted_model_in,
    fitted_names,
    is_frozen,
    kind_of,
)
from .given import known_classes
from .model import Model, Prediction, Training
from .predictors import OwnColumns, Predictors, without_sparse_columns
from .result import Classification, Outcome

_MOST_NOTED = 6


class Classifier(BaseClassifier):
    """Any ``estimator`` with ``fit`` and ``predict``. It is copied, never changed.

    It gets your own columns, gaps and text included. If it refuses those, it gets the complete
    rows, and then levels as 0/1 indicators. ``validate`` is 10 folds by default. With
    ``fitted=True`` it is used as it is, on the columns that it was fitted on.
    """

    estimator: UserEstimator
    fitted: bool

    def __init__(
        self,
        estimator: UserEstimator,
        target: Source,
        columns: Sequence[Hashable] | None = None,
        *,
        fitted: bool = False,
        **options: Any,
    ) -> None:
        check_flag("fitted", fitted)
        methods = ["predict"] if fitted else ["fit", "predict"]
        # A stack of estimators hides its predict until it is fitted, so its class is asked too.
        has_methods = all(hasattr(type(estimator), m) or hasattr(estimator, m) for m in methods)
        if isinstance(estimator, type) or not has_methods:
            raise GlyphError(
                "Classifier's first argument must be an object with fit and predict, "
                "such as DecisionTreeClassifier()."
            )
        if (kind := kind_of(estimator)) not in (None, "classifier"):
            raise GlyphError(f"{final_step_name(estimator)} is a {kind}, not a classifier.")
        fitted = fitted or is_frozen(estimator)
        for name in ("validate", "train", "priors") if fitted else ():
            if options.get(name) is not None:
                raise GlyphError(f"A fitted estimator is not trained again, so it takes no {name}.")
        is_pretrained = not fitted and fitted_model_in(estimator) is not None
        if is_pretrained and any(options.get(name) is not None for name in ("validate", "train")):
            raise GlyphError(
                f"{final_step_name(estimator)} holds a model that is fitted already, so no row is "
                "sure to be new to it. Leave validate and train out, or wrap an unfitted model."
            )
        super().__init__(target, columns, **{"validate": None if is_pretrained else 10, **options})
        object.__setattr__(self, "estimator", estimator)
        object.__setattr__(self, "fitted", fitted)

    def _columns(self, table: Table, drawn: Sequence[Hashable] | None) -> list[Hashable]:
        model = self.estimator if self.fitted else fitted_model_in(self.estimator)
        if model is not None:
            return self._columns_as_fitted(fitted_names(model), table, drawn)
        if self.columns is not None:
            return super()._columns(table, drawn)
        wanted: list[Hashable] = []
        for selection in column_selections(self.estimator):
            if callable(selection):
                # Selectors go by dtype, and would find no text among the drawn columns.
                unusable = (self.target, row_names(table, None).column)
                text = table.frame.select_dtypes(exclude=["number", "datetime"])
                selection = selection(text[[name for name in text if name not in unusable]])
            names = selection if isinstance(selection, Iterable) else []
            if isinstance(selection, str):
                names = [selection]
            wanted += [name for name in names if isinstance(name, str) and table.has(name)]
        return list(dict.fromkeys([*super()._columns(table, drawn), *wanted]))

    def _columns_as_fitted(
        self, names: list[str], table: Table, drawn: Sequence[Hashable] | None
    ) -> list[Hashable]:
        """A fitted model takes its columns by position, so the drawing must not set their order."""
        if self.columns is not None:
            given = super()._columns(table, drawn)
            own = columns_named(names, given)
            if names and set(own) != set(given):
                raise GlyphError(
                    f"The model was fitted on {listed(names)}, but columns has {listed(given)}. "
                    "Leave columns out, and rename the table's columns if they differ."
                )
            return own or given
        if names:
            return columns_named(names, table.names)
        chosen = super()._columns(table, drawn)
        return sorted(
            chosen, key=lambda name: table.names.index(name) if name in table.names else -1
        )

    def _prediction(
        self, rule: DecisionRule, predictors: Predictors, x: Floats, trained: Mask
    ) -> tuple[Prediction, str]:
        prediction, method = super()._prediction(rule, predictors, x, trained)
        return prediction, "" if fitted_model_in(self.estimator) is not None else method

    def _classify_columns(
        self, table: Table, source: Table, target: Column, columns: list[Hashable]
    ) -> Classification:
        if self.fitted:
            return self._classify_fitted(table, target, OwnColumns(table, columns, True))
        if self.validate == "loo" and self.train is None and len(table) > MOST_REFITS:
            raise GlyphError(
                f"validate='loo' would fit the estimator {len(table):,} times; the limit is "
                f"{MOST_REFITS:,}. Use validate=10 for ten folds."
            )
        notes: list[str] = []
        with contextlib.suppress(ValueError, TypeError):
            return self._classify(table, source, target, OwnColumns(source, columns, True), notes)
        if self.columns is None and not any(column_selections(self.estimator)):
            columns, notes = without_sparse_columns(source, columns, target.codes)
        try:
            return self._classify(table, source, target, OwnColumns(source, columns, False), notes)
        except (ValueError, TypeError) as error:
            refusal = error
        # Indicators would have other names than those that a column transformer asks for.
        if not any(column_selections(self.estimator)):
            try:
                return self._classify(table, source, target, Predictors(source, columns), notes)
            except (ValueError, TypeError) as error:
                refusal = error
        raise self._failure(refusal, columns) from refusal

    def _classify_fitted(self, table: Table, target: Column, columns: Predictors) -> Classification:
        x = columns.matrix(table)
        name = final_step_name(self.estimator)
        try:
            labels = getattr(self.estimator, "classes_", None)
            if labels is None:
                labels = pd.unique(np.ravel(self.estimator.predict(x)))
            training = known_classes(target, np.asarray(labels).tolist(), name)
            model = self._checked(Estimator(training, columns, self.estimator, [*training.classes]))
            rule = DecisionRule(model, read_loss(self.loss, training.classes))
            prediction = rule.predict(x)
        except (ValueError, TypeError) as error:
            raise self._failure(error, columns.columns) from error
        untrained = np.zeros(len(table), bool)
        outcome = Outcome.of(name, "", target, target, rule, prediction, untrained, columns, x)
        if self.columns is None and not fitted_names(self.estimator) and len(columns.columns) > 1:
            given = ", ".join(map(text_of, columns.columns[:_MOST_NOTED]))
            more = "..." if columns.columns[_MOST_NOTED:] else "."
            note = f"The model names no columns, and was given the table's order: {given}{more}"
            outcome = replace(outcome, notes=[note])
        return Classification(outcome, table.index)

    def _fit(self, training: Training, predictors: Predictors) -> Model:
        return self._checked(Estimator.fit(training, predictors, self.estimator))

    def _checked(self, model: Model) -> Model:
        if not model.gives_probabilities and (self.loss is not None or self.priors is not None):
            raise GlyphError(
                f"loss and priors need predict_proba, which {self._name(model)} lacks."
            )
        return model

    def _name(self, model: Model) -> str:
        return final_step_name(self.estimator)

    def _failure(self, error: Exception, columns: list[Hashable]) -> GlyphError:
        if isinstance(error, GlyphError):
            return GlyphError(str(error))
        name = final_step_name(self.estimator)
        return GlyphError(f"{name} failed on the columns {listed(columns)}: {error}")


Classifier.__doc__ = f"{Classifier.__doc__}\n    {BaseClassifier.__doc__}"
