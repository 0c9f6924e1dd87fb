"""The path that every classifier shares: columns, missing values, validation and loss."""

import numbers
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..arguments import Source, TableLike
from ..arrays import Floats, Ints, Mask, codes_in_use
from ..errors import Checked, GlyphError, check_count, check_number, counted, listed, quoted
from ..progress import progress
from ..tables.columns import Column
from ..tables.default_columns import default_columns
from ..tables.inputs import as_items, without_polars
from ..tables.table import Table
from .decision import DecisionRule, read_loss, read_priors
from .model import Model, Prediction, PredictorValues, Training
from .predictors import Predictors, read_target, without_sparse_columns
from .result import Classification, Outcome
from .splits import stratified_folds, stratified_share

DOUBT = 0.9
MOST_REFITS = 2_000


@dataclass(frozen=True, eq=False)
class BaseClassifier(Checked):
    """Options that every classifier takes:

    Parameters
    ----------
    target
        The column of true classes. Rows without one are predicted, but not trained on.
    columns
        The predictors, in their own units. By default, the drawn columns, less those
        that are mostly missing.
    priors
        A dict by class. By default, the classes' shares of the training rows.
    loss
        A DataFrame, true class by row and predicted class by column. The prediction is the
        class of least expected loss.
    validate
        ``"loo"`` (leave one out), a number of folds, a share to hold out, or ``None``.
    train
        A boolean mask of training rows, or another table. It replaces ``validate``.
    seed
        Fixes the folds or the held-out share.
    doubt
        The posterior under which a row is marked as doubtful, or ``None``.
    """

    target: Source
    columns: Sequence[Hashable] | None = None
    _: KW_ONLY
    priors: Mapping[Any, float] | None = None
    loss: pd.DataFrame | None = None
    validate: str | int | float | None = "loo"
    train: TableLike = None
    seed: int = 0
    doubt: float | None = DOUBT

    def __post_init__(self) -> None:
        check_count("seed", self.seed, least=0)
        if self.doubt is not None:
            check_number("doubt", self.doubt, 0, 1)
        how = self.validate
        if isinstance(how, numbers.Integral):
            check_count("validate, as a number of folds,", how, least=2, most=MOST_REFITS)
        elif not (0 < how < 1 if isinstance(how, float) else how in ("loo", None)):
            raise GlyphError(
                "validate must be 'loo', a number of folds, a share between 0 and 1, or None; "
                f"not {quoted(how)}."
            )

    def classify(self, data: TableLike) -> Classification:
        """Classify a table's rows without drawing them."""
        return self.run(Table(data), None)

    def run(self, table: Table, drawn: Sequence[Hashable] | None) -> Classification:
        """``drawn`` are the columns of a plot, which are the predictors unless others are named."""
        result = self.classify_table(table, drawn)
        if result.outcome.doubt == self.doubt:
            return result
        return Classification(replace(result.outcome, doubt=self.doubt), result.index)

    def columns_used(self) -> list[Source]:
        """What has a job here, and so is not drawn unasked."""
        return [self.target]

    def same_as(self, other: "BaseClassifier") -> bool:
        """Whether the two would give the same result, as far as can be told cheaply."""
        plain = (str, int, float, list, tuple, dict)
        return type(self) is type(other) and all(
            mine is theirs
            or (isinstance(mine, plain) and isinstance(theirs, plain) and mine == theirs)
            for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)
        )

    def classify_table(self, table: Table, drawn: Sequence[Hashable] | None) -> Classification:
        source = table if self.train is None or _is_mask(self.train) else Table(self.train)
        target = read_target(source, self.target)
        columns = self._columns(source, drawn)
        return self._classify_columns(table, source, target, columns)

    def _classify_columns(
        self, table: Table, source: Table, target: Column, columns: list[Hashable]
    ) -> Classification:
        """Train on ``source``, which has the ``target``, and classify ``table``."""
        notes: list[str] = []
        if self.columns is None:
            columns, notes = without_sparse_columns(source, columns, target.codes)
        return self._classify(table, source, target, Predictors(source, columns), notes)

    def _classify(
        self, table: Table, source: Table, target: Column, predictors: Predictors, notes: list[str]
    ) -> Classification:
        x = predictors.matrix(source)
        known = target.codes
        usable = (known >= 0) & predictors.is_usable(x)
        _check_usable(target, predictors, x, usable)
        if with_gaps := np.count_nonzero((known >= 0) & ~usable):
            notes = [*notes, f"Not used in training: {counted(with_gaps)} with missing values."]
        trained = self._training_rows(table, known, usable) if source is table else usable
        training = self._training(target, predictors, x, trained)
        rule = DecisionRule(self._fit(training, predictors), read_loss(self.loss, training.classes))
        truth: Column | None = target
        if source is not table:
            x = predictors.matrix(table)
            trained = _among(table.index, x, source.index[trained], training.x)
            truth = table.classes(self.target) if table.has(self.target) else None
        prediction, method = self._prediction(rule, predictors, x, trained)
        outcome = Outcome.of(
            self._name(rule.model), method, target, truth, rule, prediction, trained, predictors, x
        )
        return Classification(replace(outcome, notes=notes), table.index)

    def _fit(self, training: Training, predictors: Predictors) -> Model:
        raise NotImplementedError

    def _name(self, model: Model) -> str:
        return type(self).__name__

    def _columns(self, table: Table, drawn: Sequence[Hashable] | None) -> list[Hashable]:
        target = [table.name_of(self.target)] if table.has(self.target) else []
        if self.columns is None:
            if drawn is None:
                drawn = default_columns(table, target)
            columns = [name for name in dict.fromkeys(drawn) if name not in target]
        else:
            columns = as_items(self.columns)
        if not columns or any(name in target for name in columns):
            raise GlyphError(
                f"The classifier needs columns to predict {quoted(self.target)} from, and the "
                "target cannot be one of them. Name them with columns=."
            )
        return columns

    def _training_rows(self, table: Table, known: Ints, usable: Mask) -> Mask:
        if self.train is not None:
            mask = table.series(self.train, "train")
            if mask.isna().any():
                raise GlyphError("The train mask must be True or False for every row.")
            return np.where(mask.to_numpy(dtype=bool), usable, False)
        trained = usable.copy()
        if isinstance(self.validate, float) and usable.any():
            trained[usable] = ~stratified_share(known[usable], self.validate, self.seed)
            if (trained == usable).all():
                raise GlyphError(f"validate={self.validate} holds out no rows. Use a larger share.")
        return trained

    def _training(self, target: Column, predictors: Predictors, x: Floats, rows: Mask) -> Training:
        known = target.codes[rows]
        present = codes_in_use(known)
        classes = tuple(target.unit.levels[i] for i in present)
        if not classes:
            raise GlyphError("The train mask selects no row that can be trained on.")
        if len(classes) == 1:
            raise GlyphError(
                f"The training rows have only one class in {quoted(target.name)}: "
                f"{quoted(classes[0])}. A classifier needs two or more."
            )
        y = np.searchsorted(present, known)
        priors = read_priors(self.priors, classes)
        return Training(x if rows.all() else x[rows], y, classes, tuple(predictors.sources), priors)

    def _prediction(
        self, rule: DecisionRule, predictors: Predictors, x: Floats, trained: Mask
    ) -> tuple[Prediction, str]:
        """The prediction for each row, and the name of the kind of error that this gives."""
        if self.train is not None or isinstance(self.validate, float):
            return rule.predict(x), "held out"
        if self.validate is None:
            return rule.predict(x), "training fit"
        training = rule.model.training
        if isinstance(self.validate, str):
            method = "leave-one-out"
            inner = rule.model.predict_left_out()
            refits = np.flatnonzero(np.isnan(inner.support.sum(axis=1)))
            folds = np.arange(len(training.y))
            if rule.model.uses_priors:
                training = replace(training, given_priors=training.priors)
        else:
            if self.validate > len(training.y):
                raise GlyphError(
                    f"validate={self.validate} asks for more folds than the "
                    f"{counted(len(training.y))} to train on. Use fewer, or 'loo'."
                )
            method = f"{self.validate}-fold"
            inner = Prediction.blank(len(training.y), len(training.classes))
            refits = np.arange(self.validate)
            folds = stratified_folds(training.y, self.validate, self.seed)
        for fold in progress(refits, "Refitting"):
            held = folds == fold
            try:
                model = self._fit(training[~held], predictors)
            except GlyphError as error:
                raise type(error)(
                    f"With rows left out for validation ({method}): {error}"
                ) from None
            inner.put(held, model.predict(training.x[held]))
        if trained.all():
            return inner, method
        prediction = Prediction.blank(len(x), len(training.classes))
        prediction.put(trained, inner)
        prediction.put(~trained, rule.predict(x[~trained]))
        return prediction, method


