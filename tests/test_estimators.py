"""Classifiers on awkward tables, and users' own estimators by scikit-learn's conventions."""

import numpy as np
import pandas as pd
import pytest
from looking import MEASUREMENTS, pixels, words
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier, StackingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

import glyphplot as gp


def test_a_sparse_default_predictor_is_left_out_of_the_model(penguins):
    table = penguins.dropna()[[*MEASUREMENTS, "species"]].reset_index(drop=True)
    known = (table.index % 9 == 0) & (table.species != "Gentoo")
    table["isotope"] = np.where(known, np.sin(table.index), np.nan)
    plot = table.glyph.stars(color=gp.LDA("species"))
    assert plot.classification.error == gp.LDA("species", MEASUREMENTS).classify(table).error
    assert "Left out of the model: isotope (93% missing)." in words(plot)
    with pytest.raises(gp.GlyphError, match=r"class 'Gentoo'.*'isotope'"):
        gp.LDA("species", [*MEASUREMENTS, "isotope"]).classify(table)


def test_the_legend_counts_rows_that_were_not_trained_on(penguins):
    plot = penguins.glyph.stars(MEASUREMENTS, color=gp.LDA("species"))
    assert "Not used in training: 2 rows with missing values." in words(plot)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("validate", ["loo", None])
def test_the_discriminant_plane_does_not_separate_noise(seed, validate):
    table = pd.DataFrame(np.random.default_rng(seed).normal(size=(30, 24))).assign(y=[*"abc"] * 10)
    plot = gp.stars(table, color=gp.LDA("y", validate=validate), layout="discriminant")
    places = plot.positions.to_numpy()
    distances = np.linalg.norm(places[:, None] - places, axis=2) + np.diag([np.inf] * 30)
    assert (table.y[distances.argmin(axis=1)].to_numpy() != table.y).mean() > 0.4
    assert "held-out" in plot.ax.get_xlabel()


def test_held_out_scores_still_show_a_real_difference():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 45))).assign(y=[0, 1] * 30)
    table[0] += 4 * table.y
    plot = gp.stars(table, color=gp.LDA("y"), layout="discriminant")
    assert "held-out" in plot.ax.get_xlabel()
    assert ((plot.positions.x > 0) != table.y).mean() == pytest.approx(
        plot.classification.error, abs=0.06
    )


def test_a_frozen_estimator_is_not_called_validated():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=list("abc"))
    y = np.arange(200) % 2
    frozen = FrozenEstimator(DecisionTreeClassifier().fit(table, y))
    result = gp.Classifier(frozen, "y").classify(table.assign(y=y))
    assert result.summary == "DecisionTreeClassifier: 0 of 200 wrong"


@pytest.mark.parametrize(
    ("estimator", "kind"),
    [(KMeans(3), "clusterer"), (make_pipeline(StandardScaler(), LinearRegression()), "regressor")],
)
def test_what_is_no_classifier_is_refused(estimator, kind):
    with pytest.raises(gp.GlyphError, match=f"is a {kind}"):
        gp.Classifier(estimator, "y")


@pytest.mark.parametrize(
    "text", [["island"], make_column_selector("island", dtype_exclude="number")]
)
@pytest.mark.parametrize("columns", [None, [*MEASUREMENTS, "island"]])
def test_a_pipeline_gets_the_users_own_columns(penguins, text, columns):
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    prepare = make_column_transformer((numbers, MEASUREMENTS), (OneHotEncoder(), text))
    pipeline = make_pipeline(prepare, LogisticRegression())
    train = penguins.index % 3 > 0
    color = gp.Classifier(pipeline, "species", columns, train=train)
    ours = penguins.glyph.stars(MEASUREMENTS, color=color).classification
    theirs = pipeline.fit(penguins[train], penguins.species[train])
    assert_allclose(ours.posterior, theirs.predict_proba(penguins), atol=1e-9)
    assert ours.error == pytest.approx(1 - theirs.score(penguins[~train], penguins.species[~train]))


@pytest.mark.parametrize(
    "estimator",
    [
        RandomForestClassifier(5, random_state=0),
        make_pipeline(StandardScaler(), LogisticRegression()),
        XGBClassifier(n_estimators=5, n_jobs=1),
    ],
)
def test_an_estimator_that_takes_no_text_gets_indicators(penguins, estimator):
    result = gp.Classifier(estimator, "species", ["bill_length_mm", "island"]).classify(penguins)
    assert result.error < 0.07
    assert result.predicted.isna().sum() == 2


@pytest.mark.parametrize(
    "target",
    [
        lambda iris: iris.Species,
        lambda iris: iris.Species == "setosa",
        lambda iris: iris.Species.factorize()[0] * 2 + 4,
        lambda iris: pd.cut(iris["Petal.Length"], 3),
    ],
)
@pytest.mark.parametrize(
    "estimator",
    [
        XGBClassifier(n_estimators=5, n_jobs=1),
        StackingClassifier([("tree", DecisionTreeClassifier(random_state=0))], cv=2),
    ],
)
def test_any_kind_of_class(iris, estimator, target):
    table = iris.iloc[:, :4].assign(y=target(iris))
    result = gp.Classifier(estimator, "y", validate=3).classify(table)
    assert (result.predicted != table.y.astype(object)).mean() == result.error < 0.1
    assert result.posterior.idxmax(axis=1).tolist() == result.predicted.tolist()


def test_class_weights_go_by_name(iris):
    model = LogisticRegression(class_weight={"virginica": 99}, max_iter=999)
    ours = gp.Classifier(model, "Species", validate=None).classify(iris)
    theirs = model.fit(iris.iloc[:, :4], iris.Species).predict(iris.iloc[:, :4])
    assert ours.predicted.tolist() == theirs.tolist()


def test_regions_are_blank_where_the_model_has_no_answer(iris):
    petals = ["Petal.Length", "Petal.Width"]
    model = make_pipeline(FunctionTransformer(np.log), LogisticRegression())
    plot = iris.glyph.stars(color=gp.Classifier(model, "Species", petals), x=petals[0], y=petals[1])
    plot.ax.set_ylim(-1, 3)
    image = pixels(plot)[::-1]
    (x, below), (_, above) = plot.ax.transData.transform([(6, -0.1), (6, 0.1)]).astype(int)
    assert image[below, x].min() == 255 > image[above, x].min()


def test_one_row_for_each_class_is_too_few(iris):
    with pytest.raises(gp.GlyphError, match="too few rows"):
        gp.LDA("Species").classify(iris[::50])


def test_a_plot_shrinks_a_covariance_that_it_cannot_estimate_and_says_so(iris):
    plot = iris.assign(code=iris.Species.factorize()[0]).glyph.stars(color=gp.LDA("Species"))
    assert "LDA (shrinkage 0.1), leave-one-out: 0 of 150 wrong" in words(plot)
