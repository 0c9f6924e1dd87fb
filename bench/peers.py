"""Table to finished 1600 x 1600 PNG, beside R and ChernoffFace. Both sides draw no key."""

import importlib.util
import json
import logging
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import glyphplot as gp

from .harness import DPI, FIGSIZE, isolated, seconds, show, table

THERMOMETER_POINTS = 4
# The glyph, the rows, and whether they are labelled.
CASES = [
    ("faces", 100, True),
    ("faces", 1_000, True),
    ("stars", 10_000, True),
    ("stars", 100_000, False),
    ("segments", 1_000, False),
    ("segments", 10_000, False),
    ("spider", 10_000, False),
    ("thermometers", 100_000, False),
]


def table_for(kind, rows):
    return table(rows, 15 if kind == "faces" else 10)


def ours(kind, data, labelled, out):
    options = {"key": False, "label": labelled, "by": False, "figsize": FIGSIZE}
    if kind == "thermometers":
        options |= {"features": ["v0", "v1", "v2"], "x": "v3", "y": "v4"}
        options["size"] = THERMOMETER_POINTS
    return seconds(lambda: getattr(data.glyph, kind)(**options).save(out))


def chernoff_face(kind, data, labelled, out):
    if importlib.util.find_spec("ChernoffFace") is None:
        return None
    from ChernoffFace import chernoff_face

    logging.disable(logging.WARNING)  # It logs a line for each face.

    def draw():
        titles = [str(name) for name in data.index]
        chernoff_face(data.to_numpy(), titles=titles, figsize=FIGSIZE).savefig(out, dpi=DPI)

    return seconds(draw)


def compare(folder, kind, rows, labelled):
    out, source = folder / "out.png", folder / "table.csv"

    def python(who):
        return isolated(sys.executable, "-m", "bench.peers", who, kind, rows, labelled, out)

    mine, memory = python("ours")
    cells = [f"{kind}, {rows:,}{', labelled' * labelled}", f"{mine:.3f}", f"{memory:.0f}"]
    cells.append(out.stat().st_size // 1000)
    table_for(kind, rows).to_csv(source, index=False)
    script = Path(__file__).with_name("peers.R")
    r = shutil.which("Rscript") and isolated(
        "Rscript", script, kind, source, out, labelled, THERMOMETER_POINTS
    )
    if r:
        cells += [f"{r[0]:.2f}", f"{r[1]:.0f}", out.stat().st_size // 1000, f"{r[0] / mine:.1f}x"]
    else:
        cells += ["absent"] * 4
    if kind != "faces":
        return [*cells, ""]
    other = python("chernoff_face")
    return [*cells, f"{other[0] / mine:.0f}x ({other[0]:.1f} s)" if other else "absent"]


def run():
    header = ["Work", "Our s", "MB", "kB", "R's s", "MB", "kB", "Over R", "Over ChernoffFace"]
    with tempfile.TemporaryDirectory() as folder:
        show("Beside the peers", header, (compare(Path(folder), *case) for case in CASES))


if __name__ == "__main__":
    # Thousands of labels are too small to read, here as in R.
    warnings.simplefilter("ignore", gp.GlyphWarning)
    who, kind, rows, labelled, out = sys.argv[1:]
    print(json.dumps(globals()[who](kind, table_for(kind, int(rows)), labelled == "True", out)))
