"""How do an economy car, a sports car and a limousine differ?

Each spoke is scaled against all 32 cars. The Honda and the Cadillac are near opposites.
"""

import glyphplot as gp

cars = gp.load_dataset("mtcars")
plot = cars.glyph.spider(
    ["mpg", "drat", "qsec", "wt", "disp", "hp"],
    rows=["Honda Civic", "Ferrari Dino", "Cadillac Fleetwood"],
    start_angle=90,
)
plot.save("spider.png")
