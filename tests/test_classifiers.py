"""The models, their validation, and awkward tables."""

import pickle

import numpy as np
import pandas as pd
import pytest
from looking import MEASUREMENTS
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import glyphplot as gp

CLASSIFIERS = [gp.LDA, gp.QDA, gp.KNN, gp.LeastSquares]
SHARES = {"a": 0.5, "b": 0.3, "c": 0.2}


def blobs(n=60, p=3, seed=0):
    rng, y = np.random.default_rng(seed), np.arange(n) % 3
    x = rng.standard_t(4, size=(n, p)) * 10.0 ** np.arange(p).clip(0, 3)
    x[:, 0] += y
    return pd.DataFrame(x).add_prefix("x").assign(y=np.array(list("abc"))[y])


def opinion(result):
    return result.scores if result.posterior is None else result.posterior


def with_rarities(table):
    """A level and a value that one row alone has, so that leaving it out drops a direction."""
    return table.assign(
        lone=np.arange(len(table)) == 4, kind=["r", *np.resize(["p", "q"], len(table) - 1)]
    )


@pytest.mark.parametrize(
    ("classifier", "options", "table"),
    [
        (gp.LDA, {"priors": SHARES}, blobs()),
        (gp.LDA, {"priors": SHARES}, with_rarities(blobs())),
        (gp.LDA, {"priors": SHARES, "shrinkage": 0.3}, with_rarities(blobs())),
        (gp.LDA, {"priors": SHARES, "shrinkage": 0.2}, blobs(15, 30)),
        (gp.QDA, {"priors": SHARES}, blobs()),
        (gp.QDA, {"priors": SHARES, "shrinkage": 0.3}, with_rarities(blobs())),
        (gp.LeastSquares, {}, with_rarities(blobs())),
        (gp.KNN, {"k": 5}, blobs()),
        (gp.KNN, {"k": 4}, with_rarities(blobs())),
        (gp.KNN, {"k": 3}, blobs().assign(x0=lambda t: t.x0.round(), x1=lambda t: t.x1 > 0, x2=1)),
        (gp.KNN, {"k": 3, "standardize": False}, blobs()),
    ],
)
def test_leave_one_out_equals_real_refits(classifier, options, table):
    columns = [name for name in table if name != "y"]
    result = classifier("y", columns, **options).classify(table)
    for row in table.index:
        refit = classifier("y", columns, train=table.index != row, **options).classify(table)
        assert_allclose(opinion(result).loc[row], opinion(refit).loc[row], atol=1e-7)
        assert result.predicted[row] == refit.predicted[row]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_leave_one_out_fits_once(classifier, monkeypatch):
    fits, fit = [], classifier._fit
    monkeypatch.setattr(classifier, "_fit", lambda *arguments: fits.append(1) or fit(*arguments))
    classifier("y").classify(blobs())
    assert len(fits) == 1


@pytest.mark.parametrize("k", [1, 7])
def test_neighbours_agree_with_scikit_learn(k):
    train, test = blobs(200), blobs(100, seed=1)
    theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(k)).fit(
        train.iloc[:, :3], train.y
    )
    ours = gp.KNN("y", k=k, train=train).classify(test)
    assert_allclose(ours.posterior, theirs.predict_proba(test.iloc[:, :3]))


@pytest.mark.parametrize("names", [["a", "b"], ["b", "a"]])
@pytest.mark.parametrize("step", [1, -1])
def test_a_tied_vote_goes_to_the_nearer_point(names, step):
    table = pd.DataFrame({"x": [0, 3], "y": names})[::step]
    assert gp.KNN("y", k=2).classify(table).predict([[1]]).item() == names[0]


def test_least_squares_masks_a_class_of_iris(iris):
    result = gp.LeastSquares("Species").classify(iris)
    assert round(1 - result.training_error, 3) == 0.847
    assert gp.LDA("Species").classify(iris).training_error == 0.02
    assert result.posterior is None
    with pytest.raises(gp.GlyphError, match="no probabilities"):
        result.predict_proba(iris)


def test_two_class_least_squares_cuts_at_a_half():
    table = blobs().query("y != 'c'")
    design = np.column_stack([np.ones(len(table)), table.iloc[:, :3]])
    fitted = design @ np.linalg.lstsq(design, table.y == "b")[0]
    result = gp.LeastSquares("y", validate=None).classify(table)
    assert_allclose(result.scores["b"], fitted)
    assert ((result.predicted == "b") == (fitted > 0.5)).all()


