"""How do five classifiers divide the same plane?

Least squares and LDA draw straight lines, QDA curves, and nearest neighbours grow more ragged as
k falls. Each sees only the lengths of the bill and the flipper.
"""

import matplotlib.pyplot as plt

import glyphplot as gp

x, y = "bill_length_mm", "flipper_length_mm"
penguins = gp.load_dataset("penguins").dropna(subset=[x, y])
classifiers = [
    gp.LeastSquares("species"),
    gp.LDA("species"),
    gp.QDA("species"),
    gp.KNN("species", k=15),
    gp.KNN("species", k=1),
]
figure, axes = plt.subplots(2, 3, figsize=(12, 7.5), layout="constrained")
spec = None
for ax, classifier in zip(axes.flat, classifiers, strict=False):
    plot = penguins.glyph.points(spec, x=x, y=y, color=classifier, ax=ax, legend=False)
    ax.set_title(plot.classification.summary, fontsize=10)
    spec = plot.spec
plot.draw_key(axes[1, 2])
figure.savefig("five-classifiers.png")
