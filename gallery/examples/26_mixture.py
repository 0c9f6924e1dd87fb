"""How close do three classifiers come to the best possible boundary?

Each synthetic class is a mixture of ten normal distributions, so its Bayes boundary (dashed)
is known. Least squares is too stiff for it, and one neighbour follows the noise.
"""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import glyphplot as gp

rng = np.random.default_rng(7)
means = rng.normal(size=(2, 10, 2)) + np.array([[[1, 0]], [[0, 1]]])
classes = np.repeat([0, 1], 100)
points = means[classes, rng.integers(10, size=200)] + rng.normal(0, 5**-0.5, (200, 2))
table = pd.DataFrame(points, columns=["x", "y"]).assign(kind=np.array(["A", "B"])[classes])

grid = np.stack(np.meshgrid(*[np.linspace(-4, 5, 300)] * 2), axis=-1)
densities = np.exp(-2.5 * ((grid[:, :, None, None] - means) ** 2).sum(axis=-1)).sum(axis=-1)
log_odds = np.log(densities[..., 0] / densities[..., 1])

figure, axes = plt.subplots(
    1, 4, figsize=(13, 3.9), width_ratios=[3, 3, 3, 1.7], layout="constrained"
)
classifiers = [gp.LeastSquares("kind"), gp.KNN("kind", k=15), gp.KNN("kind", k=1)]
spec = None
for ax, classifier in zip(axes, classifiers, strict=False):
    plot = table.glyph.points(spec, x="x", y="y", color=classifier, ax=ax, legend=False)
    spec = plot.spec
    ax.set_title(plot.classification.summary, fontsize=10)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    ax.contour(grid[..., 0], grid[..., 1], log_odds, [0], colors="black", linestyles="dashed")
plot.draw_key(axes[3])
figure.savefig("mixture.png")
