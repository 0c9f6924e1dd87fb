"""By how much do the kinds of diamond differ?

The table has each group's medians and their spread, the shares of each grade, and the oddest rows
with the value that sets them apart.
"""

import glyphplot as gp

gp.load_dataset("diamonds").glyph.stars(layout="table").save("table.png")
