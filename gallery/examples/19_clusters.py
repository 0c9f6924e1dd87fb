"""What kinds of diamond are there?

With no options, a long table is drawn as clusters, and the rows that fit none stand apart. Some of
those have a measure that is far out of range.
"""

import glyphplot as gp

gp.load_dataset("diamonds").glyph.stars().save("clusters.png")
