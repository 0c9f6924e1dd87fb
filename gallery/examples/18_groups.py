"""How do diamonds of each cut and colour differ?

Each glyph is the median of its cell, from 53,940 diamonds. Stones of a poorer colour are larger,
and a fair cut is deep.
"""

import glyphplot as gp

gems = gp.load_dataset("diamonds")
columns = ["carat", "price", "depth", "table"]
gems.glyph.stars(columns, by=["cut", "color"], color="cut").save("groups.png")
