"""Which of the first penguins were not fully measured?

Number 3 was not measured at all, and the sex of numbers 8 to 11 is unknown. Nothing is filled in.
"""

import glyphplot as gp

penguins = gp.load_dataset("penguins").drop(columns=["species", "island", "year"])
penguins.glyph.stars(rows=range(12)).save("missing-stars.png")
penguins.glyph.faces(rows=range(12)).save("missing-faces.png")
