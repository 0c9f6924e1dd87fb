"""What if missing a Chinstrap costs twenty times as much?

The boundary moves into Adelie territory: fewer Chinstraps are missed, for more false alarms.
"""

import matplotlib.pyplot as plt
import pandas as pd

import glyphplot as gp

bill, species = ["bill_length_mm", "bill_depth_mm"], ["Adelie", "Chinstrap"]
penguins = gp.load_dataset("penguins").dropna(subset=bill).query("species != 'Gentoo'")
figure, axes = plt.subplots(1, 2, figsize=(13, 4.5), layout="constrained")
for ax, cost in zip(axes, (1, 20), strict=True):
    loss = pd.DataFrame([[0, 1], [cost, 0]], index=species, columns=species)
    penguins.glyph.points(
        x=bill[0], y=bill[1], color=gp.LDA("species", loss=loss),
        ax=ax, key="right", title=f"A missed Chinstrap costs {cost}",
    )  # fmt: skip
figure.savefig("loss-matrix.png")
