"""Every face is whole, and every feature changes its own part visibly."""

import colorsys
import itertools

import numpy as np
import pandas as pd
import pytest
from looking import outline, parts_of, pixels, words
from matplotlib.path import Path
from scipy import ndimage
from scipy.stats import gmean

import glyphplot as gp

FEATURES = gp.Face.feature_names
PARTS = ["ear", "face", "hair", "eye", "pupil", "brow", "nose", "mouth"]
OWNERS = {"smile": "mouth", "gaze": "pupil"}
# What sits on a part, and so may move with it.
CARRIED = {"face": PARTS, "eye": ["pupil", "brow"]}


def faces(values, features=FEATURES):
    parts = parts_of(gp.Face(dict(zip(features, range(20), strict=False))), values)
    return dict(zip(PARTS, map(outline, parts), strict=False))


def inside(polygon, points):
    path = Path(np.column_stack([polygon.real, polygon.imag]))
    return path.contains_points(np.column_stack([points.real.ravel(), points.imag.ravel()]))


def gap(one, other):
    return np.abs(one.reshape(-1, 1) - other.ravel()).min()


def some_features(seed):
    """The first four, which have the boldest ranges, and a few others."""
    rng = np.random.default_rng(seed)
    return [*FEATURES[:4], *map(str, rng.choice(FEATURES[4:], rng.integers(2, 6), replace=False))]


@pytest.mark.parametrize(
    "features",
    [
        *(FEATURES[:count] for count in (4, 5, 6, 7, 8, 10, 14, 20)),
        *([*FEATURES[:4], name] for name in FEATURES[5:]),
        *map(some_features, range(16)),
    ],
    ids=lambda features: "+".join(features[4:8]),
)
def test_parts_stay_inside_the_head_and_apart(features):
    rng, size = (
        np.random.default_rng(0),
        (min(2 ** (len(features) + 1), 250 if features[8:] else 60), len(features)),
    )
    values = np.where(rng.random(size) < 0.9, rng.integers(0, 2, size), rng.random(size))
    if "hair_style" in features:
        values[:, features.index("hair_style")] = rng.integers(0, 9, len(values)) / 8
    parts = faces(values, features)
    assert max(np.abs([p.real, p.imag]).max() for p in parts.values()) <= 1.02
    for row in range(len(values)):
        face = {name: part[row] for name, part in parts.items()}
        head, hair = face["face"][0], face["hair"][0]
        inner = [*face["eye"], *face["brow"], face["nose"][0], face["mouth"][0]]
        for piece in inner:
            assert inside(head, piece).all()
            assert not inside(hair, piece).any()
            assert min(gap(piece, head), gap(piece, hair)) > 0.025
        for one, other in itertools.combinations(inner, 2):
            assert gap(one, other) > 0.025
            assert not inside(one, other).any()
        for eye, pupil in zip(face["eye"], face["pupil"], strict=True):
            assert inside(eye, pupil).all()
            assert np.ptp(pupil.imag) > 0.04
        assert (~inside(head, face["ear"]) & ~inside(hair, face["ear"])).mean() > 0.3


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_changes_only_its_own_part(feature):
    values = np.full((2, 20), 0.5)
    values[:, FEATURES.index(feature)] = [0, 1]
    owner = OWNERS.get(feature, feature.split("_")[0])
    for name, (low, high) in faces(values).items():
        if name == owner:
            assert not np.allclose(low, high)
        elif name not in CARRIED.get(owner, ()):
            assert np.allclose(low, high)
        elif name not in ("hair", "pupil"):
            assert np.allclose(low - low[:, :1], high - high[:, :1])


def face_at_60_pixels(feature, value):
    table = pd.DataFrame({"v": [value]})
    options = {"scale": (0, 1), "key": False, "label": False, "size": 60 * 0.72, "figsize": (1, 1)}
    return pixels(gp.faces(table, {feature: "v"}, **options))


@pytest.mark.parametrize("feature", FEATURES)
def test_each_step_of_a_feature_and_its_absence_show_at_60_pixels(feature):
    pictures = [face_at_60_pixels(feature, value) for value in (0, 0.5, 1, np.nan)]
    for one, other in itertools.combinations(pictures, 2):
        assert (np.abs(one - other).max(axis=2) > 50).sum() >= 6


def test_each_level_is_a_hair_style_of_its_own():
    pictures = [face_at_60_pixels("hair_style", value) for value in np.linspace(0, 1, 6)]
    for one, other in itertools.combinations(pictures, 2):
        assert (np.abs(one - other).max(axis=2) > 50).sum() >= 30


def test_feature_orders():
    table = np.eye(20) / 2
    assert list(gp.faces(table).values)[:8] == [
        "smile", "face_height", "eye_height", "brow_slant",
        "face_width", "mouth_width", "nose_height", "hair_height",
    ]  # fmt: skip
    assert list(gp.faces(table, order="classic").values)[:15] == [
        "face_height", "face_width", "face_shape", "mouth_height", "mouth_width", "smile",
        "eye_height", "eye_width", "hair_height", "hair_width", "hair_style", "nose_height",
        "nose_width", "ear_width", "ear_height",
    ]  # fmt: skip


@pytest.mark.parametrize("color", ["red", "orange", "gold", "brown", "peachpuff", "salmon", "pink"])
def test_no_colour_gives_a_skin_tone(color):
    plot = gp.faces([[0.5]], color=color, key=False, label=False, figsize=(2, 2))
    hue = colorsys.rgb_to_hls(*pixels(plot)[132, 135] / 255)[0] * 360
    assert 80 < hue < 320


def difference(feature, beside=()):
    """At 60 pixels: how far an outline moves across a feature, and how many pixels change."""

    def picture(value):
        row = {name: [0.5] for name in beside} | {feature: [value]}
        options = {"scale": (0, 1), "key": False, "label": False, "size": 60 * 0.72}
        plot = gp.faces(row, {name: name for name in row}, figsize=(1, 1), **options)
        plot.figure.set_dpi(400)
        return pixels(plot).mean(axis=2)

    low, high = picture(0), picture(1)
    edges = [ndimage.morphological_gradient(each, size=3) > 40 for each in (low, high)]
    travel = max(ndimage.distance_transform_edt(~a)[b].max() for a, b in (edges, edges[::-1]))
    return travel / 4, np.count_nonzero(np.abs(low - high) > 25) / 16


@pytest.mark.parametrize("feature", FEATURES)
def test_every_feature_changes_40_pixels(feature):
    assert difference(feature)[1] >= 40


def test_the_features_of_four_columns_move_far():
    assert gmean([difference(name, FEATURES[:4])[0] for name in FEATURES[:4]]) >= 7


def test_a_missing_mark_says_which_feature_of_a_part_is_missing():
    features = {"mouth_width": "a", "mouth_height": "b", "smile": "c"}
    table = pd.DataFrame(np.where(np.eye(3), np.nan, 0.5), columns=list("abc"))
    plots = [gp.faces(table, features, rows=[row], scale=(0, 1), label=False) for row in range(3)]
    assert len({pixels(plot)[:, : int(plot.ax.bbox.x1)].tobytes() for plot in plots}) == 3
    assert "↔ width" in " ".join(words(plots[0]))
