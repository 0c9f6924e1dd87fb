"""Pies, bars and lines at x and y, beside what matplotlib's users write by hand."""

import io

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import PatchCollection
from matplotlib.patches import Wedge

import glyphplot as gp

from .harness import DPI, FIGSIZE, seconds, show, table

COLUMNS = [f"v{i}" for i in range(2, 8)]
COLORS = [f"C{i}" for i in range(len(COLUMNS))]
# A glyph's width, in the units of x and y.
WIDTH = 0.02
INSETS = {
    "pies": lambda ax, row: ax.pie(row, colors=COLORS),
    "bars": lambda ax, row: ax.bar(range(len(row)), row, color=COLORS),
    "lines": lambda ax, row: ax.plot(row),
}


def ours(kind, data):
    options = {"x": "v0", "y": "v1", "size": WIDTH * 450, "label": False, "key": False}
    getattr(gp, kind)(data, COLUMNS, figsize=FIGSIZE, **options).save(io.BytesIO())


def inset_loop(kind, data):
    figure, ax = plt.subplots(figsize=FIGSIZE)
    for (x, y), row in zip(data[["v0", "v1"]].to_numpy(), data[COLUMNS].to_numpy(), strict=True):
        inset = ax.inset_axes((x - WIDTH / 2, y - WIDTH / 2, WIDTH, WIDTH), transform=ax.transData)
        INSETS[kind](inset, row)
        inset.set_axis_off()
    figure.savefig(io.BytesIO(), dpi=DPI)


def wedges(kind, data):
    figure, ax = plt.subplots(figsize=FIGSIZE)
    values = data[COLUMNS].to_numpy()
    ends = np.pad(360 * values.cumsum(axis=1) / values.sum(axis=1, keepdims=True), [(0, 0), (1, 0)])
    patches = [
        Wedge(center, WIDTH / 2, *row[i : i + 2])
        for center, row in zip(data[["v0", "v1"]].to_numpy(), ends, strict=True)
        for i in range(len(COLUMNS))
    ]
    ax.add_collection(PatchCollection(patches, facecolors=COLORS))
    figure.savefig(io.BytesIO(), dpi=DPI)


def row(kind, rows, peer_name, peer):
    data = table(rows)
    mine, theirs = seconds(lambda: ours(kind, data)), seconds(lambda: peer(kind, data), budget=1)
    return f"{rows:,} {kind}", f"{mine:.3f}", peer_name, f"{theirs:.2f}", f"{theirs / mine:.0f}x"


def run():
    cases = [(kind, 1_000, "an inset Axes for each", inset_loop) for kind in INSETS]
    cases.append(("pies", 10_000, "a PatchCollection of wedges", wedges))
    show("Glyphs at x and y", ["Work", "Our s", "Peer", "Its s", "Speed"], (row(*c) for c in cases))
