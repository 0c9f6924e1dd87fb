"""Chernoff faces with twenty features.

A part's size never depends on the head's, so each feature changes its own part alone. All lengths
are in glyph radii, and chosen so that the largest parts fit the smallest head. Features that
are not mapped leave room for those that are, so a face of few columns has bolder ones.
"""

from dataclasses import dataclass
from types import MappingProxyType, SimpleNamespace
from typing import Any

import numpy as np

from ..arrays import Floats, Mask, Points, any_in_row
from ..drawing.curves import ellipse, joined
from ..drawing.shape import Part, features_of
from .base import Glyph
from .hair import STYLES, hair_outline

# Each feature's measure at a value of 0 and of 1, the most noticeable first: in a face that has
# every feature mapped, and then in one where the others leave it room.
_RANGES = {
    "smile": ((-0.15, 0.15), (-0.368, 0.359)),  # how far the mouth's corners are above its middle
    "face_height": ((0.66, 0.86), (0.751, 0.998)),  # half
    "eye_height": ((0.052, 0.145), (0.028, 0.241)),  # half
    "brow_slant": ((-0.05, 0.062), (-0.194, 0.194)),  # how far the inner end is above the middle
    "face_width": ((0.59, 0.79), (0.768, 0.899)),  # half
    "mouth_width": ((0.14, 0.285), (0.18, 0.488)),  # half
    "nose_height": ((0.075, 0.28), (0.08, 0.525)),
    "hair_height": ((0.04, 0.2), (0.0, 0.033)),
    "face_shape": ((0.0, 1.0), (0.626, 1.0)),  # from a pointed chin to a square jaw
    "mouth_height": ((0.0, 0.14), (0.0, 0.16)),  # how wide open
    "eye_width": ((0.095, 0.162), (0.12, 0.193)),  # half
    "hair_style": ((0.0, 1.0), (0.0, 1.0)),
    "hair_width": ((0.025, 0.23), (0.04, 0.17)),
    "nose_width": ((0.03, 0.11), (0.025, 0.175)),  # half
    "ear_height": ((0.09, 0.22), (0.06, 0.3)),  # half
    "ear_width": ((0.085, 0.225), (0.06, 0.16)),  # half
    "eye_spacing": ((0.0, 1.0), (0.0, 1.0)),  # the share of the room that the head leaves
    "brow_height": ((0.0, 1.0), (0.0, 1.0)),  # likewise
    "pupil_size": ((0.038, 0.084), (0.035, 0.125)),  # radius
    "gaze": ((-0.85, 0.85), (-0.9, 0.9)),  # the share of the pupil's room
}
# How much of the room each feature takes from the others when it is mapped.
_CROWDING = {
    "face_width": 0.3, "mouth_width": 0.25, "hair_height": 0.6, "face_shape": 0.3,
    "mouth_height": 0.35, "eye_width": 0.2, "hair_style": 1.0, "hair_width": 0.35,
    "ear_width": 0.4, "eye_spacing": 0.6, "brow_height": 0.5, "nose_width": 0.1,
}  # fmt: skip
# Other lengths, likewise in a crowded face and in a roomy one.
_FIXED = {
    "middle": (-0.135, -0.019),  # the head sits low, to leave room for hair
    "eye_drop": (0.025, 0.063),
    "brow_half": (0.112, 0.162),
    "brow_gap": (0.092, 0.206),  # above the eye
    "nose_drop": (0.29, 0.141),  # as a share of the head's half height
    "mouth_drop": (0.53, 0.575),
    "brow_weight": (1.4, 1.9),
    "fringe": (0.85, 0.133),  # how much of its length the hair over the forehead has
}
_CLASSIC = (
    "face_height", "face_width", "face_shape", "mouth_height", "mouth_width", "smile",
    "eye_height", "eye_width", "hair_height", "hair_width", "hair_style", "nose_height",
    "nose_width", "ear_width", "ear_height",
    "brow_slant", "brow_height", "eye_spacing", "pupil_size", "gaze",
)  # fmt: skip
_GAP_SYMBOLS = {"height": "↕", "size": "↕", "width": "↔", "gaze": "↔"}
_CROWN_HANDLE = 0.6
_LIPS = 0.045

# An array for each name in _RANGES, with an entry for each face, and a number for each in _FIXED.
_Measures = SimpleNamespace


