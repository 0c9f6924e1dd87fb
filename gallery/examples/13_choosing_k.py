"""How many neighbours should vote on a penguin's sex?

One neighbour makes no mistakes on its own training rows, but that promise is not kept on others.
"""

import matplotlib.pyplot as plt
import numpy as np

import glyphplot as gp

measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
penguins = gp.load_dataset("penguins").dropna()
train = np.random.default_rng(0).random(len(penguins)) < 0.6
chosen = gp.KNN("sex", measurements, k="auto", train=train).classify(penguins)
errors = chosen.errors_by_k
errors["test"] = [
    gp.KNN("sex", measurements, k=k, train=train).classify(penguins).error for k in errors.index
]
figure, ax = plt.subplots(figsize=(6.5, 4), layout="constrained")
errors.plot(ax=ax, logx=True, marker=".", ylabel="Share wrong", title=chosen.summary)
ax.axvline(chosen.k, color="0.6", linestyle=":")
ax.set_xticks([1, 2, 5, 10, 20, 50], ["1", "2", "5", "10", "20", "50"])
figure.savefig("choosing-k.png")
