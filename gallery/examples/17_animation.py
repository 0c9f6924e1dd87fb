"""How does a penguin's face change from the lightest of its species to the heaviest?

Each frame shows a running mean of each species' birds, in order of weight, on fixed scales.
"""

import numpy as np
from matplotlib.animation import FuncAnimation

import glyphplot as gp

measurements = ["body_mass_g", "flipper_length_mm", "bill_length_mm", "bill_depth_mm"]
penguins = gp.load_dataset("penguins").dropna(subset=measurements)
weight_rank = penguins.groupby("species").body_mass_g.rank(pct=True)


def typical(rank):
    near = penguins[(weight_rank - rank).abs() < 0.12]
    return near.groupby("species")[measurements].mean()


spec = penguins.glyph.faces(measurements).spec
plot = typical(0).glyph.faces(spec, color="species", legend=False)
ranks = (1 - np.cos(np.linspace(0, 2 * np.pi, 24, endpoint=False))) / 2
animation = FuncAnimation(plot.figure, lambda rank: plot.artist.set_data(typical(rank)), ranks)
animation.save("animation.gif", writer="pillow", fps=8)
