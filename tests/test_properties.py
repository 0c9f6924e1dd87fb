"""Seeded random tables, with any dtypes, gaps and indexes."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from looking import pixels
from numpy.testing import assert_allclose

import glyphplot as gp

pytestmark = pytest.mark.filterwarnings("ignore::glyphplot.GlyphWarning")
KINDS = ["minmax", "shared", "zero", "robust", "rank", "log"]
FUNCTIONS = [
    gp.stars, gp.spider, gp.segments, gp.thermometers, gp.faces,
    gp.pies, gp.bars, gp.lines, gp.points,
]  # fmt: skip


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def random_column(rng, n):
    small = rng.integers(0, 4, n)
    makers = [
        lambda: rng.normal(size=n) * 10.0 ** rng.integers(-200, 200),
        lambda: rng.lognormal(size=n),
        lambda: rng.lognormal(size=n).astype("float32"),
        lambda: rng.choice([0, 1.5, np.inf, -np.inf], n),
        lambda: pd.array(
            small + pick(rng, [0, 2**62]), pick(rng, ["Int64", "uint64", "int64[pyarrow]"])
        ),
        lambda: pd.array(small > 1, pick(rng, ["bool", "boolean", "bool[pyarrow]", object])),
        lambda: pd.Categorical.from_codes(small, list("wxyz"), ordered=bool(rng.integers(2))),
        lambda: pd.array(rng.choice(["$a$", "b ", ""], n), pick(rng, [object, "string"])),
        lambda: rng.choice(["1", "2.5", pick(rng, ["3", "n.a.", "4,5"])], n),
        lambda: pd.to_datetime(small * 10**8, unit="s", utc=bool(rng.integers(2))),
        lambda: pd.to_timedelta(small, unit="h"),
        lambda: pd.cut(small, 3),
        lambda: [pick(rng, [1, "x", None, 2.5, (1, 2), b"y"]) for _ in range(n)],
        lambda: [pick(rng, [[1], 1j]) for _ in range(n)],
    ]
    column = pd.Series(pick(rng, makers)())
    return column.reindex(column.index[rng.random(n) >= pick(rng, [0, 0, 0.3, 1])]).reindex(
        column.index
    )


def random_table(rng):
    n = pick(rng, [1, 2, 5, 12, 40])
    table = pd.DataFrame({name: random_column(rng, n) for name in "abcde"})
    order = rng.permutation(n)
    indexes = [order, order // 2, [f"r{i}" for i in order], pd.to_datetime(order, unit="D")]
    return table.set_axis(pick(rng, [*indexes, pd.MultiIndex.from_arrays([order % 2, order])]))


def random_options(rng):
    classifier = pick(rng, [gp.LDA, gp.QDA, gp.KNN, gp.LeastSquares])(
        "d", validate=pick(rng, ["loo", 3, 0.3, None])
    )
    choices = [
        {"scale": pick(rng, [*KINDS, (0, 2)])}, {"color": "d"}, {"color": classifier},
        {"label": "e"},
        {"sort": "e"}, {"group": "e"}, {"x": "d", "y": "e"}, {"x": "d", "y": "e", "dodge": True},
        {"layout": pick(rng, ["similar", "pca"])}, {"layout": "discriminant", "color": gp.LDA("d")},
        {"reference": pick(rng, ["mean", "median"])}, {"order": "similar"}, {"per_page": 3},
        {"by": "e"}, {"by": ["d", "e"]}, {"by": gp.Clusters(2)}, {"by": "e", "size": "d"},
        {"by": gp.Bins(3), "x": "d", "y": "e"}, {"by": "d", "label": "e", "stat": "mean"},
        {"highlight": lambda table: np.arange(len(table)) == 0}, {"annotate": True},
        {"group": gp.Clusters()}, {"rows": gp.Outliers(3)}, {"highlight": gp.Like(0, 2)},
        {"describe": True}, {"figsize": (5, 4)}, {}, {},
    ]  # fmt: skip
    return pick(rng, choices) | pick(rng, choices)


def attempt(function, table, **options):
    try:
        return function(table, list("abc"), **options)
    except gp.GlyphError:
        return None


@pytest.mark.parametrize("seed", range(12))
def test_any_table_gives_a_plot_or_a_glyph_error(seed):
    rng, drawn = np.random.default_rng(seed), 0
    for _ in range(30):
        table = random_table(rng)
        before = table.copy()
        if plot := attempt(pick(rng, FUNCTIONS), table, **random_options(rng)):
            assert not ((plot.values < 0) | (plot.values > 1)).any(axis=None)
            assert len(plot.colors) == len(plot.labels) == len(plot.positions.dropna())
            plot.figure.set_dpi(30)
            drawn += pixels(plot).min() < 250
        assert table.equals(before)
        plt.close("all")
    assert drawn


@pytest.mark.parametrize("seed", range(5))
def test_shuffling_changes_no_rows_values_label_or_colour(seed):
    rng, compared = np.random.default_rng(seed), 0
    for _ in range(12):
        table, function = random_table(rng), pick(rng, FUNCTIONS)
        order = rng.permutation(len(table))
        options = {"scale": pick(rng, KINDS[:5]), "color": pick(rng, ["d", None]), "key": False}
        plot, other = (
            attempt(function, table, **options),
            attempt(function, table.iloc[order], **options),
        )
        assert (plot is None) == (other is None)
        if plot and table.index.is_unique:
            assert_allclose(plot.values.iloc[order], other.values, atol=1e-12)
            assert plot.labels.iloc[order].equals(other.labels)
            assert plot.colors.iloc[order].equals(other.colors)
            compared += 1
        plt.close("all")
    assert compared


@pytest.mark.parametrize("kind", KINDS)
def test_changing_units_changes_no_value(kind):
    rng = np.random.default_rng(0)
    for _ in range(10):
        table = pd.DataFrame(rng.lognormal(size=(20, 3))).mask(rng.random((20, 3)) < 0.1)
        factor = 10.0 ** rng.uniform(-100, 100)
        shift = 0 if kind in ("zero", "log") else factor * rng.normal() * 100
        values = [
            gp.Star(scale=kind).artist(t).data.values for t in (table, table * factor + shift)
        ]
        assert_allclose(*values, atol=1e-9)
