"""Every face is whole, and every feature changes its own part visibly."""

import colorsys
import itertools

import numpy as np
import pandas as pd
import pytest
from looking import outline, parts_of, pixels
from matplotlib.path import Path

import glyphplot as gp

FEATURES = gp.Face.feature_names
PARTS = ["ear", "face", "hair", "eye", "pupil", "brow", "nose", "mouth"]
OWNERS = {"smile": "mouth", "gaze": "pupil"}
# What sits on a part, and so may move with it.
CARRIED = {"face": PARTS, "eye": ["pupil", "brow"]}


def faces(values):
    return dict(zip(PARTS, (outline(p) for p in parts_of(gp.Face(), values)), strict=True))


def inside(polygon, points):
    path = Path(np.column_stack([polygon.real, polygon.imag]))
    return path.contains_points(np.column_stack([points.real.ravel(), points.imag.ravel()]))


def gap(one, other):
    return np.abs(one.reshape(-1, 1) - other.ravel()).min()


@pytest.mark.parametrize("seed", range(4))
def test_parts_stay_inside_the_head_and_apart(seed):
    rng = np.random.default_rng(seed)
    values = np.where(
        rng.random((250, 20)) < 0.9, rng.integers(0, 2, (250, 20)), rng.random((250, 20))
    )
    values[:, FEATURES.index("hair_style")] = rng.integers(0, 9, 250) / 8
    parts = faces(values)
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
            assert np.ptp(pupil.imag) > 0.06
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
    table = np.eye(20)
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
