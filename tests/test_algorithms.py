"""Layouts as pure functions, without drawing."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.preprocessing import minmax_scale

from glyphplot.algorithms.boxes import Placer
from glyphplot.algorithms.column_order import correlated_order, separating_order
from glyphplot.algorithms.dodge import dodge
from glyphplot.algorithms.pca import principal_plane
from glyphplot.algorithms.similar import similar_order
from glyphplot.arrays import grid_positions


def side_by_side(cells, ncols):
    pairs = [(i, i + 1) for i in range(len(cells) - 1) if (i + 1) % ncols]
    pairs += [(i, i + ncols) for i in range(len(cells) - ncols)]
    return np.mean([np.linalg.norm(cells[i] - cells[j]) for i, j in pairs])


def test_a_grid_reads_like_text():
    assert grid_positions(3, 2).tolist() == [0, 1, -1j]


@pytest.mark.parametrize(
    ("name", "ncols", "in_file_order", "reach"),
    [("cars", 6, 1.279, 0.74), ("states", 8, 0.838, 0.48), ("digits", 43, 2.994, 1.50)],
)
def test_similar_rows_become_neighbours(name, ncols, in_file_order, reach, cars, states):
    values = minmax_scale(
        {"cars": cars, "states": states.iloc[:, 4:], "digits": load_digits().data}[name]
    )
    order = similar_order(values, ncols)
    assert sorted(order) == list(range(len(values)))
    assert round(side_by_side(values, ncols), 3) == in_file_order
    assert side_by_side(values[order], ncols) <= reach


def test_similar_is_repeatable_and_copes_with_gaps(cars):
    values = minmax_scale(cars)
    gapped = np.where(np.random.default_rng(0).random(values.shape) < 0.15, np.nan, values)
    gapped[:, 0] = np.nan
    order = similar_order(gapped, 6)
    assert (order == similar_order(gapped, 6)).all()
    assert side_by_side(values[order], 6) < 0.9


@pytest.mark.parametrize("ncols", [1, 2, 7, 50])
@pytest.mark.parametrize("rows", [1, 2, 3, 8, 61])
def test_similar_places_each_row_once(rows, ncols):
    assert sorted(similar_order(np.random.default_rng(0).random((rows, 2)), ncols)) == list(
        range(rows)
    )


def test_principal_components_agree_with_scikit_learn(cars):
    values, theirs = minmax_scale(cars), PCA(2)
    scores, shares = principal_plane(values)
    assert_allclose(np.abs(scores), np.abs(theirs.fit_transform(values)), atol=1e-9)
    assert_allclose(shares, theirs.explained_variance_ratio_)


def test_a_row_with_a_gap_is_placed_by_the_values_it_has(cars):
    values = minmax_scale(cars)
    gapped = values.copy()
    gapped[14, 2] = gapped[5] = np.nan
    scores = principal_plane(gapped)[0]
    assert np.isnan(scores[5]).all()
    assert_allclose(scores[14], principal_plane(values)[0][14], atol=0.12)


@pytest.mark.parametrize(
    ("count", "spread", "side"), [(40, 30, 20), (150, 0, 15), (300, 50, 16), (99, 900, 36)]
)
def test_dodged_boxes_are_apart_and_inside(count, spread, side):
    rng, room = np.random.default_rng(0), np.array([400.0, 360.0])
    boxes = side * rng.uniform(0.6, 1, (count, 2))
    places = dodge(room / 2 + spread * rng.normal(size=(count, 2)), boxes, room)
    overlaps = (np.abs(places[:, None] - places) < (boxes[:, None] + boxes) / 2 - 1e-6).all(axis=2)
    assert overlaps.sum() == count
    assert (np.abs(places - room / 2) <= (room - boxes) / 2 + 1e-6).all()


def test_dodge_moves_only_what_it_must():
    homes = np.array([[50.0, 50], [56, 50], [150, 150]])
    places = dodge(homes, np.full((3, 2), 10.0), np.array([200.0, 200]))
    assert_allclose(places, [[48, 50], [58, 50], [150, 150]], atol=0.2)


def test_correlated_columns_end_up_side_by_side():
    rng = np.random.default_rng(0)
    families = np.arange(9) % 3
    order = correlated_order(
        rng.normal(size=(200, 3))[:, families] + 0.3 * rng.normal(size=(200, 9))
    )
    assert sorted(order) == list(range(9))
    assert (families[order] != np.roll(families[order], 1)).sum() == 3


def test_columns_by_separation(iris):
    # Their F statistics are 119, 49, 1180 and 960.
    assert separating_order(iris.iloc[:, :4].to_numpy(), np.arange(150) // 50).tolist() == [
        2,
        3,
        0,
        1,
    ]


def test_a_box_takes_the_first_place_that_is_clear_and_inside_the_frame():
    placer = Placer(np.array([[0, 0], [10, 10]]))
    placer.avoid(2 + 2j, [2, 2])
    size = np.array([2.0, 1])
    # On the obstacle, over the frame, touching the obstacle, and far from both.
    assert placer.choose(np.array([3 + 2j, 9.5 + 5j, 4 + 2j, 7 + 7j]), size) == (2, True)
    assert placer.choose(np.array([2 + 2j, 3.5 + 2j, 3 + 2j]), size) == (1, False)
    assert placer.choose(np.array([2 + 2j, 7 + 7j]), size, own=0) == (0, True)
    assert placer.choose(np.array([2 + 2j, 7 + 7j]), size, costs=np.array([0, 1.1])) == (0, False)
