"""A face's hair: five styles from tidy to wild, and every blend between them."""

import numpy as np

from ..arrays import Floats, Points

# The crown of the head is a superellipse of this power, which its Bézier outline follows.
_CROWN_POWER = 2.155
_TEMPLE_ANGLE = np.radians(16)
_LOCKS = 7
# Along the hair, from the right temple (-1) to the left (1).
_ALONG = np.linspace(-1, 1, 8 * _LOCKS + 1)
_FRINGE = np.linspace(-1, 1, 41)


def _crown(along: Floats) -> Points:
    angle = np.pi / 2 + along * (np.pi / 2 - _TEMPLE_ANGLE)
    x, y = np.cos(angle), np.sin(angle)
    points: Points = (x + 1j * y) / (np.abs(x) ** _CROWN_POWER + y**_CROWN_POWER) ** (
        1 / _CROWN_POWER
    )
    return points


def _saw(along: Floats, teeth: int) -> Floats:
    """0 between teeth, rising straight to 1 at each tip."""
    return 1 - np.abs((along + 1) * teeth % 2 - 1)


def _parted(at: float, depth: float) -> Floats:
    away = np.where(at > _FRINGE, (at - _FRINGE) / (at + 1), (_FRINGE - at) / (1 - at))
    sweep = np.where(at > _FRINGE, 1 + at, 1 - at) ** 0.6
    profile: Floats = 0.05 * (1 - away) + depth * sweep * np.sin(np.pi * away**0.62) * (
        1 - 0.3 * away
    )
    return profile


_OUTER = _crown(_ALONG)
_INNER = _crown(_FRINGE)
_FULLNESS = np.sqrt(1 - _ALONG**8)
_SIDES = np.abs(_OUTER.real) ** 0.7
_TOP = _OUTER.imag**0.8
_TAPER = np.minimum(1, 2.2 * _INNER.imag - 2.2 * _INNER.imag[0]) ** 1.5
# For each style: how far the outline stands out, and how far the fringe hangs, in head heights.
_TUFTS = np.array(
    [
        0.02 + 0 * _ALONG,
        0.025 - 0.045 * np.exp(-np.abs(_ALONG) * 9),
        0.025 - 0.035 * np.exp(-np.abs(_ALONG - 0.3) * 9),
        -0.02 + 0.085 * np.sin(_saw(_ALONG, _LOCKS) * np.pi / 2) ** 0.8,
        -0.035 + 0.125 * _saw(_ALONG, _LOCKS) ** 1.3,
    ]
)
_HANGS = np.array(
    [
        np.maximum(_INNER.imag - 0.7 - 0.04 * (1 - _FRINGE**2), 0),
        _parted(0.0, 0.14),
        _parted(0.3, 0.15),
        (0.08 + 0.1 * np.sin(_saw(_FRINGE, 5) * np.pi / 2)) * _TAPER * (1 - 0.5 * _FRINGE**2),
        (0.06 + 0.19 * _saw(_FRINGE, 5)) * _TAPER * (1 - 0.9 * _FRINGE**2),
    ]
)
STYLES = len(_TUFTS)


def hair_outline(head: Points, thickness: Points, style: Floats, fringe: float) -> Points:
    """A polygon for each head. ``head`` and ``thickness`` hold a width and a height."""
    blend = np.maximum(0, 1 - np.abs(style[:, None] * (STYLES - 1) - np.arange(STYLES)))
    head = head[:, None]
    thickness = thickness[:, None]
    tufts = blend @ _TUFTS
    # Width shows only at the sides and height only on top, so that the two can be told apart.
    across = head.real + (thickness.real * _SIDES + tufts) * _FULLNESS
    up = head.imag + (thickness.imag * _TOP + tufts) * _FULLNESS
    outer = across * _OUTER.real + 1j * up * _OUTER.imag
    inner = head.real * _INNER.real + 1j * head.imag * (_INNER.imag - fringe * blend @ _HANGS)
    return np.concatenate([outer, inner[:, -2:0:-1]], axis=1)
