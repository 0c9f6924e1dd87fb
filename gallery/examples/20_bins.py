"""What makes one diamond dearer than another of the same weight?

Its clarity and its colour. Each star is the median of the diamonds in its cell.
"""

import glyphplot as gp

gems = gp.load_dataset("diamonds").query("carat < 2.5")
gems.glyph.stars(["clarity", "color", "cut"], x="carat", y="price").save("bins.png")
