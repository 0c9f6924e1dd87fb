"""A classifier's result for each row."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arguments import TableLike
from ..arrays import Floats, Ints, Mask, MaybeNone
from ..errors import GlyphError, quoted, unknown
from ..tables.columns import Column
from ..tables.table import Table
from .decision import DecisionRule
from .discriminants import Discriminants
from .explanation import log_odds_parts, rival_of
from .gaussian import Gaussian
from .least_squares import IndicatorRegression
from .model import Prediction, PredictorValues
from .neighbours import Neighbours
from .predictors import Predictors


@dataclass(frozen=True, eq=False)
class Outcome:
    """A classification as arrays. Codes index ``classes``, and -1 is none.

    ``classes`` starts with those that the model knows; ``declared`` has unused categories too.
    ``method`` names the kind of error, and is empty for a model that was fitted elsewhere.
    """

    name: str
    method: str
    target: Hashable
    classes: tuple[Hashable, ...]
    declared: tuple[Hashable, ...]
    predictors: Predictors
    rule: DecisionRule
    x: PredictorValues
    prediction: Prediction
    predicted: Ints
    truth: Ints
    tested: Mask
    trained: Mask
    notes: Sequence[str] = ()
    doubt: float | None = None

    @classmethod
    def of(
        cls,
        name: str,
        method: str,
        target: Column,
        truth: Column | None,
        rule: DecisionRule,
        prediction: Prediction,
        trained: Mask,
        predictors: Predictors,
        x: PredictorValues,
    ) -> "Outcome":
        """``target`` is the column that was trained on, and ``truth`` the predicted rows'."""
        classes = rule.model.training.classes
        codes = np.full(len(trained), -1)
        if truth is not None:
            levels, used = truth.unit.levels, truth.codes_in_use()
            classes = tuple(dict.fromkeys([*classes, *(levels[i] for i in used)]))
            places = np.full(len(levels) + 1, -1)
            places[used] = [classes.index(levels[i]) for i in used]
            codes = places[truth.codes]
        predicted = rule.decide(prediction)
        tested = (codes >= 0) & (predicted >= 0)
        if method == "held out":
            tested &= ~trained
        declared = tuple(dict.fromkeys(target.unit.levels + classes))
        return cls(
            name, method, target.name, classes, declared, predictors, rule, x, prediction,
            predicted, codes, tested, trained,
        )  # fmt: skip

    @cached_property
    def wrong(self) -> Mask:
        wrong: Mask = (self.predicted != self.truth) & (self.predicted >= 0) & (self.truth >= 0)
        return wrong

    @cached_property
    def confidence(self) -> Floats:
        """The posterior of each row's predicted class; NaN if the model gives none."""
        if not self.rule.model.gives_probabilities:
            return np.full(len(self.truth), np.nan)
        return self.rule.weights(self.prediction)[np.arange(len(self.truth)), self.predicted]

    def explain(self, row: int) -> tuple[dict[Hashable, float], int] | None:
        """LDA: the parts of a row's log odds by column and for the priors, and the rival class."""
        model, predicted = self.rule.model, int(self.predicted[row])
        if not (isinstance(model, Gaussian) and model.pooled) or predicted < 0:
            return None
        rival = rival_of(model, self.x[row], predicted, int(self.truth[row]))
        parts, priors = log_odds_parts(model, self.x[row], predicted, rival)
        by_column = dict.fromkeys(self.predictors.sources, 0.0)
        for column, part in zip(self.predictors.sources, parts.tolist(), strict=True):
            by_column[column] += part
        return {**by_column, "priors" if "priors" not in by_column else "(priors)": priors}, rival

    @cached_property
    def discriminants(self) -> Discriminants | None:
        model = self.rule.model
        return Discriminants(model) if isinstance(model, Gaussian) and model.pooled else None