def _is_mask(train: TableLike) -> bool:
    train = without_polars(train)
    flat = isinstance(train, pd.Series | pd.Index | list | np.ndarray) and np.ndim(train) == 1
    if flat and pd.api.types.infer_dtype(train) != "boolean":
        raise GlyphError("train must be a boolean mask with a value for each row, or a table.")
    return flat


def _among(index: pd.Index, x: Floats, training_index: pd.Index, training_x: Floats) -> Mask:
    """The rows that a separate training table holds too, as it does after ``df.sample``."""
    training_keys, keys = (
        pd.util.hash_pandas_object(pd.DataFrame(values).set_axis(labels))
        for values, labels in ((training_x, training_index), (x, index))
    )
    return np.isin(keys, training_keys)


def _check_usable(target: Column, predictors: Predictors, x: PredictorValues, usable: Mask) -> None:
    """Raise if gaps leave a class without a row to train on."""
    kept = codes_in_use(target.codes[usable])
    lost = np.setdiff1d(target.codes_in_use(), kept)
    if len(lost) or not len(kept):
        in_lost = np.asarray(pd.isna(x))[np.isin(target.codes, lost)]
        gaps = dict.fromkeys(predictors.sources[i] for i in np.flatnonzero(in_lost.any(axis=0)))
        which = f"of class {listed(target.unit.levels[i] for i in lost)} " if len(kept) else ""
        raise GlyphError(
            f"No training row {which}has both a class in {quoted(target.name)} and a value in "
            f"every column. Columns with gaps: {listed(gaps) or 'none'}. "
            "Use columns= to pick others."
        )
