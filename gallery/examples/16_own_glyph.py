"""Are bars easier to read than rays?

A glyph of your own needs only its vertices. Scales, layouts, colours, the marks for missing values
and the key come with `gp.Glyph`.
"""

import numpy as np

import glyphplot as gp


class Bars(gp.Glyph):
    """A bar for each column, on a common baseline."""

    blank = 1.0

    def shape(self, values, missing):
        edges = np.linspace(-0.9, 0.9, values.shape[1] + 1)
        parts = []
        for i, column in enumerate(values.T):
            x = np.tile(edges[[i, i + 1, i + 1, i]], (len(column), 1))
            y = np.outer(0.1 + 1.6 * column, [0, 0, 1, 1]) - 0.9
            parts.append(gp.Part(np.stack([x, y], axis=-1), shows=i, fill="wash", width=0.7))
        return parts


cars = gp.load_dataset("mtcars")
bars = Bars(["mpg", "drat", "qsec", "wt", "disp", "hp"])
gp.plot(cars, bars, color="cyl", sort="mpg").save("own-glyph.png")