class Classification:
    """The result of a classifier. Its tables have the rows and the index of the data."""

    def __init__(self, outcome: Outcome, index: pd.Index) -> None:
        self.outcome = outcome
        self.index = index
        self._model = outcome.rule.model

    def __repr__(self) -> str:
        return f"<Classification: {self.summary}>"

    @property
    def summary(self) -> str:
        """The model, the kind of error and its count, as in the legend."""
        outcome = self.outcome
        if not outcome.tested.any():
            return f"{outcome.name}: no rows to test on"
        wrong = outcome.wrong[outcome.tested].sum()
        tested = outcome.tested.sum()
        what = f"{outcome.name}, {outcome.method}" if outcome.method else outcome.name
        return f"{what}: {wrong:,} of {tested:,} wrong"

    @property
    def predicted(self) -> pd.Series:
        """Each row's predicted class; missing where it was not classified."""
        return self._named(self.outcome.predicted, self.index, "predicted")

    @property
    def truth(self) -> pd.Series:
        """Each row's true class."""
        return self._named(self.outcome.truth, self.index, self.outcome.target)

    @property
    def posterior(self) -> pd.DataFrame | MaybeNone:
        """Probabilities, rows by classes. ``None`` for a model that gives none."""
        if not self._model.gives_probabilities:
            return None
        return self._by_class(self.outcome.rule.weights(self.outcome.prediction), self.index)

    @property
    def error(self) -> float | MaybeNone:
        """The share of held-out rows that are wrong; with ``validate=None``, of all rows."""
        tested = self.outcome.tested
        return float(self.outcome.wrong[tested].mean()) if tested.any() else None

    @cached_property
    def training_error(self) -> float | MaybeNone:
        """The share of its training rows that the model gets wrong, if it was trained here."""
        training = self._model.training
        if not len(training.y):
            return None
        predicted = self.outcome.rule.decide(self._model.predict(training.x))
        return float((predicted != training.y).mean())

    @property
    def confusion(self) -> pd.DataFrame:
        """Counts on the rows of ``error``: the true class by row, the predicted by column."""
        outcome = self.outcome
        count = len(self.outcome.classes)
        pairs = (outcome.truth * count + outcome.predicted)[outcome.tested]
        names = pd.Index(outcome.classes, tupleize_cols=False)
        counts = np.bincount(pairs, minlength=count**2).reshape(count, count)
        return pd.DataFrame(counts, index=names.rename("true"), columns=names.rename("predicted"))

    @property
    def scores(self) -> pd.DataFrame | MaybeNone:
        """LDA: the discriminant coordinates. Least squares: the fitted indicators."""
        if isinstance(self._model, IndicatorRegression):
            return self._by_class(self.outcome.prediction.support, self.index)
        found = self.outcome.discriminants
        if found is None:
            return None
        return pd.DataFrame(found.scores(self.outcome.x), index=self.index, columns=found.names)

    @property
    def shares(self) -> "pd.Series[float] | MaybeNone":
        """LDA: each discriminant's share of the separation between the classes."""
        found = self.outcome.discriminants
        return None if found is None else pd.Series(found.shares, index=found.names, name="share")

    @property
    def means(self) -> pd.DataFrame | MaybeNone:
        """LDA and QDA: classes by columns, in the columns' own units."""
        if not isinstance(self._model, Gaussian):
            return None
        training = self._model.training
        classes = pd.Index(training.classes, tupleize_cols=False, name=self.outcome.target)
        means = pd.DataFrame(training.x).groupby(training.y).mean().set_axis(classes)
        return (means + self.outcome.predictors.origins).set_axis(self._columns, axis=1)

    @property
    def coef(self) -> pd.DataFrame | MaybeNone:
        """LDA: columns by axes, the weights that give ``scores`` from the centred columns."""
        found = self.outcome.discriminants
        if found is None:
            return None
        weights = found.axes * found.model.standardize.factor[:, None]
        return pd.DataFrame(weights, self._columns, found.names)

    @property
    def loadings(self) -> pd.DataFrame | MaybeNone:
        """LDA: columns by axes, the correlations among the training rows."""
        found = self.outcome.discriminants
        if found is None:
            return None
        covariances = found.model.total @ found.axes
        deviations = np.sqrt(np.einsum("ij,ij->j", found.axes, covariances))
        return pd.DataFrame(covariances / deviations, self._columns, found.names)

    def explain(self, row: Hashable) -> "pd.Series[float]":
        """LDA: each column's part, and the priors', in the log odds of a row's predicted class.

        The odds are the full model's, against the true class, or the runner-up if that is right.
        """
        if self.outcome.discriminants is None:
            raise GlyphError(f"explain needs gp.LDA, not {self.outcome.name}.")
        places = np.flatnonzero(self.index.isin([row]))
        if not len(places):
            raise unknown("row", row, self.index[:5000])
        if len(places) > 1:
            raise GlyphError(f"{quoted(row)} names {len(places)} rows, not one.")
        found = self.outcome.explain(places[0])
        if found is None:
            raise GlyphError(f"Row {quoted(row)} was not classified, since it has no values.")
        classes = self.outcome.classes
        name = f"{classes[self.outcome.predicted[places[0]]]} against {classes[found[1]]}"
        return pd.Series(
            list(found[0].values()), pd.Index(list(found[0]), tupleize_cols=False), name=name
        )

    @property
    def _columns(self) -> pd.Index:
        """The predictors' names: a column's own, or "column=level" for an indicator."""
        predictors = self.outcome.predictors
        pairs = zip(predictors.sources, predictors.headers, strict=True)
        names = [
            header if "=" in header and header != source else source for source, header in pairs
        ]
        return pd.Index(names, tupleize_cols=False)

    @property
    def k(self) -> int | MaybeNone:
        """Nearest neighbours: the k that ``predict`` uses."""
        return self._model.k if isinstance(self._model, Neighbours) else None

    @cached_property
    def errors_by_k(self) -> pd.DataFrame | MaybeNone:
        """With ``k="auto"``: training and leave-one-out error on the training rows, by k."""
        model = self._model
        return model.errors_by_k() if isinstance(model, Neighbours) and model.is_auto else None

    def predict(self, new: TableLike) -> pd.Series:
        """The class of each new point: a table, or an array in the order of the columns."""
        table, prediction = self._predict_table(new)
        return self._named(self.outcome.rule.decide(prediction), table.index, "predicted")

    def predict_proba(self, new: TableLike) -> pd.DataFrame:
        """The posterior of each class at each new point."""
        if not self._model.gives_probabilities:
            raise GlyphError(
                f"The model {quoted(self.outcome.name)} gives no probabilities. "
                "Use predict, or a model that does, such as gp.LDA."
            )
        table, prediction = self._predict_table(new)
        return self._by_class(self.outcome.rule.weights(prediction), table.index)

    def _predict_table(self, new: TableLike) -> tuple[Table, Prediction]:
        if self.outcome.x is None:
            self._model.predict(np.empty((0, 0)))
        table = self.outcome.predictors.table_of(new)
        return table, self.outcome.rule.predict(self.outcome.predictors.matrix(table))

    def _named(self, codes: Ints, index: pd.Index, name: Hashable) -> pd.Series:
        classes = pd.Series(self.outcome.classes)
        if (codes < 0).any() and classes.dtype.kind in "iub":
            classes = classes.astype(object)
        return pd.Series(classes.reindex(codes).array, index=index, name=name)

    def _by_class(self, values: Floats, index: pd.Index) -> pd.DataFrame:
        names = pd.Index(self._model.training.classes, tupleize_cols=False)
        return pd.DataFrame(values, index=index, columns=names)
