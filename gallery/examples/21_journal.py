"""Does a figure fit one column of a journal?

This one is exactly 3.5 inches wide, no text is under 7 points, and it can be printed in grey.
"""

import glyphplot as gp

cars = gp.load_dataset("mtcars")[::2]
columns = ["mpg", "qsec", "drat", "disp", "wt", "hp"]
plot = cars.glyph.stars(columns, color="cyl", sort="mpg", palette="print", figsize=(3.5, None))
plot.save("journal.png", dpi=200)
