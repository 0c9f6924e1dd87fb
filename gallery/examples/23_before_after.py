"""What did a term of training change?

The dark line is the same athlete before it. Most gained in endurance, and the sprinters in
strength too. The athletes are synthetic.
"""

import numpy as np
import pandas as pd

import glyphplot as gp

rng = np.random.default_rng(2)
tests = ["endurance", "strength", "speed", "agility", "balance", "flexibility"]
names = [f"{kind} {i}" for kind in ("Runner", "Sprinter") for i in range(1, 7)]
before = pd.DataFrame(rng.uniform(35, 70, (12, 6)).round(), names, tests)
after = before + rng.normal(0, 6, before.shape).round()
after["endurance"] += 20
after.loc["Sprinter 1":, "strength"] += 20
reference = {"before training": before}
plot = gp.stars(after, scale=(20, 100), reference=reference, ncols=4, title="Synthetic test scores")
plot.save("before-after.png")
