"""Which cars of 1974 resemble each other?

The eight-cylinder cars share one long, unhappy face. The thriftiest four-cylinder cars smile.
"""

import glyphplot as gp

cars = gp.load_dataset("mtcars")
cars.glyph.faces(color="cyl", layout="similar", ncols=8).save("faces.png")
