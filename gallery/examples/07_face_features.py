"""What does each of the twenty face features do?

Each trio has one feature at 0, 0.5 and 1, and the others neutral.
"""

import pandas as pd

import glyphplot as gp

names = gp.Face.feature_names
rows = {
    f"{feature} {value:g}": dict.fromkeys(names, 0.5) | {feature: value}
    for feature in names
    for value in (0, 0.5, 1)
}
table = pd.DataFrame.from_dict(rows, orient="index")
table.glyph.faces(scale=(0, 1), ncols=12, key=False).save("face-features.png")
