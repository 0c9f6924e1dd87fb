"""Which handwritten digits does LDA misread?

Each star has a ray for each of 64 pixels. LDA learns from all 1,797 digits (Alpaydin and Kaynak's,
as bundled with scikit-learn), and the first 200 are drawn, with the true digit on each mistake.
"""

from sklearn.datasets import load_digits

import glyphplot as gp

digits = load_digits(as_frame=True).frame.rename(columns={"target": "digit"})
digits.columns = digits.columns.str.removeprefix("pixel_")
classifier = gp.LDA("digit")
plot = digits.glyph.stars(
    rows=range(200), color=classifier, layout="similar", scale=(0, 16), rays=False, label=False
)
plot.save("digits.png")
