"""How does one player stand against the league?

She creates far more than she defends. The league is synthetic, and each spoke ranks its players.
"""

import numpy as np
import pandas as pd

rng = np.random.default_rng(4)
attack = rng.normal(size=(180, 1))
usual = {"goals": 0.3, "shots": 2, "assists": 0.2, "dribbles": 1.5, "passes": 40, "tackles": 2,
         "blocks": 1, "headers won": 1.6}  # fmt: skip
leaning = np.array([0.5, 0.4, 0.4, 0.4, 0.05, -0.3, -0.4, -0.2])
per_game = np.exp(attack * leaning + rng.normal(0, 0.25, (180, 8))) * list(usual.values())
league = pd.DataFrame(per_game, [f"Player {i + 1}" for i in range(180)], list(usual)).round(2)
player = league.assists.nlargest(8).index[-1]
plot = league.glyph.spider(
    scale="rank", rows=[player], reference="median", annotate=True, start_angle=90,
    title=f"{player}, per game (synthetic)",
)  # fmt: skip
plot.save("profile.png")
