"""Every guide agrees, in place and direction, with the glyphs that it explains."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import (
    MEASUREMENTS,
    THREE,
    center_of,
    drawn_texts,
    glyph_centers,
    glyph_radius,
    legend_of,
    pixels,
    points_of,
    text_named,
    tooltip_at,
    with_column,
    words,
)
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose

import glyphplot as gp

ACCENT = "#d1184f"
SPECIES = ["setosa", "versicolor", "virginica"]
FIVE = pd.DataFrame(np.eye(5) * [10, 20, 30, 40, 50], columns=list("abcde"))


def example_above(plot, text, half_width=27):
    """The pointed-out pixels of the key's example over a text, from that text's centre."""
    points = points_of(plot, ACCENT) - center_of(text_named(plot, text))
    return points[(np.abs(points.real) < half_width) & (points.imag > 0) & (points.imag < 70)]


def turn(one, other):
    """The angle between two directions, in degrees."""
    return abs(np.angle(one / other, deg=True))


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize(
    ("function", "feature"), [(gp.faces, "face_height"), (gp.thermometers, "height")]
)
def test_the_taller_example_has_the_value_of_the_taller_glyph(function, feature, reverse):
    table = pd.DataFrame({"v": [13, 20, 47]})
    plot = function(table, {feature: gp.Scale("v", reverse=reverse)}, label=False)
    half = 27 if function is gp.faces else 13
    heights = {text: np.ptp(example_above(plot, text, half).imag) for text in ("13", "47")}
    assert max(heights, key=heights.get) == ("13" if reverse else "47")
    assert abs(heights["13"] - heights["47"]) > 5
    assert plot.values[feature].idxmax() == (0 if reverse else 2)


def test_each_level_has_its_own_example_in_order():
    sizes = pd.Categorical(["S", "XL", "M"], ["S", "M", "XL"], ordered=True)
    plot = gp.faces(pd.DataFrame({"size": sizes}), {"face_width": "size"}, label=False)
    widths = [np.ptp(example_above(plot, level).real) for level in sizes.categories]
    assert (np.diff(widths) > 3).all()


def test_each_name_in_a_face_key_stands_over_its_own_feature():
    table = pd.DataFrame({"p": [11, 12], "q": [21, 22], "r": [31, 32]})
    features = {"hair_height": "p", "smile": "q", "eye_height": "r"}
    plot = gp.faces(table, features, scale="minmax", label=False)
    hair, mouth, eyes = (example_above(plot, text).imag.mean() for text in ("11", "21", "31"))
    assert hair > eyes > mouth
    lows = {text: center_of(text_named(plot, text)) for text in ("11", "21", "31")}
    for name, low in zip("pqr", lows, strict=True):
        just_below = center_of(text_named(plot, name)) - 80j
        assert min(lows, key=lambda text: abs(lows[text] - just_below)) == low


@pytest.mark.parametrize("style", [{}, {"start_angle": 70, "clockwise": True}])
@pytest.mark.parametrize("function", [gp.stars, gp.segments])
def test_a_spokes_name_and_range_lie_where_its_ray_points(function, style):
    plot = function(FIVE, label=False, ring=False, scale="minmax", **style)
    ink = points_of(plot)
    names = {name: center_of(text_named(plot, name)) for name in FIVE}
    ranges = {name: center_of(text_named(plot, f"0 to {FIVE[name].max():g}")) for name in FIVE}
    hub = np.mean(list(names.values()))
    for name, center in zip(FIVE, glyph_centers(plot), strict=True):
        reach = np.abs(ink - center) / glyph_radius(plot)
        ray = (ink[(reach > 0.6) & (reach < 1)] - center).mean()
        assert turn(ray, names[name] - hub) < 15
        assert min(ranges, key=lambda other: abs(ranges[other] - names[name])) == name


def test_a_wedge_has_the_same_colour_in_the_key():
    plot = gp.segments(FIVE, label=False, scale="minmax")
    image = pixels(plot)[::-1]
    names = np.array([center_of(text_named(plot, name)) for name in FIVE])
    directions = np.exp(2j * np.pi * np.arange(5) / 5)
    in_key = names.mean() + 35 * directions
    in_glyph = glyph_centers(plot) + 0.7 * glyph_radius(plot) * directions
    key, glyph = (image[at.imag.astype(int), at.real.astype(int)] for at in (in_key, in_glyph))
    assert (key == glyph).all()
    assert len(np.unique(key, axis=0)) == 5


LONG_AGO = pd.Timedelta(days=1000)
TICKED = {
    "numbers": ([0, 5, 10], "5"),
    "negative": ([-30, -20, 10], "-20"),
    "durations": (LONG_AGO + pd.to_timedelta([0, 10, 30], unit="D"), "1010 d"),
    "dates": (pd.to_datetime(["2001-06-01", "2003-01-01", "2003-11-01"]), "2003"),
}


@pytest.mark.parametrize("inner", [0.15, 0.5])
@pytest.mark.parametrize("case", TICKED)
def test_a_spiders_line_crosses_its_spoke_at_the_tick_of_its_value(case, inner):
    column, tick = TICKED[case]
    table = pd.DataFrame({"a": column, "b": [0.1, 0.1, 0.4], "c": [0.1, 0.1, 0.4]})
    plot = gp.spider(table, list("abc"), rows=[1], color="red", fill=False, inner=inner)
    corner = points_of(plot, "red").real.max()
    assert center_of(text_named(plot, tick)).real == pytest.approx(corner, abs=4)


def test_a_spiders_names_lie_at_the_ends_of_their_spokes():
    for name in FIVE:
        plot = gp.spider(FIVE, rows=[FIVE[name].idxmax()], color="red", start_angle=20)
        line = points_of(plot, "red") - glyph_centers(plot)[0]
        label = center_of(text_named(plot, name)) - glyph_centers(plot)[0]
        assert turn(line[np.abs(line).argmax()], label) < 5


@pytest.mark.parametrize("case", ["numbers", "negative", "durations", "dates"])
def test_the_colorbar_has_a_rows_colour_over_its_value(case):
    column, tick = TICKED[case]
    # A few whole numbers alone would be classes.
    column = [*column, 0.5] if isinstance(column, list) else column
    table = with_column(range(len(column)), z=column)
    plot = gp.stars(table, ["a"], color="z", label=False, key=False)
    image, bar = pixels(plot)[::-1], plot.artist.colorbar.ax.bbox
    over_tick = image[int(bar.intervaly.mean()), int(center_of(text_named(plot, tick)).real)]
    assert_allclose(over_tick / 255, to_rgb(plot.colors[1]), atol=0.03)


def test_a_swatch_is_beside_the_name_of_its_class(draw):
    plot = draw(with_column([1, 2, 3], kind=["v", "w", "u"]), color="kind", label=False)
    image = pixels(plot)[::-1]
    for row, name in enumerate("vwu"):
        box = text_named(plot, name).get_window_extent()
        swatch = image[int(box.intervaly.mean()), int(box.x0) - 14]
        assert_allclose(swatch / 255, to_rgb(plot.colors[row]), atol=0.01)


def test_durations_are_placed_at_their_real_length():
    table = with_column([1, 2, 3], wait=TICKED["durations"][0])
    plot = gp.stars(table, ["a"], x="wait", y="b")
    assert plot.positions.x.tolist() == [1000, 1010, 1030]
    assert plot.ax.get_xlabel() == "wait (d)"


def test_a_levels_tick_is_under_its_glyphs():
    plot = gp.stars(
        with_column([1, 2, 3], kind=["fig", "pear", "date"]), ["a"], x="kind", y="b", label=False
    )
    ticks = [center_of(text_named(plot, name)).real for name in ("fig", "pear", "date")]
    assert_allclose(ticks, glyph_centers(plot).real, atol=1)


def test_a_heading_is_over_its_own_rows(draw, cars):
    plot = draw(cars, THREE, group="cyl", label=False, ncols=3)
    headings = {n: text_named(plot, f"cyl = {n} ({(cars.cyl == n).sum()})") for n in (4, 6, 8)}
    places = {n: center_of(text) for n, text in headings.items()}
    for cyl, center in zip(cars.cyl, glyph_centers(plot), strict=True):
        above = [n for n in places if places[n].imag > center.imag]
        lowest = min(above, key=lambda n: (round(places[n].imag), abs(places[n] - center)))
        assert lowest == cyl


@pytest.mark.parametrize(("beyond", "limit", "tip"), [(20, 10, 1), (-5, 0, -1)])
@pytest.mark.parametrize("place", range(3))
def test_an_arrow_is_on_its_spoke_and_points_the_way_of_the_value(place, beyond, limit, tip):
    def plot(value):
        row = np.where(np.arange(3) == place, value, 5.0)
        return gp.stars([row], scale=(0, 10), key=False, label=False, figsize=(3, 3))

    marked = plot(beyond)
    arrow = np.setdiff1d(points_of(marked, "#12141f"), points_of(plot(limit), "#12141f"))
    assert turn(arrow.mean() - glyph_centers(marked)[0], np.exp(2j * np.pi * place / 3)) < 12
    middle = (arrow.imag.min() + arrow.imag.max()) / 2
    assert np.sign(middle - arrow.imag.mean()) == tip


def one_classified_row(iris, truth, priors):
    """A row whose posterior is the priors, since its predictor is noise."""
    train = iris.assign(noise=np.resize([0.0, 1], 150))
    row = train.iloc[[0]].assign(Species=truth, noise=0.5).set_axis([999])
    color = gp.LDA(
        "Species", ["noise"], train=train, priors=dict(zip(SPECIES, priors, strict=True))
    )
    plot = gp.thermometers(row, ["Sepal.Length"], color=color, key=False, label=False)
    plot.figure.set_dpi(400)
    return plot


@pytest.mark.parametrize("posterior", [0.4, 0.75])
def test_the_pie_is_filled_clockwise_to_the_posterior(iris, posterior):
    rest = (1 - posterior) / 2
    plot = one_classified_row(iris, "setosa", [posterior, rest, rest])
    center, radius = glyph_centers(plot)[0], glyph_radius(plot)
    rim = points_of(plot, "#12141f") - center
    rim = rim[(np.abs(rim) < 1.6 * radius) & (rim.imag > 0)]
    middle = complex(rim.real.min() + rim.real.max(), rim.imag.min() + rim.imag.max()) / 2
    clockwise = 1j * np.exp(-2j * np.pi * (np.arange(100) + 0.5) / 100)
    around = center + middle + 0.3 * np.ptp(rim.real) * clockwise
    dark = pixels(plot)[::-1][around.imag.astype(int), around.real.astype(int)].max(axis=1) < 190
    assert (dark != (np.arange(100) < 100 * posterior)).sum() <= 4


def test_a_badge_has_the_colour_of_the_true_class(iris):
    plot = one_classified_row(iris, "virginica", [0.98, 0.01, 0.01])
    colors = {name: legend_of(plot)[name].get_facecolor() for name in SPECIES}
    center, radius = glyph_centers(plot)[0], glyph_radius(plot)
    on_glyph = {name: points_of(plot, color) - center for name, color in colors.items()}
    on_glyph = {name: each[np.abs(each) < 1.5 * radius] for name, each in on_glyph.items()}
    assert not len(on_glyph["versicolor"])
    assert 30 < np.angle(on_glyph["virginica"].mean(), deg=True) < 70
    assert "wrong: actually virginica" in legend_of(plot)


def test_under_a_loss_matrix_the_confidence_is_that_of_the_predicted_class(iris):
    loss = pd.DataFrame([[0, 1, 1], [1, 0, 1], [1, 50, 0]], SPECIES, SPECIES)
    plot = iris.glyph.stars(color=gp.LDA("Species", loss=loss))
    posterior, predicted = plot.classification.posterior, plot.classification.predicted
    row = (posterior.idxmax(axis=1) != predicted).idxmax()
    assert posterior.at[row, predicted[row]] < 0.5
    lines = tooltip_at(plot, glyph_centers(plot)[row])
    assert f"predicted: virginica ({posterior.at[row, 'virginica']:.1%})" in lines


def test_a_thermometers_reference_tick_is_level_with_that_rows_fill():
    table = pd.DataFrame({"v": [0, 2, 10]})
    plot = gp.thermometers(table, reference=1, rows=[0], key=False, label=False, color="red")
    plain = gp.thermometers(table, rows=[1], key=False, label=False, color="red")
    for each in (plot, plain):
        each.figure.set_dpi(200)
    fill = points_of(plain, "red") - glyph_centers(plain)[0]
    fill = fill[(np.abs(fill.real) < 3) & (fill.imag < 0.8 * glyph_radius(plain))]
    tick = points_of(plot, "#12141f") - glyph_centers(plot)[0]
    assert tick.imag.mean() == pytest.approx(fill.imag.max(), abs=3)


@pytest.mark.parametrize("function", [gp.stars, gp.segments, gp.spider])
def test_a_grey_reference_points_where_its_row_does(function):
    options = {"rows": [0], "key": False, "legend": False, "label": False, "figsize": (4, 4)}
    plot, plain = (function(FIVE, reference=row, **options) for row in (3, None))
    rows, columns = np.nonzero(np.abs(pixels(plot) - pixels(plain)).max(axis=2)[::-1] > 10)
    grey = columns + 1j * rows - glyph_centers(plot)[0]
    assert turn(grey[np.abs(grey) > 0.6 * glyph_radius(plot)].mean(), np.exp(1.2j * np.pi)) < 5


@pytest.mark.parametrize(
    "options",
    [
        {"order": "similar", "sort": "year"},
        {"order": "discriminant", "layout": "similar"},
        {"group": "island", "per_page": 7, "page": 2},
        {"layout": "pca", "dodge": True},
    ],
)
def test_a_tooltip_has_the_values_and_classes_of_the_row_under_it(penguins, options):
    table, columns = penguins.dropna(), MEASUREMENTS[::-1]
    plot = table.glyph.stars(columns, color=gp.LDA("species"), rows=table.index[::-29], **options)
    assert "order" not in options or plot.spec.columns != columns
    for row, center in zip(plot.positions.index, glyph_centers(plot), strict=True):
        label, *lines = tooltip_at(plot, center)
        told = dict(line.split(": ") for line in lines)
        assert label == str(row)
        assert [float(told[name]) for name in columns] == table.loc[row, columns].tolist()
        assert told["true species"] == table.species[row]
        assert told["predicted"].startswith(plot.classification.predicted[row])


def test_a_tooltip_has_the_value_of_the_colour(cars):
    for column, line in (("cyl", "cyl: 6"), ("qsec", "qsec: 20.22")):
        plot = cars.glyph.faces(THREE, color=column, rows=["Volvo 142E", "Valiant"])
        assert line in tooltip_at(plot, glyph_centers(plot)[0])


def test_a_shared_key_is_the_plots_own(cars):
    axes = plt.subplots(1, 2, figsize=(10, 4))[1]
    plot = cars.glyph.stars(THREE, color="cyl", ax=axes[0], key=False, legend=False, label=False)
    plot.draw_key(axes[1])
    for text in ("mpg", "52 to 335", "cyl"):
        assert axes[1].bbox.contains(*text_named(plot, text).get_window_extent().min)


def test_groups_of_chosen_rows(cars):
    plot = cars.glyph.stars(THREE, group="cyl", rows=["Volvo 142E", "Maserati Bora"])
    assert {"cyl = 4", "cyl = 8"} <= set(words(plot))
    assert plot.positions.y.idxmax() == "Volvo 142E"


@pytest.mark.parametrize("reverse", [False, True])
def test_the_example_of_a_value_above_the_limit_is_drawn_at_that_limit(reverse):
    plot = gp.thermometers([[20]] * 12, [gp.Scale(0, limits=(0, 10), reverse=reverse)], label=False)
    [text] = [each for each in drawn_texts(plot) if "Out of range" in each.get_text()]
    solid = points_of(plot, "#3d7ab8") - (center_of(text).imag * 1j + text.get_window_extent().x0)
    example = solid[(np.abs(solid.real + 29) < 3) & (np.abs(solid.imag) < 20)]
    assert (len(example) > 100) != reverse


@pytest.mark.parametrize(("infinity", "end"), [(np.inf, "max"), (-np.inf, "min")])
def test_the_colorbar_extends_toward_values_beyond_it(infinity, end):
    plot = gp.stars(with_column([1, 2, 3], z=[0.5, 1.5, infinity]), color="z")
    assert plot.artist.colorbar.extend == end


@pytest.mark.parametrize("function", [gp.stars, gp.spider])
def test_turned_names_lie_along_their_own_spokes(function):
    plot = function(pd.DataFrame(np.eye(36)).add_prefix("v"), label=False)
    angles = {text.get_text().split(":")[0]: text.get_rotation() for text in drawn_texts(plot)}
    assert_allclose([angles[f"v{i}"] for i in (1, 4, 35)], [10, 40, 350])


def test_an_artists_legend_entry_has_its_colour():
    ax = plt.subplots()[1]
    ax.add_collection(gp.Thermometer(["a"]).artist(FIVE, color="red", label="five"))
    box = ax.legend(loc=(0, 1.02)).get_window_extent()
    assert box.count_contains([(p.real, p.imag) for p in points_of(ax, "red")]) > 5


def test_a_region_has_the_colour_of_its_class(iris):
    petals = ["Petal.Length", "Petal.Width"]
    color = gp.LDA("Species", petals)
    plot = iris.glyph.stars(color=color, x=petals[0], y=petals[1], size=2)
    image = pixels(plot)[::-1]
    for name, point in zip(SPECIES, [(1.2, 0.9), (4, 0.6), (6.5, 1.2)], strict=True):
        x, y = plot.ax.transData.transform(point).astype(int)
        tint = 0.88 + 0.12 * np.array(legend_of(plot)[name].get_facecolor()[:3])
        assert_allclose(image[y, x] / 255, tint, atol=0.01)


def test_a_wrong_glyph_lies_over_a_doubtful_one():
    train = pd.DataFrame({"v": [0, 1, 2, 4, 5, 6.0], "kind": list("aaabbb")})
    table = pd.DataFrame({"v": [0, 3.1], "kind": "b", "x": 0, "y": 0}, index=[10, 11])
    plot = gp.faces(table, ["v"], x="x", y="y", size=90, color=gp.LDA("kind", train=train))
    assert plot.classification.predicted.tolist() == ["a", "b"]
    assert tooltip_at(plot, glyph_centers(plot)[0])[0] == "10"


def test_thirty_long_names_stay_whole_around_a_web():
    kinds = ("radius", "texture", "smoothness", "concave points", "fractal dimension")
    names = [
        f"{stat} {kind} {side}"
        for stat in ("mean", "worst", "least")
        for kind in kinds
        for side in "LR"
    ]
    plot = gp.spider(pd.DataFrame(np.random.default_rng(0).random((5, 30)), columns=names))
    assert set(names) <= {text.split(":")[0] for text in words(plot)}


def test_a_key_shows_no_step_between_two_codes(cars):
    shown = words(cars.glyph.faces(["am", "gear"]))
    assert {"0", "1", "3", "4", "5"} <= set(shown)
    assert "0.5" not in shown
