"""How do five classifiers divide the same plane?

Least squares and LDA draw straight lines, QDA curves, and nearest neighbours grow more ragged as
k falls. Each sees only the lengths of the bill and the flipper.
"""

import matplotlib.pyplot as plt

import glyphplot as gp

lengths = ["bill_length_mm", "flipper_length_mm"]
penguins = gp.load_dataset("penguins").dropna(subset=lengths)
classifiers = [
    gp.LeastSquares("species", lengths),
    gp.LDA("species", lengths),
    gp.QDA("species", lengths),
    gp.KNN("species", lengths, k=15),
    gp.KNN("species", lengths, k=1),
]
figure, axes = plt.subplots(2, 3, figsize=(14, 8.5), layout="constrained")
plots = []
for ax, classifier in zip(axes.flat, classifiers, strict=False):
    plot = penguins.glyph.thermometers(
        ["body_mass_g"], x=lengths[0], y=lengths[1], color=classifier,
        ax=ax, key=False, legend=False, label=False,
    )  # fmt: skip
    ax.set_title(plot.classification.summary)
    plots.append(plot)
plots[1].draw_key(axes[1, 2])
figure.savefig("five-classifiers.png")
