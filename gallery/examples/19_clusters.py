"""What kinds of diamond are there?

With no options, a long table is drawn as its groups, here mostly classes of weight. The oddest
rows have a length that was mistyped or left at zero.
"""

import glyphplot as gp

gp.load_dataset("diamonds").glyph.stars().save("clusters.png")