@dataclass(frozen=True, eq=False)
class Face(Glyph):
    """A Chernoff face. Columns go to its features in this order:

    smile, face_height, eye_height, brow_slant, face_width, mouth_width, nose_height, hair_height,
    face_shape, mouth_height, eye_width, hair_style, hair_width, nose_width, ear_height, ear_width,
    eye_spacing, brow_height, pupil_size, gaze.

    A column of unordered levels, or of yes and no, skips the smile and the brows.
    ``order="classic"`` uses the order of R's ``aplpack::faces`` instead.
    """

    feature_names = tuple(_RANGES)
    feature_orders = MappingProxyType({"classic": _CLASSIC})
    loaded_features = ("smile", "brow_slant", "brow_height")
    # One face behind another cannot be read.
    reference_in_key = True
    reference_caption = "Small and grey"
    gap_symbols = MappingProxyType(
        {name: _GAP_SYMBOLS.get(name.split("_")[-1], "~") for name in _RANGES}
    )

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        f = self._measures(values)
        eyes = _eye_centres(f)
        head = f.face_width + 1j * f.face_height
        hair = (
            hair_outline(head, f.hair_width + 1j * f.hair_height, f.hair_style, f.fringe) + f.center
        )
        ears = ellipse(_ear_centres(f), f.ear_width[:, None], f.ear_height[:, None])
        whites = ellipse(eyes, f.eye_width[:, None], f.eye_height[:, None])

        def part(vertices: Points, shows: str, **style: Any) -> Part:
            return Part(vertices, shows=shows.split(), **{"line": "shade", "curved": True, **style})

        parts = [
            part(ears, "ear_width ear_height", fill="pale"),
            part(_head(f), "face_height face_width face_shape", fill="pale"),
            part(hair, "hair_height hair_width hair_style", fill="color", curved=False),
            part(whites, "eye_height eye_width eye_spacing", fill="white", width=0.8),
            part(_pupils(f, eyes), "pupil_size gaze", fill="shade", line=None, width=0.7),
            part(_brows(f, eyes), "brow_slant brow_height", closed=False, width=f.brow_weight),
            part(_nose(f), "nose_height nose_width", fill=f.nose_fill, closed=False, width=0.9),
            part(_mouth(f), "smile mouth_width mouth_height", fill="shade", width=1.1),
        ]
        if "mouth_height" in f.mapped:
            # Teeth tell an open mouth from a curved one.
            shown = ~any_in_row(missing[:, features_of(self, parts[-1])])
            parts.append(
                Part(
                    _mouth(f, 0.45), fill="white", line="shade", width=0.5, curved=True, where=shown
                )
            )
        return parts

    def arrow_positions(self, values: Floats, outside: object, parts: object) -> Points:
        f = self._measures(values)
        eye = _eye_centres(f)[:, 0]
        ear = _ear_centres(f)[:, 0]
        nose = _nose(f)
        mouth = _mouth(f)
        chin = f.center - 1j * f.face_height
        crown = f.center + 1j * f.face_height
        cheek = 0.86 * f.face_width + f.center - 0.38j
        brow = eye + 1j * _brow_lift(f)
        spots = {
            "smile": mouth[:, 3] + 0.13, "mouth_width": mouth[:, 0] - 0.13,
            "mouth_height": chin + 0.1j + 0.26, "face_height": chin + 0.08j,
            "face_width": cheek, "face_shape": -cheek.conj(),
            "eye_height": eye - 0.22j, "eye_width": eye + f.eye_width + 0.08,
            "eye_spacing": -(eye + f.eye_width + 0.08).conj(),
            "pupil_size": -(eye - 0.22j).conj(), "gaze": -eye.conj(),
            "brow_slant": brow + 0.12j, "brow_height": -(brow + 0.12j).conj(),
            "nose_height": nose[:, 0] + 0.1j, "nose_width": nose[:, 3] + 0.09,
            "hair_height": crown + 0.03j, "hair_width": 0.85 * f.face_width + 0.65 * crown,
            "hair_style": -0.85 * f.face_width + 0.65 * crown,
            "ear_height": ear + 0.08, "ear_width": -(ear + 0.08).conj(),
        }  # fmt: skip
        return joined(*(spots[name] for name in self.feature_names))

    def half_extents(self, values: Floats) -> Floats:
        if self.glyph_context.on_grid:
            return super().half_extents(values)
        f = self._measures(values)
        return np.column_stack([f.face_width + f.ear_width, f.face_height - f.middle + 0.03])

    def key_steps(self, feature: str) -> int:
        return STYLES if feature == "hair_style" else 2

    def _measures(self, values: Floats) -> _Measures:
        """Each feature's length for each face, and the lengths that all share."""
        mapped = {self.feature_names[i] for i in self.glyph_context.mapped}
        room = max(0, 1 - sum(_CROWDING.get(name, 0) for name in mapped))
        f = SimpleNamespace(mapped=mapped)
        for name, (crowded, roomy) in _FIXED.items():
            setattr(f, name, crowded + room * (roomy - crowded))
        for (name, ranges), column in zip(_RANGES.items(), values.T, strict=True):
            low, high = np.array([1 - room, room]) @ ranges
            setattr(f, name, low + (high - low) * column)
        # Thin lines that move or stretch are seen better if they are heavier.
        if "mouth_height" not in mapped:
            f.mouth_height = np.full(len(values), _LIPS * (1.8 if "mouth_width" in mapped else 1))
        if "brow_height" in mapped:
            f.brow_weight *= 1.45
        f.center = 1j * f.middle
        f.nose_fill = "color" if mapped & {"nose_height", "nose_width"} else None
        return f


