"""How little does a glyph of your own need?

Only its vertices: this one is a row of dots on stems. Scales, layouts, colours, the marks for
missing values and the key come with `gp.Glyph`.
"""

import numpy as np

import glyphplot as gp


class Lollipops(gp.Glyph):
    """A stem for each column, on a common baseline."""

    blank = 1.0

    def shape(self, values, missing):
        turns = np.exp(2j * np.pi * np.arange(24) / 24)
        parts = []
        for i, x in enumerate(np.linspace(-0.75, 0.75, values.shape[1])):
            tips = x + 1j * (1.45 * values[:, i : i + 1] - 0.6)
            stems = np.hstack([tips.real - 0.85j, tips])
            parts.append(gp.Part(stems, shows=i, closed=False))
            parts.append(gp.Part(tips + 0.11 * turns, shows=i, fill="color"))
        return parts


cars = gp.load_dataset("mtcars")
lollipops = Lollipops(["mpg", "drat", "qsec", "wt", "disp", "hp"])
gp.plot(cars, lollipops, color="cyl", sort="mpg").save("own-glyph.png")
