"""What a classifier's plot shows."""

import numpy as np
import pytest
from looking import (
    MEASUREMENTS,
    assert_tidy,
    glyph_centers,
    glyph_radius,
    legend_of,
    limits,
    pixels,
    shows_values,
    text_named,
    words,
)
from matplotlib.colors import to_hex
from matplotlib.path import Path
from numpy.testing import assert_allclose

import glyphplot as gp
from glyphplot.classify.regions import PlaneClassifier
from glyphplot.guides.regions import Regions

PETALS = {"x": "Petal.Length", "y": "Petal.Width"}


@shows_values
def test_colour_is_the_predicted_class_and_the_legend_explains_each_mark(draw, penguins):
    plot = draw(penguins, MEASUREMENTS[:3], color=gp.LDA("species", MEASUREMENTS))
    legend = legend_of(plot)
    assert plot.ax.get_legend().get_title().get_text() == "LDA, leave-one-out: 5 of 342 wrong"
    assert list(legend)[3:6] == [
        "not classified",
        "wrong: actually Adelie",
        "wrong: actually Chinstrap",
    ]
    assert list(legend)[6].startswith("doubtful")
    names = plot.classification.predicted.fillna("not classified")
    assert plot.colors.tolist() == [to_hex(legend[name].get_facecolor()) for name in names]
    assert plot.colors[0] == draw(penguins, MEASUREMENTS[:3], color="species").colors[0]
    assert_tidy(plot)


@shows_values
def test_truth_and_doubt_show_in_greyscale(draw, iris):
    def picture(truth="setosa", priors=None):
        row = iris.iloc[[0]].assign(Species=truth)
        classifier = gp.LDA("Species", ["Sepal.Length"], train=iris, priors=priors)
        plot = draw(
            row,
            list(iris)[:3],
            **limits(draw, 0, 6),
            color=classifier,
            key=False,
            legend=False,
            figsize=(2, 2),
        )
        assert plot.classification.predicted.item() == "setosa"
        return pixels(plot).mean(axis=2)

    sure = {"setosa": 0.9, "versicolor": 0.05, "virginica": 0.05}
    pictures = [picture(truth, sure) for truth in sure] + [picture()]
    for i, one in enumerate(pictures):
        for other in pictures[:i]:
            assert (np.abs(one - other) > 60).sum() > 12


def test_least_squares_shows_no_doubt(iris):
    assert not any(
        "doubtful" in text for text in words(iris.glyph.stars(color=gp.LeastSquares("Species")))
    )


def test_mistakes_on_training_rows_are_counted_apart(iris):
    plot = iris.glyph.stars(color=gp.LDA("Species", train=iris.index % 2 == 0))
    wrong = plot.classification.predicted != iris.Species
    assert plot.ax.get_legend().get_title().get_text().splitlines() == [
        f"LDA, held out: {wrong[1::2].sum()} of 75 wrong",
        f"Training: {wrong[::2].sum()} of 75 rows wrong",
    ]


def test_the_discriminant_layout(draw_apart, penguins):
    with pytest.warns(gp.GlyphWarning, match="2 rows not placed"):
        plot = draw_apart(
            penguins, MEASUREMENTS[:3], color=gp.LDA("species", MEASUREMENTS), layout="discriminant"
        )
    assert_allclose(plot.positions, plot.classification.scores.dropna())
    assert "86.6%" in plot.ax.get_xlabel()
    assert "13.4%" in plot.ax.get_ylabel()
    assert_tidy(plot)


def test_with_two_classes_the_second_axis_is_the_main_remaining_direction(iris):
    table = iris[50:]
    plot = table.glyph.stars(color=gp.LDA("Species"), layout="discriminant")
    standard = ((x := table.iloc[:, :4]) - x.mean()) / x.std()
    first = plot.positions[["x"]].to_numpy()
    rest = standard - first @ np.linalg.lstsq(first, standard)[0]
    main = np.linalg.svd(rest, full_matrices=False)[0][:, 0]
    assert abs(np.corrcoef(main, plot.positions.y)[0, 1]) == pytest.approx(1)
    assert "remaining direction" in plot.ax.get_ylabel()


def test_with_four_classes_the_figure_says_what_the_regions_are(states):
    plot = states.glyph.stars(list(states)[4:], color=gp.LDA("region"), layout="discriminant")
    assert any("these two axes only" in text for text in words(plot))


def region_of_each_glyph(plot):
    [regions] = plot.ax.findobj(Regions)
    places = plot.positions.to_numpy()
    found = np.full(len(places), -1)
    for code, _, vertices, codes, _ in regions.regions:
        outlines = np.split(vertices, np.flatnonzero(codes == Path.MOVETO)[1:])
        loops = [Path(outline).contains_points(places) for outline in outlines]
        found[np.sum(loops, axis=0) % 2 == 1] = code
    return plot.classification.confusion.index[found].tolist()


@pytest.mark.parametrize("classifier", [gp.LDA, gp.QDA, gp.LeastSquares, gp.KNN])
def test_regions_hold_the_rows_that_are_predicted_so(classifier, iris):
    table = iris.assign(
        **{
            name: iris[name] + np.random.default_rng(0).normal(0, 0.05, 150)
            for name in PETALS.values()
        }
    )
    color = classifier("Species", ["Petal.Width", "Petal.Length"], validate=None)
    plot = table.glyph.stars(color=color, **PETALS)
    assert (plot.classification.predicted != region_of_each_glyph(plot)).sum() <= (
        classifier is gp.KNN
    )


def test_regions_in_the_discriminant_plane(iris):
    color = gp.LDA(
        "Species", validate=None, priors={"setosa": 0.1, "versicolor": 0.85, "virginica": 0.05}
    )
    plot = iris.glyph.stars(color=color, layout="discriminant")
    assert region_of_each_glyph(plot) == plot.classification.predicted.tolist()


def test_no_regions_when_the_model_sees_other_columns(iris):
    assert not iris.glyph.stars(color=gp.LDA("Species"), **PETALS).ax.findobj(Regions)


@pytest.mark.parametrize("place", [{}, {"x": "disp", "y": "hp", "dodge": True}], ids=["grid", "xy"])
@shows_values
def test_a_label_is_clear_of_its_mistakes_frame(draw_apart, place, cars):
    few = cars.iloc[::4].assign(guess=lambda d: 1 - d.am)
    wrong = gp.Predictions("am", "guess")
    plot = draw_apart(few, ["mpg", "qsec", "drat"], color=wrong, label=True, key=False, **place)
    plot.figure.set_dpi(200)
    tops = [text_named(plot, name).get_window_extent().y1 for name in few.index]
    # A frame reaches 1.03 radii down, and a line's 0.76.
    reach = glyph_radius(plot) * (0.76 if draw_apart is gp.lines else 1.03)
    assert (tops < glyph_centers(plot).imag - reach - 1).all()


def test_regions_are_worked_out_for_each_view_and_never_while_drawing(iris, monkeypatch):
    plot = iris.glyph.points(color=gp.LDA("Species", validate=None), **PETALS)
    [regions] = plot.ax.findobj(Regions)
    plot.ax.set(xlim=(4.5, 5.2), ylim=(1.4, 1.9))
    corners = np.concatenate([region.vertices for region in regions.regions])
    assert_allclose([corners.min(axis=0), corners.max(axis=0)], [[4.5, 1.4], [5.2, 1.9]], atol=0.02)
    assert [region.code for region in regions.regions] == [1, 2]
    monkeypatch.setattr(PlaneClassifier, "__call__", None)
    assert pixels(plot).min() < 100
