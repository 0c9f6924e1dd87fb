"""Chernoff faces with twenty features.

A part's size never depends on the head's, so each feature changes its own part alone. All lengths
are in glyph radii, and chosen so that the largest parts fit the smallest head.
"""

from dataclasses import dataclass
from types import MappingProxyType, SimpleNamespace
from typing import Any

import numpy as np

from ..arrays import Floats, Mask, Points
from ..drawing.curves import ellipse, joined
from ..drawing.shape import Part
from .base import Glyph
from .hair import STYLES, hair_outline

# Each feature's measure at a value of 0 and of 1, the most noticeable first.
_RANGES = {
    "smile": (-0.15, 0.15),  # how far the corners of the mouth are above its middle
    "face_height": (0.66, 0.86),  # half
    "eye_height": (0.058, 0.145),  # half
    "brow_slant": (-0.05, 0.062),  # how far the inner end is above the brow's middle
    "face_width": (0.59, 0.79),  # half
    "mouth_width": (0.14, 0.285),  # half
    "nose_height": (0.075, 0.26),
    "hair_height": (0.04, 0.2),
    "face_shape": (0.0, 1.0),  # from a pointed chin to a square jaw
    "mouth_height": (0.0, 1.0),  # how wide open
    "eye_width": (0.095, 0.162),  # half
    "hair_style": (0.0, 1.0),
    "hair_width": (0.025, 0.23),
    "nose_width": (0.03, 0.135),  # half
    "ear_height": (0.09, 0.22),  # half
    "ear_width": (0.085, 0.225),  # half
    "eye_spacing": (0.0, 1.0),  # the share of the room that the head leaves
    "brow_height": (0.0, 1.0),  # likewise
    "pupil_size": (0.038, 0.084),  # radius
    "gaze": (-0.85, 0.85),  # the share of the pupil's room
}
_CLASSIC = (
    "face_height", "face_width", "face_shape", "mouth_height", "mouth_width", "smile",
    "eye_height", "eye_width", "hair_height", "hair_width", "hair_style", "nose_height",
    "nose_width", "ear_width", "ear_height",
    "brow_slant", "brow_height", "eye_spacing", "pupil_size", "gaze",
)  # fmt: skip
# The head sits low, to leave room for hair.
_MIDDLE = -0.135j
_EYE_LINE = _MIDDLE - 0.025j
_BROW_HALF = 0.105
_LOWEST_BROW = 0.228
_WIDEST_OPENING = 0.14
_CROWN_HANDLE = 0.6
_SIDES = np.array([1, -1])


@dataclass(frozen=True, eq=False)
class Face(Glyph):
    """A Chernoff face. Columns go to its features in this order:

    smile, face_height, eye_height, brow_slant, face_width, mouth_width, nose_height, hair_height,
    face_shape, mouth_height, eye_width, hair_style, hair_width, nose_width, ear_height, ear_width,
    eye_spacing, brow_height, pupil_size, gaze.

    ``order="classic"`` uses the order of R's ``aplpack::faces`` instead.
    """

    feature_names = tuple(_RANGES)
    feature_orders = MappingProxyType({"classic": _CLASSIC})
    # One face behind another cannot be read.
    reference_in_key = True
    reference_caption = "To compare"

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        f = _measures(values)
        eyes = _eye_centres(f)
        hair = hair_outline(
            f.face_width + 1j * f.face_height, f.hair_width + 1j * f.hair_height, f.hair_style
        )
        ears = ellipse(_ear_centres(f), f.ear_width[:, None], f.ear_height[:, None])
        whites = ellipse(eyes, f.eye_width[:, None], f.eye_height[:, None])

        def part(vertices: Points, shows: str, **style: Any) -> Part:
            return Part(vertices, shows=shows.split(), **{"line": "shade", "curved": True, **style})

        return [
            part(ears, "ear_width ear_height", fill="pale"),
            part(_head(f), "face_height face_width face_shape", fill="pale"),
            part(hair + _MIDDLE, "hair_height hair_width hair_style", fill="color", curved=False),
            part(whites, "eye_height eye_width eye_spacing", fill="white", width=0.8),
            part(_pupils(f, eyes), "pupil_size gaze", fill="shade", line=None, width=0.7),
            part(_brows(f, eyes), "brow_slant brow_height", closed=False, width=1.2),
            part(_nose(f), "nose_height nose_width", closed=False, width=0.9),
            part(_mouth(f), "smile mouth_width mouth_height", fill="shade", width=1.1),
        ]

    def arrow_positions(self, values: Floats, outside: object, parts: object) -> Points:
        f = _measures(values)
        eye = _eye_centres(f)[:, 0]
        ear = _ear_centres(f)[:, 0]
        nose = _nose(f)
        mouth = _mouth(f)
        chin = _MIDDLE - 1j * f.face_height
        crown = _MIDDLE + 1j * f.face_height
        cheek = 0.86 * f.face_width + _MIDDLE - 0.38j
        brow = eye + 1j * _brow_lift(f)
        spots = {
            "smile": mouth[:, 3] + 0.13, "mouth_width": mouth[:, 0] - 0.13,
            "mouth_height": chin + 0.1j + 0.2, "face_height": chin + 0.05j,
            "face_width": cheek, "face_shape": -cheek.conj(),
            "eye_height": eye - 0.2j, "eye_width": eye + f.eye_width + 0.08,
            "eye_spacing": -(eye + f.eye_width + 0.08).conj(),
            "pupil_size": -(eye - 0.2j).conj(), "gaze": -eye.conj(),
            "brow_slant": brow + 0.12j, "brow_height": -(brow + 0.12j).conj(),
            "nose_height": nose[:, 0] + 0.1j, "nose_width": nose[:, -1] + 0.09,
            "hair_height": crown + 0.1j, "hair_width": 0.85 * f.face_width + 0.65 * crown,
            "hair_style": -0.85 * f.face_width + 0.65 * crown,
            "ear_height": ear + 0.08, "ear_width": -(ear + 0.08).conj(),
        }  # fmt: skip
        return joined(*(spots[name] for name in self.feature_names))

    def half_extents(self, values: Floats) -> Floats:
        if self.glyph_context.on_grid:
            return super().half_extents(values)
        f = _measures(values)
        return np.column_stack([f.face_width + f.ear_width, f.face_height - _MIDDLE.imag + 0.03])

    def key_steps(self, feature: str) -> int:
        return STYLES if feature == "hair_style" else 2


