"""What does a thrifty car give up?

From left to right and down, fuel economy rises and the star swings away from size and power.
The dark line is the average car.
"""

import glyphplot as gp

cars = gp.load_dataset("mtcars")
columns = ["mpg", "qsec", "drat", "disp", "wt", "hp"]
cars.glyph.stars(columns, sort="mpg", reference="mean", order="similar").save("stars.png")
