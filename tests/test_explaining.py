"""Results that the user already has, and the figures that explain a classifier."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import (
    MEASUREMENTS,
    THREE,
    assert_tidy,
    center_of,
    drawn_texts,
    glyph_centers,
    glyph_radius,
    legend_of,
    pixels,
    points_of,
    text_named,
    tooltip_at,
    words,
)
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from numpy.testing import assert_allclose
from scipy.stats import chi2
from sklearn.impute import SimpleImputer
from sklearn.metrics import accuracy_score, confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import glyphplot as gp
from glyphplot.guides.arrows import Arrows

BILL = MEASUREMENTS[:2]
PALETTE = {"Adelie": "red", "Chinstrap": "lime", "Gentoo": "blue"}


@pytest.fixture
def held_out(penguins):
    """A fitted pipeline, and a test set that has gaps."""
    model = make_pipeline(SimpleImputer(), DecisionTreeClassifier(max_depth=2, random_state=0))
    return model.fit(penguins[BILL][::2], penguins.species[::2]), penguins[1::2]


def test_a_fitted_pipeline_and_its_predictions_have_scikit_learns_error(held_out):
    model, test = held_out
    assert test[BILL].isna().any(axis=None)
    predicted = pd.Series(model.predict(test[BILL]), test.index)
    proba = pd.DataFrame(model.predict_proba(test[BILL]), test.index, model.classes_)
    for classifier in (
        gp.Classifier(model, "species", fitted=True),
        gp.Predictions("species", predicted, proba.iloc[::-1, ::-1]),
    ):
        plot = test.glyph.stars(MEASUREMENTS, color=classifier)
        result = plot.classification
        assert result.error == pytest.approx(1 - accuracy_score(test.species, predicted))
        assert_allclose(result.posterior, proba)
        text = " ".join(words(plot)).lower()
        assert f"{(predicted != test.species).sum()} of 172 wrong" in text
        assert not any(word in text for word in ("training", "leave-one-out", "fold"))


def test_predictions_that_make_no_sense_are_named(penguins):
    birds = penguins.assign(guess=penguins.species.str.lower())
    with pytest.raises(gp.GlyphError, match=r"(?s)adelie.*Adelie|Adelie.*adelie"):
        gp.Predictions("species", "guess").classify(birds)
    proba = pd.DataFrame(0.5, birds.index, list(PALETTE))
    with pytest.raises(gp.GlyphError, match=r"row 0 they sum to 1\.5"):
        gp.Predictions("species", "species", proba).classify(birds)


def test_a_classification_is_not_fitted_again(penguins):
    result = gp.LDA("species", MEASUREMENTS).classify(penguins)
    some = penguins.loc[[73, 0, 200]].glyph.faces(MEASUREMENTS, color=result).classification
    pd.testing.assert_frame_equal(some.posterior, result.posterior.loc[[73, 0, 200]])
    assert some.error == 1 / 3


@pytest.mark.parametrize("doubt", [0.6, 0.99, None])
def test_doubt_sets_which_rows_are_marked(penguins, doubt):
    plot = penguins.glyph.stars(MEASUREMENTS, color=gp.LDA("species", doubt=doubt))
    wanted = plot.classification.posterior.max(axis=1) < (doubt or 0)
    assert plot.artist.data.is_doubtful.tolist() == wanted.tolist()


def test_the_parts_add_up_to_the_log_odds(penguins):
    penguins.loc[::7, "bill_depth_mm"] = np.nan
    result = gp.LDA("species", [*MEASUREMENTS, "sex"], validate=None).classify(penguins)
    for row in [0, 1, 7, 73, 129, 200, 306]:
        posterior, truth = result.posterior.loc[row].sort_values(), penguins.species[row]
        rival = posterior.iloc[-2] if posterior.index[-1] == truth else posterior[truth]
        parts = result.explain(row)
        assert parts.index.tolist() == [*MEASUREMENTS, "sex", "priors"]
        assert parts.sum() == pytest.approx(np.log(posterior.iloc[-1] / rival), abs=1e-6)


def test_coefficients_give_the_scores_and_loadings_are_correlations(iris):
    result, x = gp.LDA("Species").classify(iris), iris.iloc[:, :4]
    assert_allclose((x - x.mean()) @ result.coef, result.scores, atol=1e-9)
    assert_allclose(result.loadings.LD2, x.corrwith(result.scores.LD2))


def test_a_tooltip_shows_the_largest_parts(penguins):
    plot = penguins.glyph.stars(MEASUREMENTS, color=gp.LDA("species"), rows=[73, 0, 1, 2, 4])
    parts = plot.classification.explain(73)
    largest = parts.abs().idxmax()
    line = tooltip_at(plot, glyph_centers(plot)[-1])[-1]
    assert line.startswith(f"log odds: against Adelie, {largest} {parts[largest]:+.1f}, ")


def test_a_confusion_matrix_has_true_classes_down_and_predicted_across(held_out):
    model, test = held_out
    plot = test.glyph.stars(BILL, by=["species", gp.Classifier(model, "species", fitted=True)])
    predicted = model.predict(test[BILL])
    counts, centers = confusion_matrix(test.species, predicted), glyph_centers(plot)
    across, down = np.unique(centers.real), np.unique(centers.imag)[::-1]
    found = [[np.sum(centers == x + 1j * y) for x in across] for y in down]
    assert found == counts.tolist()
    assert f"{counts[0, 0]} rows" in words(plot)
    assert center_of(text_named(plot, "Predicted species")).imag > down[0]


def test_a_dot_has_its_true_colour_and_a_ring_for_a_wrong_prediction(penguins):
    plot = penguins.glyph.points(
        x=BILL[0], y=BILL[1], color=gp.LDA("species"), palette=PALETTE, rows=[0, 73, 200], size=16
    )
    assert plot.classification.predicted[73] == "Chinstrap"
    center, radius = glyph_centers(plot)[1], glyph_radius(plot)
    assert np.abs(points_of(plot, "red") - center).min() < 1
    assert 1.1 < np.abs(points_of(plot, "lime") - center).min() / radius < 1.6
    assert "wrong: predicted as Chinstrap" in legend_of(plot)


def test_held_out_dots_are_hollow(penguins):
    classifier = gp.LDA("species", train=penguins.index % 2 == 0)
    plot = penguins.glyph.points(
        x=BILL[0], y=BILL[1], color=classifier, palette=PALETTE, rows=[0, 1, 200], size=16
    )
    trained, tested = (np.abs(points_of(plot, "red") - c).min() for c in glyph_centers(plot)[:2])
    assert trained < 1 < 3 < tested
    assert "held out" in legend_of(plot)


def test_posterior_contours_lie_where_arithmetic_puts_them():
    square = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    table = pd.DataFrame(
        np.vstack([square - [1, 0], square + np.array([1, 0])]), columns=["x", "y"]
    )
    table["kind"] = list("aaaabbbb")
    options = {"x": "x", "y": "y", "color": gp.LDA("kind", validate=None), "label": False}
    plot = gp.points(table, regions="posterior", **options)
    found = [text for text in drawn_texts(plot) if text.get_text() == "75%"]
    # The pooled variance is 8/6, so the log odds are 1.5 x.
    xs = [plot.ax.transData.inverted().transform((center_of(t).real, 0))[0] for t in found]
    assert_allclose(sorted(xs), np.log(3) / 1.5 * np.array([-1, 1]), atol=0.03)
    plain = gp.points(table, regions=False, **options)
    pixels(plain)
    x, y = plain.ax.transData.transform((1, 0.3)).astype(int)
    assert (pixels(plain)[-y, x] == 255).all()


def test_arrows_point_along_the_correlations_and_their_names_are_apart(cars):
    plot = cars.glyph.points(list(cars), layout="pca", arrows=True, label=False)
    assert_tidy(plot)
    back = plot.ax.transData.inverted()
    found = []
    for arrow in plot.ax.findobj(FancyArrowPatch):
        start, *_, tip, _, _ = back.transform(
            arrow.get_transform().transform(arrow.get_path().vertices)
        )
        found.append((tip - start) @ [1, 1j])
    wanted = cars.corrwith(plot.positions.x) + 1j * cars.corrwith(plot.positions.y)
    wanted = wanted.to_numpy()[np.argsort(-wanted.abs().to_numpy())]
    assert np.abs(np.angle(found / wanted, deg=True)).max() < 3


def test_arrows_names_step_out_of_a_cloud_and_a_line_leads_to_them(penguins):
    plot = penguins.dropna().glyph.points(
        MEASUREMENTS, color=gp.LDA("species"), layout="discriminant", arrows=True
    )
    dots = glyph_centers(plot)
    boxes = [text_named(plot, name).get_window_extent() for name in MEASUREMENTS]
    assert sum(box.count_contains(np.c_[dots.real, dots.imag]) for box in boxes) <= 1
    # The arrow for the flippers ends among the Gentoos.
    [arrows] = plot.ax.findobj(Arrows)
    ends = [line.get_transform().transform(line.get_xydata())[1] for line in arrows.findobj(Line2D)]
    assert any(boxes[2].padded(4).contains(*end) for end in ends)


def test_arrows_names_keep_off_the_rows_labels(cars):
    plot = cars.glyph.points(list(cars), layout="pca", arrows=True, figsize=(3.5, 3.5))
    assert "Lotus Europa" in words(plot)
    assert_tidy(plot)


def test_ellipses_are_at_the_95_percent_distance(penguins):
    penguins = penguins.dropna()
    plot = penguins.glyph.points(x=BILL[0], y=BILL[1], color="species", ellipses=True)
    outlines = [line.get_xydata() for line in plot.ax.lines if len(line.get_xydata()) > 1]
    for outline, (_, birds) in zip(outlines, penguins.groupby("species")[BILL], strict=True):
        away = outline - birds.mean().to_numpy()
        assert_allclose((away @ np.linalg.inv(birds.cov()) * away).sum(axis=1), chi2.ppf(0.95, 2))


def test_a_shared_key_gives_no_one_error_for_two_classifiers(penguins):
    penguins = penguins.dropna(subset=BILL)
    axes = plt.figure(figsize=(12, 4)).subplots(1, 3)
    options = {"x": BILL[0], "y": BILL[1], "legend": False}
    first = gp.points(penguins, color=gp.LDA("species"), ax=axes[0], **options)
    second = gp.points(penguins, first.spec, color=gp.KNN("species"), ax=axes[1], **options)
    assert second.classification.summary == gp.KNN("species", BILL).classify(penguins).summary
    first.draw_key(axes[2])
    assert "Gentoo" in words(first)
    assert not any("of 342" in text for text in words(first))


def test_arrows_outlive_their_glyphs(cars):
    plot = cars.glyph.points(THREE, layout="pca", arrows=True, key=False)
    plot.artist.remove()
    assert set(THREE) <= set(words(plot))