def _mirrored(right: Points) -> Points:
    return np.stack([right, -right.conj()], axis=1)


def _eye_centres(f: _Measures) -> Points:
    closest, widest = 0.17 + 0.11 * f.face_width, 0.57 * f.face_width
    return _mirrored(closest + (widest - closest) * f.eye_spacing + f.center - 1j * f.eye_drop)


def _ear_centres(f: _Measures) -> Points:
    return _mirrored(f.face_width - 0.02 + f.center - 0.075j)


def _head(f: _Measures) -> Points:
    wide, tall = f.face_width, 1j * f.face_height
    cheek = 0.44 + 0.42 * f.face_shape
    chin = 0.41 + 0.42 * f.face_shape
    right = joined(
        tall, tall + _CROWN_HANDLE * wide, wide + _CROWN_HANDLE * tall,
        wide, wide - cheek * tall, chin * wide - tall,
    )  # fmt: skip
    head: Points = np.column_stack([right, -tall, -right.conj()[:, ::-1]]) + f.center
    return head


def _pupils(f: _Measures, eyes: Points) -> Points:
    """Round pupils, flattened where the lids would cut them."""
    shift = f.gaze * (f.eye_width - f.pupil_size)
    # An ellipse of the pupil's width and this height stays inside the eye at that shift.
    room = f.eye_height * np.sqrt(1 - np.abs(shift) / f.eye_width)
    height = np.minimum(f.pupil_size, 0.98 * room)
    return ellipse(eyes + shift[:, None], f.pupil_size[:, None], height[:, None])


def _brow_lift(f: _Measures) -> Floats:
    """From the middle of an eye up to the middle of its brow, which rides on it."""
    lowest: Floats = f.eye_height + f.brow_gap
    if "brow_height" not in f.mapped:
        return np.asarray(lowest + 0.02 * f.face_height)
    return np.asarray(lowest + (0.53 * f.face_height - lowest) * f.brow_height)


def _brows(f: _Measures, eyes: Points) -> Points:
    middle = eyes[:, 0] + 1j * _brow_lift(f)
    half = f.brow_half - 1j * f.brow_slant
    arch = 0.032j
    return _mirrored(
        middle[:, None] + joined(-half, arch - half / 3, arch + half / 3, half) - arch / 2
    )


def _nose(f: _Measures) -> Points:
    """An open hook, or where it shows a value, a whole nose that can be filled."""
    tip = f.center - 1j * (0.045 + f.nose_drop * f.face_height)
    wide, tall = f.nose_width, 1j * f.nose_height
    if f.nose_fill:
        right = joined(
            tall,
            tall + 0.4 * wide,
            0.3 * tall + 0.45 * wide,
            wide + 0.035j,
            1.15 * wide - 0.01j,
            0.4 * wide,
        )
        outline = np.column_stack([right, 0 * wide, -right.conj()[:, ::-1]])
    else:
        wide, tall = 0.8 * wide, 0.75 * tall
        wing = -wide + 0.035j
        outline = joined(
            tall, 0.5 * tall - 0.05 * wide, 0.9 * wing + 0.18 * (tall - 0.035j),
            wing, wing - 0.04j, -0.006j - 0.1 * wide, 0.75 * wide + 0.004j,
        )  # fmt: skip
    nose: Points = tip[:, None] + outline
    return nose


def _mouth(f: _Measures, depth: float = 1.0) -> Points:
    """The lips, or the upper lip and a line at this share of the way to the lower."""
    corner = f.mouth_width + 0.5j * f.smile
    middle = f.center - 1j * (0.075 + f.mouth_drop * f.face_height)
    # A cubic's middle lies three quarters of the way to its handles.
    upper, lower = (
        0.62 * f.mouth_width + 1j * (0.5 * f.smile + (side * f.mouth_height - f.smile) / 0.75)
        for side in (0.5, 0.5 - depth)
    )
    left = -corner.conj()
    lips = joined(left, -upper.conj(), upper, corner, lower, -lower.conj(), left)
    mouth: Points = middle[:, None] + lips
    return mouth
