"""Thousands of outlines on one web, as an image of how many cross each pixel."""

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, Ints, Points, Singles

SIDE = 800
# The image reaches this far from the centre, in radii.
EXTENT = 1.01
_SAMPLES_PER_BATCH = 1 << 18
# The opacity of a single line, so that a lone outlier shows.
_LONE = 0.4
_MOST_COLORS = 24


def density_image(
    radii: Floats, directions: Points, colors: Floats, codes: Ints
) -> NDArray[np.uint8]:
    """RGBA bytes, bottom line first. ``radii`` is n x k, NaN where missing."""
    if len(colors) > _MOST_COLORS:
        _, first, merged = np.unique(
            (colors * 7).round(), axis=0, return_index=True, return_inverse=True
        )
        colors = colors[first]
        codes = merged.ravel()[codes]
    counts = np.array([crossings(radii[codes == k], directions) for k in range(len(colors))])
    total = counts.sum(axis=0)
    inked = np.flatnonzero(total)
    image = np.zeros((SIDE * SIDE, 4), dtype=np.uint8)
    if len(inked):
        total = total[inked]
        # Each class counts alike however few its rows, so that a small one shows within a large.
        shares = counts[:, inked] / np.bincount(codes, minlength=len(colors)).clip(1)[:, None]
        # Squares keep two classes' colours apart except where they really mingle.
        weights = ((shares / shares.max(axis=0)) ** 2).astype(np.float32)
        mixed = colors.T.astype(np.float32) @ weights / weights.sum(axis=0)
        busy = max(float(np.percentile(total[:: len(total) // 5000 + 1], 99)), 24)
        depth = np.sqrt(np.clip((total - 1) / busy, 0, 1))
        mixed[:3] *= 1 - 0.45 * depth**3
        mixed[3] *= np.minimum(total, 1) * (_LONE + (1 - _LONE) * depth)
        image[inked] = (mixed * 255 + 0.5).astype(np.uint8).T
    return image.reshape(SIDE, SIDE, 4)


def crossings(radii: Floats, directions: Points) -> Singles:
    """How many outlines cross each pixel of the flattened image."""
    scale = SIDE / 2 / EXTENT
    counts = np.zeros(SIDE * SIDE, dtype=np.float32)
    for j in range(len(directions)):
        ends = radii[:, [j, (j + 1) % len(directions)]]
        steps = (ends[~np.isnan(ends).any(axis=1)] * scale).round().astype(np.intp)
        # Edges with the same two ends are drawn once, which bounds the work however many rows.
        pairs, repeats = np.unique(steps[:, 0] * SIDE + steps[:, 1], return_counts=True)
        start = pairs // SIDE * directions[j]
        span = pairs % SIDE * directions[(j + 1) % len(directions)] - start
        _add_lines(counts, start + (1 + 1j) * SIDE / 2, span, repeats)
    # Lines become three pixels wide, so that one alone survives shrinking the image.
    for step in (1, SIDE):
        counts = counts + np.roll(counts, step) + np.roll(counts, -step)
    return (counts / 3).astype(np.float32, copy=False)


def _add_lines(counts: Singles, start: Points, span: Points, repeats: Ints) -> None:
    """Sample each line about once a pixel, in batches of lines of about one length."""
    samples = np.maximum(np.abs(span.real), np.abs(span.imag)).astype(np.intp) + 1
    order = np.argsort(-samples, kind="stable")
    while len(order):
        count = int(samples[order[0]])
        alike = np.count_nonzero(samples[order[: _SAMPLES_PER_BATCH // count]] >= 0.8 * count)
        lines = order[:alike]
        order = order[alike:]
        along = ((np.arange(count) + 0.5) / count).astype(np.float32)
        x, y = (
            (part(span[lines]).astype(np.float32)[:, None] * along
             + part(start[lines]).astype(np.float32)[:, None]).astype(np.int32)
            for part in (np.real, np.imag)
        )  # fmt: skip
        weights = (repeats[lines] * np.abs(span[lines]) / count).astype(np.float32)
        np.add.at(counts, (y * SIDE + x).ravel(), weights.repeat(count))
