"""Long work: its fast paths give the plain answers, its limits refuse, and its progress shows."""

import io
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import THREE
from numpy.testing import assert_allclose
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import glyphplot as gp
from glyphplot import progress


def labelled(rows, columns, classes=3, seed=0):
    kind = np.arange(rows) % classes
    values = np.random.default_rng(seed).normal(size=(rows, columns)) + kind[:, None] / 3
    return pd.DataFrame(values).assign(kind=pd.Categorical(kind))


@pytest.mark.parametrize("seed", range(4))
def test_many_columns_have_scikit_learns_neighbours(seed):
    table = labelled(700, 20, seed=seed)
    x = table.drop(columns="kind")
    # Tight clumps far apart, whose distances single precision cannot tell apart.
    x += 10.0 ** (2 * seed) * np.random.default_rng(9).normal(size=(5, 20))[np.arange(700) % 5]
    result = gp.KNN("kind", standardize=False).classify(x.assign(kind=table.kind))
    theirs = KNeighborsClassifier(5, algorithm="kd_tree").fit(x, table.kind)
    votes = np.eye(3)[table.kind.to_numpy()[theirs.kneighbors()[1]]]
    assert_allclose(result.posterior, votes.mean(axis=1))


def with_ties(table):
    """With a column in other units, and a total."""
    return table.assign(copy=2.54 * table[0] + 1, total=table[1] + table[2] + table[3])


@pytest.mark.parametrize("extended", [pd.DataFrame, with_ties])
@pytest.mark.parametrize("model", [gp.LDA, gp.QDA])
def test_rows_with_gaps_get_the_marginal_posterior(model, extended):
    train = extended(labelled(300, 12))
    test = extended(labelled(80, 12, seed=1)).drop(columns="kind")
    test = test.mask(np.random.default_rng(2).random(test.shape) < 0.3)
    groups = [rows.drop(columns="kind") for _, rows in train.groupby("kind", observed=True)]
    covariances = [rows.cov() for rows in groups]
    if model is gp.LDA:
        covariances = [sum(covariances) / 3] * 3
    found = model("kind", train=train).classify(test).posterior
    for name, row in test.iterrows():
        has = row.dropna().index
        logs = [
            multivariate_normal.logpdf(
                row[has], rows[has].mean(), covariance.loc[has, has], allow_singular=True
            )
            for rows, covariance in zip(groups, covariances, strict=True)
        ]
        assert_allclose(found.loc[name], softmax(logs), atol=1e-9)


def test_a_row_that_breaks_a_tie_is_classified_alike_alone_and_among_its_like():
    """A pattern of gaps that many rows share gets a covariance of its own."""
    train = with_ties(labelled(300, 12))
    row = train.drop(columns="kind").head(1).assign(copy=9.0, total=-4.0)
    row[[1, 2, 7]] = np.nan
    classify = gp.QDA("kind", train=train).classify
    many = classify(pd.concat([row] * 5000, ignore_index=True))
    assert_allclose(classify(row).posterior, many.posterior.head(1), atol=1e-9)


@pytest.mark.parametrize(
    ("classifier", "shape", "way_out"),
    [
        (gp.KNN("kind"), (260_000, 10), r"train=df.sample\(250000\)"),
        (gp.QDA("kind", shrinkage=0.1), (4_000, 300, 10), "validate=10"),
        (gp.LDA("kind"), (600_000, 1, 100), r"df.sample\(500000\)"),
        (
            gp.Classifier(DecisionTreeClassifier(), "kind", validate="loo"),
            (2_001, 2),
            "validate=10",
        ),
    ],
)
def test_work_that_would_take_minutes_is_refused_with_a_way_out(classifier, shape, way_out):
    with pytest.raises(gp.GlyphError, match=way_out):
        classifier.classify(labelled(*shape))


def test_too_many_pixels_are_refused(cars, tmp_path):
    with pytest.raises(gp.GlyphError, match="dpi=79 or less"):
        cars.glyph.stars(THREE, figsize=(200, 200)).save(tmp_path / "poster.png")
    assert not list(tmp_path.iterdir())


def test_glyphs_too_small_to_read_are_an_image_in_a_vector_file():
    plot = labelled(21_000, 3).glyph.stars(x=0, y=1, by=False, size=2, key=False, figsize=(3, 3))
    plot.save(small := io.StringIO(), format="svg")
    assert "<image" in small.getvalue()
    assert "<text" in small.getvalue()
    plot.artist.set_rasterized(False)
    plot.save(paths := io.StringIO(), format="svg")
    assert "<image" not in paths.getvalue()


def test_with_closes_the_figure_which_can_still_be_saved(cars):
    with cars.glyph.stars(THREE) as plot:
        assert plt.get_fignums() == [plot.figure.number]
    assert not plt.get_fignums()
    plot.save(file := io.BytesIO())
    assert file.getvalue().startswith(b"\x89PNG")


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.mark.parametrize(
    ("stream", "shown"), [(Terminal, True), (Notebook, True), (io.StringIO, False)]
)
def test_progress_shows_on_a_terminal_or_in_a_notebook_only(monkeypatch, cars, stream, shown):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setattr(progress, "_SECONDS_UNSEEN", 0)
    plot = cars.glyph.stars(THREE, per_page=16, layout="similar", color=gp.LDA("am", validate=3))
    plot.save(io.BytesIO(), format="pdf")
    for work in ("Refitting", "Arranging", "Drawing pages"):
        assert (work in sys.stderr.getvalue()) == shown
