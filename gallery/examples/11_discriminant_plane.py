"""Can four measurements tell the penguin species apart?

For all but five birds, which lie on the border between Adelie and Chinstrap.
"""

import glyphplot as gp

measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
penguins = gp.load_dataset("penguins").dropna(subset=measurements)
plot = penguins.glyph.faces(
    measurements, color=gp.LDA("species"), layout="discriminant", label=False
)
plot.save("discriminant.png")