@pytest.mark.parametrize(
    "estimator",
    [
        DecisionTreeClassifier(random_state=0),
        RandomForestClassifier(10, random_state=0),
        make_pipeline(StandardScaler(), LogisticRegression()),
        LinearSVC(),
    ],
)
def test_any_estimator_is_used_but_not_changed(estimator, iris):
    before = pickle.dumps(estimator)
    result = gp.Classifier(estimator, "Species").classify(iris)
    assert pickle.dumps(estimator) == before
    assert "10-fold" in result.summary
    assert 0 < result.error < 0.1
    direct = pickle.loads(before).fit(iris.iloc[:, :4], iris.Species)
    assert result.predict(iris).tolist() == direct.predict(iris.iloc[:, :4]).tolist()
    assert (result.posterior is None) == isinstance(estimator, LinearSVC)


@pytest.mark.parametrize("validate", ["loo", 5, 0.4])
@pytest.mark.parametrize(
    "classifier", [gp.LDA, gp.LeastSquares, lambda *a, **o: gp.KNN(*a, k=1, **o)]
)
def test_noise_is_not_mistaken_for_skill(classifier, validate):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.normal(size=(200, 80))).assign(y=np.arange(200) % 2)
    result = classifier("y", validate=validate).classify(table)
    assert result.training_error < 0.25
    assert 0.38 < result.error < 0.65


def test_a_held_out_share_is_stratified_and_repeatable(iris):
    def run(seed):
        return gp.LDA("Species", validate=0.2, seed=seed).classify(iris)

    assert run(1).confusion.sum(axis=1).tolist() == [10, 10, 10]
    assert run(1).posterior.equals(run(1).posterior)
    assert not run(1).posterior.equals(run(2).posterior)


def test_held_out_rows_affect_neither_standardising_nor_k():
    table, train = blobs(90), np.arange(90) < 60
    changed = table.copy()
    changed.loc[61:, ["x0", "y"]] = [1e6, "a"]
    one, other = (gp.KNN("y", k="auto", train=train).classify(t) for t in (table, changed))
    assert one.errors_by_k.equals(other.errors_by_k)
    assert one.posterior.loc[60].equals(other.posterior.loc[60])


def test_errors_by_k():
    result = gp.KNN("y", k="auto").classify(blobs(90))
    errors = result.errors_by_k
    assert errors.training[1] == 0
    assert errors.validation[result.k] == errors.validation.min()
    for k in (1, 4, 15):
        plain = gp.KNN("y", k=k).classify(blobs(90))
        assert errors.loc[k].tolist() == [plain.training_error, plain.error]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_the_prediction_has_the_least_expected_loss(classifier):
    loss = pd.DataFrame([[0, 1, 1], [1, 0, 1], [9.1, 7.3, 0]], list("abc"), list("abc"))
    result = classifier("y", loss=loss.iloc[::-1, [1, 2, 0]]).classify(blobs())
    risks = opinion(result) @ loss
    chosen = [risks.at[row, name] for row, name in result.predicted.items()]
    assert_allclose(chosen, risks.min(axis=1))
    assert (result.predicted == "c").sum() > (
        classifier("y").classify(blobs()).predicted == "c"
    ).sum()


def test_priors_reweigh_votes():
    plain, tilted = (gp.KNN("y", priors=p, validate=None).classify(blobs()) for p in (None, SHARES))
    weights = plain.posterior * pd.Series(SHARES)
    assert_allclose(tilted.posterior, weights.div(weights.sum(axis=1), axis=0))


def test_levels_become_indicators(penguins):
    table = penguins.dropna()
    by_hand = table.assign(dream=table.island == "Dream", biscoe=table.island == "Biscoe")
    ours = gp.LDA("sex", [*MEASUREMENTS, "island"]).classify(table)
    theirs = gp.LDA("sex", [*MEASUREMENTS, "dream", "biscoe"]).classify(by_hand)
    assert_allclose(ours.posterior, theirs.posterior, atol=1e-9)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_unlabelled_rows_are_predicted_but_not_trained_on(classifier):
    table = blobs()
    result = classifier("y").classify(table.assign(y=table.y.mask(table.index < 6)))
    assert result.predicted[:6].equals(classifier("y").classify(table[6:]).predict(table[:6]))
    assert result.confusion.to_numpy().sum() == 54


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_a_row_with_gaps(classifier):
    table = blobs()
    table.loc[0, "x1"] = table.loc[1, ["x0", "x1", "x2"]] = np.nan
    result, groups = classifier("y").classify(table), table[2:].groupby("y")[["x0", "x2"]]
    assert pd.isna(result.predicted[1])
    if classifier not in (gp.LDA, gp.QDA):
        assert pd.isna(result.predicted[0])
        return
    pooled = sum((len(g) - 1) * g.cov() for _, g in groups) / (58 - 3)
    point = table.loc[0, ["x0", "x2"]].astype(float)
    weights = np.array(
        [
            len(g)
            * multivariate_normal(g.mean(), pooled if classifier is gp.LDA else g.cov()).pdf(point)
            for _, g in groups
        ]
    )
    assert_allclose(result.posterior.loc[0], weights / weights.sum())


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize(
    "change",
    [lambda x: x * 1e-6, lambda x: x + 1e6, lambda x: x * 1e170, lambda x: x.assign(one=0.1)],
)
def test_units_and_constant_columns_change_nothing(classifier, change):
    table = blobs()
    changed = change(table.drop(columns="y")).assign(y=table.y)
    assert_allclose(
        opinion(classifier("y").classify(changed)),
        opinion(classifier("y").classify(table)),
        atol=1e-7,
    )


