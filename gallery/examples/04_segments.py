"""Did the regions of the United States differ in the 1970s?

Much of the South had large wedges for illiteracy and murder, and small ones for schooling.
"""

import glyphplot as gp

states = gp.load_dataset("states")
columns = ["income", "high_school", "life_expectancy", "frost", "illiteracy", "murder"]
states.glyph.segments(columns, group="region", sort="murder").save("segments.png")
