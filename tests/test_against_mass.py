"""LDA and QDA against R's MASS. mass/make.R wrote the expected values."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from looking import MEASUREMENTS
from numpy.testing import assert_allclose

import glyphplot as gp

PRIORS = {"shares": None, "equal": [1 / 3] * 3, "unequal": [0.6, 0.3, 0.1]}


@pytest.fixture(params=["iris", "penguins"])
def case(request, iris, penguins):
    measured = penguins[[*MEASUREMENTS, "species"]].dropna()
    table = iris.rename(columns={"Species": "species"}) if request.param == "iris" else measured
    return table, pd.read_csv(Path(__file__).parent / "mass" / f"{request.param}-results.csv.gz")


def priors_for(table, name):
    return PRIORS[name] and dict(zip(sorted(set(table.species)), PRIORS[name], strict=True))


@pytest.mark.parametrize("priors", PRIORS)
@pytest.mark.parametrize(("validate", "kind"), [(None, "fit"), ("loo", "loo")])
@pytest.mark.parametrize("model", ["LDA", "QDA"])
def test_posteriors(case, model, validate, kind, priors):
    table, expected = case
    classifier = getattr(gp, model)("species", priors=priors_for(table, priors), validate=validate)
    wanted = expected.filter(like=f"{model.lower()}_{priors}_{kind}")
    assert_allclose(classifier.classify(table).posterior, wanted, atol=1e-8, rtol=0)


@pytest.mark.parametrize("priors", PRIORS)
def test_scores_up_to_their_sign_convention(case, priors):
    table, expected = case
    scores = gp.LDA("species", priors=priors_for(table, priors)).classify(table).scores
    wanted = expected.filter(like=f"lda_{priors}_scores").to_numpy()
    first_class = wanted[table.species == table.species.min()].mean(axis=0)
    assert_allclose(scores, wanted * -np.sign(first_class), atol=1e-8, rtol=0)


def test_the_penguins_known_answer(penguins):
    result = penguins.glyph.faces(MEASUREMENTS, color=gp.LDA("species")).classification
    wrong = result.predicted.notna() & (result.predicted != result.truth)
    assert penguins.index[wrong].tolist() == [73, 129, 296, 306, 330]
    assert penguins.index[result.predicted.isna()].tolist() == [3, 271]
    assert result.error == 5 / 342
    assert result.confusion.to_numpy().tolist() == [[149, 2, 0], [3, 65, 0], [0, 0, 123]]
    assert result.shares.round(3).tolist() == [0.866, 0.134]


def test_means_and_coefficients(iris):
    wanted = pd.read_csv(Path(__file__).parent / "mass" / "iris-fit.csv", index_col=0)
    for model in (gp.QDA, gp.LDA):
        result = model("Species").classify(iris)
        pd.testing.assert_frame_equal(
            result.means, wanted[:3], atol=1e-8, rtol=0, check_names=False
        )
    scaling = wanted[3:].T
    assert_allclose(
        result.coef, scaling * np.sign(scaling * result.coef).iloc[0], atol=1e-8, rtol=0
    )