@pytest.mark.parametrize("classifier", [gp.LDA, gp.QDA])
def test_a_duplicated_column_changes_nothing(classifier):
    table = blobs()
    assert_allclose(
        classifier("y").classify(table.assign(twin=table.x0)).posterior,
        classifier("y").classify(table).posterior,
        atol=1e-9,
    )


@pytest.mark.parametrize(
    ("classifier", "table", "match"),
    [
        (gp.LDA, pd.DataFrame({"x": [0, 0, 1, 1], "y": list("aabb")}), "column 'x' is constant"),
        (gp.LDA, blobs().assign(tell=lambda t: t.y == "a"), "column 'tell' is constant"),
        (gp.QDA, blobs().assign(x1=lambda t: t.x1.mask(t.y == "b", 1)), "class 'b', column 'x1'"),
        (gp.QDA, blobs(12, 8), "class 'a' has 4 rows.*'x0'"),
        (gp.LDA, blobs(12, 30), "12 rows.*30 columns"),
    ],
)
def test_a_flat_covariance_is_named_and_shrinkage_mends_it(classifier, table, match):
    with pytest.raises(gp.GlyphError, match=f"{match}.*shrinkage"):
        classifier("y").classify(table)
    result = classifier("y", shrinkage=0.1).classify(table)
    assert_allclose(result.posterior.sum(axis=1), 1)
    assert result.training_error < 0.5


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize(
    ("table", "options", "match"),
    [
        (blobs().assign(y="a"), {}, "only one class"),
        (blobs().assign(y=np.linspace(0, 1, 60)), {}, "continuous"),
        (blobs(), {"priors": {"a": 0.5, "b": 0.5}}, "priors.*missing: 'c'"),
        (blobs(), {"priors": dict.fromkeys("abc", 1)}, "sum to 1"),
        (blobs(), {"loss": pd.DataFrame(1, list("abz"), list("abc"))}, "rows of loss.*'z'"),
        (blobs(), {"validate": 100}, "more folds"),
        (blobs(), {"validate": "cv"}, "validate must be"),
        (blobs(), {"columns": ["x0", "y"]}, "target cannot be"),
        (blobs().assign(x1=np.inf), {}, "'x1' is infinite in row 0"),
        (blobs().assign(x1=np.nan), {"columns": ["x0", "x1"]}, "gaps: 'x1'"),
    ],
)
def test_refusals(classifier, table, options, match):
    with pytest.raises(gp.GlyphError, match=match):
        classifier("y", **options).classify(table)


def test_a_class_of_one_row_is_never_predicted_for_it():
    table = blobs().assign(y=lambda t: t.y.mask(t.index == 0, "z"))
    assert gp.LDA("y").classify(table).posterior.at[0, "z"] == 0


def test_training_on_another_table():
    result = gp.LDA("y", train=blobs()).classify(blobs(9, seed=1).drop(columns="y"))
    assert result.predicted.equals(gp.LDA("y").classify(blobs()).predict(blobs(9, seed=1)))
    assert result.error is None


def test_rows_that_the_training_table_holds_are_not_called_held_out(iris):
    train = iris.sample(100, random_state=0)
    result = gp.LDA("Species", train=train).classify(iris)
    masked = gp.LDA("Species", train=iris.index.isin(train.index)).classify(iris)
    assert result.confusion.to_numpy().sum() == 50
    assert result.confusion.equals(masked.confusion)


def test_new_points_in_any_form():
    table = blobs()
    result = gp.LDA("y", validate=None).classify(table)
    row = table.iloc[0, :3]
    for new in (row, row.to_dict(), row.tolist(), [row.tolist()], table.iloc[:1, ::-1]):
        assert_allclose(result.predict_proba(new), result.posterior[:1])
