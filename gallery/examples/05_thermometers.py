"""Do more cylinders always mean a thirstier car?

Nearly: the fill falls from block to block, as the tubes grow taller (power) and wider (weight).
"""

import glyphplot as gp

cars = gp.load_dataset("mtcars")
plot = cars.glyph.thermometers(["mpg", "hp", "wt"], group="cyl", sort="mpg", ascending=False)
plot.save("thermometers.png")
