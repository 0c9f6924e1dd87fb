"""The small cases that people meet most: 32 rows with labels and key, the import, and LDA."""

import compileall
import io
import json
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.text import Text

import glyphplot as gp

from .harness import DPI, seconds, show, table

IMPORT = """
import io, time
start = time.perf_counter()
import pandas, matplotlib.pyplot
middle = time.perf_counter()
import glyphplot
imported = time.perf_counter()
draw, cars = glyphplot.faces, glyphplot.load_dataset("mtcars")
loaded = time.perf_counter()
draw(cars).save(io.BytesIO())
print([middle - start, imported - middle, loaded - imported, time.perf_counter() - loaded])
"""


def texts_only(plot):
    """A job that saves a figure of the same size with nothing but the plot's texts."""
    figure, shown = plot.figure, []
    figure.canvas.draw()
    ticks = {text for axis in (plot.ax.xaxis, plot.ax.yaxis) for text in axis.findobj(Text)}
    for text in set(figure.findobj(Text)) - ticks:
        if text.get_text():
            place = text.get_window_extent().min / figure.bbox.size
            shown.append((*place, text.get_text(), text.get_fontproperties()))

    def job():
        bare = plt.figure(figsize=figure.get_size_inches())
        for x, y, text, font in shown:
            bare.text(x, y, text, fontproperties=font)
        bare.savefig(io.BytesIO(), dpi=DPI)

    return job


def beside_text(kind):
    cars = gp.load_dataset("mtcars")
    draw = getattr((cars.iloc[:, :3] if kind == "thermometers" else cars).glyph, kind)
    mine, floor = seconds(lambda: draw().save(io.BytesIO()), 11), seconds(texts_only(draw()), 11)
    return kind, f"{mine:.3f}", f"{floor:.3f}", f"{mine / floor:.2f}"


def lda():
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    x, y = table(100_000, 20), np.random.default_rng(1).integers(3, size=100_000)
    data = x.assign(v0=x.v0 + y / 4, kind=y)
    x = data.drop(columns="kind")
    mine = seconds(lambda: gp.LDA("kind").classify(data).posterior, 11)
    theirs = seconds(lambda: LinearDiscriminantAnalysis().fit(x, y).predict_proba(x), 11)
    return f"{mine:.3f}", f"{theirs:.3f}", f"{theirs / mine:.1f}x"


def run():
    kinds = ["faces", "stars", "segments", "spider", "thermometers"]
    header = ["Glyph", "Our s", "Texts alone, s", "Ratio"]
    show("mtcars with labels and key", header, map(beside_text, kinds))
    compileall.compile_dir(gp.__path__[0], quiet=1)  # As pip does when it installs.
    runs = [json.loads(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(7)]
    header = ["Importing pandas and pyplot", "Importing glyphplot", "Its first use", "The picture"]
    show("Seconds to a first picture", header, [[f"{s:.3f}" for s in np.median(runs, axis=0)]])
    header = ["Ours with leave-one-out, s", "scikit-learn's fit and predict_proba, s", "Speed"]
    show("LDA on 100,000 rows by 20 columns", header, [lda()])