def _measures(values: Floats) -> Any:
    ranges = zip(_RANGES.items(), values.T, strict=True)
    return SimpleNamespace(**{name: low + (high - low) * v for (name, (low, high)), v in ranges})


def _mirrored(right: Points) -> Points:
    return np.stack([right, -right.conj()], axis=1)


def _eye_centres(f: Any) -> Points:
    closest, widest = 0.17 + 0.11 * f.face_width, 0.57 * f.face_width
    return _mirrored(closest + (widest - closest) * f.eye_spacing + _EYE_LINE)


def _ear_centres(f: Any) -> Points:
    return _mirrored(f.face_width - 0.02 + _EYE_LINE - 0.05j)


def _head(f: Any) -> Points:
    wide, tall = f.face_width, 1j * f.face_height
    cheek = 0.44 + 0.42 * f.face_shape
    chin = 0.41 + 0.42 * f.face_shape
    right = joined(
        tall, tall + _CROWN_HANDLE * wide, wide + _CROWN_HANDLE * tall,
        wide, wide - cheek * tall, chin * wide - tall,
    )  # fmt: skip
    return np.column_stack([right, -tall, -right.conj()[:, ::-1]]) + _MIDDLE


def _pupils(f: Any, eyes: Points) -> Points:
    """Round pupils, flattened where the lids would cut them."""
    shift = f.gaze * (f.eye_width - f.pupil_size)
    # An ellipse of the pupil's width and this height stays inside the eye at that shift.
    room = f.eye_height * np.sqrt(1 - np.abs(shift) / f.eye_width)
    height = np.minimum(f.pupil_size, 0.98 * room)
    return ellipse(eyes + shift[:, None], f.pupil_size[:, None], height[:, None])


def _brow_lift(f: Any) -> Any:
    """From the middle of an eye up to the middle of its brow."""
    return _LOWEST_BROW + (0.5 * f.face_height - _LOWEST_BROW) * f.brow_height


def _brows(f: Any, eyes: Points) -> Points:
    middle = eyes[:, 0] + 1j * _brow_lift(f)
    half = _BROW_HALF - 1j * f.brow_slant
    arch = 0.032j
    return _mirrored(
        middle[:, None] + joined(-half, arch - half / 3, arch + half / 3, half) - arch / 2
    )


def _nose(f: Any) -> Points:
    tip = _MIDDLE - 1j * (0.045 + 0.29 * f.face_height)
    wide = f.nose_width
    tall = 1j * f.nose_height
    wing = -wide + 0.035j
    outline = joined(
        tall, 0.5 * tall - 0.05 * wide, 0.9 * wing + 0.18 * (tall - 0.035j),
        wing, wing - 0.04j, -0.006j - 0.1 * wide, 0.75 * wide + 0.004j,
    )  # fmt: skip
    nose: Points = tip[:, None] + outline
    return nose


def _mouth(f: Any) -> Points:
    corner = f.mouth_width + 0.5j * f.smile
    middle = _MIDDLE - 1j * (0.075 + 0.53 * f.face_height)
    # Lips part slowly at first, so that a mouth that is not mapped looks closed.
    opening = _WIDEST_OPENING * f.mouth_height**1.6
    # A cubic's middle lies three quarters of the way to its handles.
    upper, lower = (
        0.55 * f.mouth_width + 1j * (0.5 * f.smile + (side * opening / 2 - f.smile) / 0.75)
        for side in _SIDES
    )
    left = -corner.conj()
    lips = joined(left, -upper.conj(), upper, corner, lower, -lower.conj(), left)
    mouth: Points = middle[:, None] + lips
    return mouth
