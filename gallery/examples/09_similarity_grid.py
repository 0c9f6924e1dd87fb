"""Do states that are alike also lie near each other?

The grid knows only the eight statistics, yet much of the South gathers in one corner.
"""

import glyphplot as gp

states = gp.load_dataset("states").drop(columns=["longitude", "latitude", "abbreviation"])
states.glyph.stars(layout="similar", color="region", ncols=10, order="similar").save("similar.png")
