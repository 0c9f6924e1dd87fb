"""A model that was fitted elsewhere gives its own predictions, and claims no more than is known."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from lightgbm import LGBMClassifier
from looking import MEASUREMENTS, center_of, drawn_texts, said
from numpy.testing import assert_allclose
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

import glyphplot as gp

pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names")
BILL = MEASUREMENTS[:2]


@pytest.fixture
def birds(penguins):
    return penguins.dropna().assign(male=lambda table: (table.sex == "male").astype(int))


def predicted(table, features, model, *columns):
    plot = gp.stars(table, features, color=gp.Classifier(model, "male", *columns, fitted=True))
    return plot.classification.predicted.tolist()


@pytest.mark.parametrize("wrapper", [FixedThresholdClassifier, CalibratedClassifierCV])
def test_a_frozen_model_within_another_is_not_called_validated(birds, wrapper):
    frozen = FrozenEstimator(DecisionTreeClassifier().fit(birds[MEASUREMENTS], birds.sex))
    plot = gp.stars(birds, MEASUREMENTS[::-1], color=gp.Classifier(wrapper(frozen), "sex"))
    assert plot.classification.summary == f"{wrapper.__name__}: 0 of 333 wrong"
    with pytest.raises(gp.GlyphError, match="fitted already"):
        gp.Classifier(wrapper(frozen), "sex", validate=5)


@pytest.mark.parametrize(
    "model",
    [
        LGBMClassifier(n_estimators=9, verbose=-1, n_jobs=1),
        XGBClassifier(n_estimators=9, n_jobs=1),
        LinearDiscriminantAnalysis(),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.parametrize(
    "names", [MEASUREMENTS, ["bill length", "bill depth", "a b", "c"], [3, 1, 2, 0], None]
)
def test_the_order_of_spokes_changes_no_prediction(birds, model, names):
    x = birds[MEASUREMENTS].set_axis(names or MEASUREMENTS, axis=1)
    given = x if names else x.to_numpy()
    expected = model.fit(given, birds.male).predict(given).tolist()
    table, columns = x.assign(male=birds.male), list(x)
    for seed in range(2):
        order = np.random.default_rng(seed).permutation(4)
        assert predicted(table, [columns[i] for i in order], model) == expected
    assert predicted(table.iloc[:, ::-1], columns[:3], model, columns) == expected
    if hasattr(model, "feature_names_in_") and names:
        assert predicted(table, columns, model, columns[::-1]) == expected


def test_the_figure_says_what_a_model_without_names_was_given(birds):
    model = LinearDiscriminantAnalysis().fit(birds[BILL].to_numpy(), birds.sex)
    plot = gp.stars(birds, BILL[::-1], color=gp.Classifier(model, "sex", fitted=True))
    assert "the table's order: bill_length_mm, bill_depth_mm." in said(plot)


def test_xgboost_on_a_polars_categorical(birds):
    table = pl.from_pandas(birds).with_columns(pl.col("species").cast(pl.Categorical))
    x = table.select("species", *MEASUREMENTS)
    model = XGBClassifier(n_estimators=9, n_jobs=1, enable_categorical=True).fit(x, table["male"])
    assert predicted(table, MEASUREMENTS, model) == model.predict(x).tolist()


def test_only_true_contours_of_the_posterior_are_labelled(birds):
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.97).fit(
        birds[BILL], birds.male
    )
    color = gp.Classifier(model, "male", fitted=True)
    plot = gp.points(birds, x=BILL[0], y=BILL[1], color=color, regions="posterior")
    labels = [text for text in drawn_texts(plot) if text.get_text() in ("75%", "95%")]
    assert len(labels) == 2
    for label in labels:
        at = center_of(label)
        point = pd.DataFrame(
            [plot.ax.transData.inverted().transform((at.real, at.imag))], columns=BILL
        )
        posterior = model.predict_proba(point)[0, model.predict(point)[0]]
        assert posterior == pytest.approx(float(label.get_text()[:-1]) / 100, abs=0.02)


@pytest.mark.parametrize("classifier", [gp.LDA, gp.QDA])
def test_ldas_ellipses_have_the_pooled_covariance(birds, classifier):
    plot = gp.points(birds, x=BILL[0], y=BILL[1], color=classifier("species"), ellipses=True)
    groups = birds.groupby("species")[BILL]
    residuals = birds[BILL] - groups.transform("mean")
    pooled = residuals.T @ residuals / (len(birds) - 3)
    outlines = [line.get_xydata() for line in plot.ax.lines if line.get_label() == "_ellipse"]
    for outline, (_, own) in zip(outlines, groups, strict=True):
        inverse = np.linalg.inv(pooled if classifier is gp.LDA else own.cov())
        gaps = outline - own.mean().to_numpy()
        assert_allclose(np.einsum("ij,jk,ik->i", gaps, inverse, gaps), 5.9915, atol=1e-3)
