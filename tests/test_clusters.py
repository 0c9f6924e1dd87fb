"""Groups are found where there are some, and none where there are none."""

import pickle

import numpy as np
import pandas as pd
import pytest
from looking import MEASUREMENTS, legend_of, said, words
from synthetic import NOISES, agreement, kinds, named, noise

import glyphplot as gp


@pytest.mark.parametrize("sizes", [[40, 20], [300, 200, 100], [900, 800, 700, 600, 500, 400, 300]])
def test_as_many_groups_as_there_are_and_the_largest_first(sizes):
    table, kind = kinds(sizes, width=8)
    found = gp.Clusters().fit(table.set_axis(table.index[::-1] + 7))
    assert found.distinct
    assert found.labels.index.equals(table.index[::-1] + 7)
    assert found.labels.tolist() == [f"Cluster {each + 1}" for each in kind]


@pytest.mark.parametrize("rows", [5_000, 200_000])
def test_a_kind_of_three_rows_in_a_thousand_is_found(rows):
    table, kind = kinds([rows * 6 // 10, rows * 397 // 1000, rows * 3 // 1000], apart=12)
    assert (gp.Clusters().fit(table).labels.cat.codes == kind).all()


@pytest.mark.parametrize("name", NOISES)
@pytest.mark.parametrize("rows", [50, 400, 30_000])
def test_noise_has_no_groups(name, rows):
    for seed in range(1 if rows > 400 else 3):
        found = gp.Clusters().fit(noise(name, rows, seed=seed))
        assert not found.distinct
        assert 3 <= found.labels.nunique() <= 5


@pytest.mark.parametrize(("rows", "width", "seeds"), [(50, 25, 8), (150, 30, 4), (10_000, 30, 1)])
@pytest.mark.parametrize("name", ["normal", "uniform"])
def test_many_columns_of_noise_have_no_groups(name, rows, width, seeds):
    assert not any(gp.Clusters().fit(noise(name, rows, width, s)).distinct for s in range(seeds))


def test_flags_that_are_cut_from_one_normal_cloud_make_no_groups():
    rng = np.random.default_rng(0)
    cloud = 0.87 * rng.normal(size=(20_000, 1)) + 0.5 * rng.normal(size=(20_000, 4))
    assert not gp.Clusters().fit(np.column_stack([cloud[:, :2] > 0, cloud[:, 2:]])).distinct


def test_small_dips_do_not_shatter_a_large_table():
    # Weights heap at a dozen round numbers, with true dips between them.
    assert 2 <= gp.Clusters().fit(gp.load_dataset("diamonds")).labels.nunique() <= 6


def test_a_rare_kind_is_found_though_none_of_its_values_is_wild():
    for seed in range(6):
        table = noise("normal", 20_000, 10, seed)
        table[:30] += 2.8
        assert gp.Clusters().fit(table).labels.value_counts().tolist() == [19_970, 30]


def test_levels_that_go_with_nothing_make_no_groups_and_those_that_do_make_some():
    rng = np.random.default_rng(0)
    kind = rng.integers(3, size=3000)
    table = noise("normal", 3000, 2).assign(
        colour=np.array(["red", "green", "blue"])[kind], side=rng.choice(list("nesw"), 3000)
    )
    assert not gp.Clusters(columns=list(table)).fit(table).distinct
    table = table.assign(shape=np.array(["box", "ball", "cone"])[kind], v0=table.v0 + 3 * kind)
    found = gp.Clusters(columns=list(table)).fit(table)
    assert found.distinct
    assert agreement(found.labels, kind) > 0.99


def test_parts_are_in_order_along_the_cloud():
    table = noise("correlated", 3000)
    plot = table.glyph.stars()
    means = table.sum(axis=1).groupby(plot.clustering.labels, observed=True).mean()
    assert means.index.tolist() == ["Part 1", "Part 2", "Part 3", "Part 4"]
    assert means.is_monotonic_increasing
    assert plot.summary.center.index.equals(means.index.astype(plot.summary.center.index.dtype))
    assert "No separate groups in 3,000 rows (cut into 4 parts)" in said(plot)


def hard_tables():
    rng = np.random.default_rng(0)
    table, kind = kinds([500, 400, 300], width=6)
    yield "skewed", np.exp((table - 20) / 2), kind, 0.99
    yield "in other units", table * 10.0 ** np.arange(-9, 9, 3) + 5, kind, 0.999
    yield "with gaps", table.mask(rng.random(table.shape) < 0.1), kind, 0.97
    yield "with wild values", table.mask(rng.random(table.shape) < 0.0005, 1e9), kind, 0.99
    yield (
        "as flags",
        named(np.eye(3).repeat(4, 1)[kind] != (rng.random((1200, 12)) < 0.05)),
        kind,
        0.97,
    )
    two = kind > 0
    yield (
        "few values with a gap",
        named(rng.integers(3, size=(1200, 1)) + 50 * two[:, None]),
        two,
        0.99,
    )
    many = np.arange(4000) % 16
    yield "sixteen in a line", named(7.0 * many[:, None] + rng.normal(size=(4000, 1))), many, 0.99
    idle = rng.normal(size=(1200, 50))
    yield "in one column of fifty", named(idle).assign(v7=idle[:, 7] + 7 * two), two, 0.99
    thin = 10 * idle[:, :1] + idle[:, 1:5] / 2 + np.outer(two, [2, -2, 2, -2])
    yield "side by side", named(thin), two, 0.99
    unequal = np.where(two[:, None], 0.2 * idle[:, :2], 10 + 2 * idle[:, :2])
    yield "tight beside loose", named(unequal), two, 0.998


@pytest.mark.parametrize("case", list(hard_tables()), ids=lambda case: case[0])
def test_groups_are_found_in_hard_tables(case):
    _, table, truth, least = case
    found = gp.Clusters().fit(table)
    assert found.distinct
    assert agreement(found.labels, truth) > least


def test_penguins_fall_into_their_species(penguins):
    labels = gp.Clusters(columns=MEASUREMENTS).fit(penguins).labels
    assert labels.isna().equals(penguins[MEASUREMENTS].isna().all(axis=1))
    assert agreement(labels.dropna(), penguins.species[labels.notna()]) > 0.97


def test_rows_without_values_have_a_glyph_apart(penguins):
    plot = penguins.glyph.stars(MEASUREMENTS, by=gp.Clusters())
    assert plot.summary.count.iloc[-1] == 2
    assert "No values" in words(plot)


def test_the_answer_is_the_same_every_time_in_any_order():
    table = noise("correlated steps", 800)
    first = gp.Clusters().fit(table).labels
    assert gp.Clusters().fit(table).labels.equals(first)
    shuffled = table.sample(frac=1, random_state=0).iloc[:, ::-1]
    assert gp.Clusters().fit(shuffled).labels.sort_index().equals(first)


def test_a_given_number_joins_whole_groups_or_says_that_it_cuts_some():
    table, kind = kinds([400, 300, 200, 100])
    fewer, more = (gp.Clusters(k).fit(table) for k in (2, 6))
    assert fewer.distinct
    assert (pd.crosstab(kind, fewer.labels) > 0).sum(axis=1).tolist() == [1, 1, 1, 1]
    assert not more.distinct
    assert more.labels.value_counts(sort=False).is_monotonic_decreasing
    assert "6 clusters in 1,000 rows, not all separate" in said(table.glyph.stars(by=more))


def test_found_groups_serve_other_rows_under_new_names(monkeypatch):
    table, _ = kinds([300, 200, 100])
    before = table.copy()
    first = gp.Clusters().fit(table)
    found = pickle.loads(pickle.dumps(first.rename({"Cluster 3": "Families"})))
    assert first.description.index[2] == "Cluster 3"
    assert found.description["Families"] == first.description["Cluster 3"]
    assert found.predict(table).equals(found.labels)

    new, kind = kinds([5, 0, 30], seed=1)
    monkeypatch.setattr("glyphplot.findings.clusters.fit_partition", None)
    names = np.array(["Cluster 1", "Cluster 2", "Families"])
    assert found.predict(new.iloc[:, ::-1]).tolist() == names[kind].tolist()
    plot = new.glyph.stars(by=found)
    assert plot.summary.count.to_dict() == {"Cluster 1": 5, "Families": 30}
    assert plot.clustering.labels.index.equals(new.index)
    assert "Families (30)" in words(new.glyph.stars(group=found))
    assert table.glyph.stars(color=found).clustering is found
    assert table.equals(before)


def test_clusters_colour_blocks_and_glyphs_alike(draw):
    table, kind = kinds([30, 20, 10], width=3)
    plot = draw(table, color=gp.Clusters())
    assert agreement(plot.colors, kind) == 1
    assert list(legend_of(plot)) == ["Cluster 1", "Cluster 2", "Cluster 3"]
    assert "3 separate groups in 60 rows." in said(plot)
    assert draw(table, by=gp.Clusters()).summary.count.tolist() == [30, 20, 10]
    assert {"Cluster 1 (30)", "Cluster 3 (10)"} <= set(words(draw(table, group=gp.Clusters())))


def test_a_bare_artist_is_coloured_by_cluster():
    table, kind = kinds([30, 20, 10])
    colors = gp.Star().artist(table, color=gp.Clusters()).glyph_colors()
    assert agreement(colors[:, 0], kind) == 1


def test_clusters_are_of_the_drawn_columns_unless_others_are_named():
    table, kind = kinds([60, 60])
    idle = ["v2", "v3", "v4"]
    assert not table.glyph.stars(idle, by=gp.Clusters()).clustering.distinct
    named_ones = table.glyph.stars(idle, by=gp.Clusters(columns=["v0", "v1"]))
    assert agreement(named_ones.clustering.labels, kind) == 1
    assert "v0" in named_ones.summary.description.iloc[0]
    assert table.glyph.points(x="v0", y="v1", color=gp.Clusters()).clustering.distinct
    assert not table.glyph.points(x="v2", y="v3", color=gp.Clusters()).clustering.distinct


def test_pies_are_grouped_by_their_shares_and_not_their_totals():
    table, kind = kinds([100, 100], width=3, apart=20)
    table = table.mul(np.resize([1, 1000], 200), axis=0)
    assert agreement(table.glyph.pies(by=gp.Clusters()).clustering.labels, kind) == 1


def test_clusters_cross_a_column():
    table, kind = kinds([60, 40])
    table["side"] = np.resize(["north", "south", "south"], 100)
    expected = pd.crosstab(kind, table.side).to_numpy()
    crossed = table.glyph.stars(by=[gp.Clusters(), "side"]).summary.count.unstack()
    in_blocks = table.glyph.stars(by=gp.Clusters(), group="side").summary.count.unstack()
    assert crossed.to_numpy().tolist() == in_blocks.to_numpy().T.tolist() == expected.tolist()


@pytest.mark.parametrize("values", [[1.5], [1.5, 2.5], [1.5] * 40, [0.1 + 0.2, 0.3] * 20])
def test_a_tiny_or_constant_table_is_one_group(values):
    found = gp.Clusters().fit(pd.DataFrame({"a": values, "b": 2.5}))
    assert not found.distinct
    assert found.labels.tolist() == ["Cluster 1"] * len(values)


FOUND = gp.Clusters().fit(kinds([30, 20])[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: gp.Clusters().fit(t.iloc[:0]), "has no rows"),
        (lambda t: gp.Clusters().fit(t * np.nan), "too few values in 'v0'"),
        (lambda t: gp.Clusters(columns=["v00"]).fit(t), "Did you mean 'v0'"),
        (lambda t: gp.Clusters(columns=[]), "one or more columns"),
        (lambda t: gp.Clusters(0), "k must be a whole number"),
        (lambda t: FOUND.predict(t.drop(columns="v1")), "found with 'v1', which this table lacks"),
        (lambda t: t[["v0"]].glyph.bars(by=FOUND), "which this table lacks"),
        (lambda t: FOUND.rename({"Cluster 9": "x"}), "no group 'Cluster 9'"),
        (lambda t: FOUND.rename({"Cluster 1": "Cluster 2"}), "a name of its own"),
        (lambda t: FOUND.rename(["one"]), "a name for each of"),
        (lambda t: t.glyph.stars(by=gp.Clusters(2), color=gp.Clusters()), "different clusters"),
        (lambda t: t.glyph.stars(group=FOUND).artist.set_data(t), "does not find groups"),
        (lambda t: t.glyph.stars(sort=gp.Clusters()), "serves as by, group and color"),
        (lambda t: t.glyph.stars(rows=FOUND), "serves as by, group and color"),
        (lambda t: t.glyph.stars(by=gp.Outliers()), "serves as rows and highlight"),
        (lambda t: t.glyph.stars(color=gp.Like(0)), "serves as rows and highlight"),
        (lambda t: t.glyph.stars(by=gp.Clusters), r"Write gp.Clusters\(\)"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(gp.GlyphError, match=message):
        call(kinds([30, 20])[0])
