"""Which measurements tell the penguin species apart?

Long flippers and a shallow bill set the Gentoo apart, and the length of the bill divides the other
two.
"""

import glyphplot as gp

measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
penguins = gp.load_dataset("penguins").dropna(subset=measurements)
plot = penguins.glyph.points(
    measurements, color=gp.LDA("species"), layout="discriminant",
    arrows=True, ellipses=True, regions="posterior",
)  # fmt: skip
plot.save("arrows.png")
