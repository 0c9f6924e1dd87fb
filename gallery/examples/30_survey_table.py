"""Which team is unhappy, and about what?

Support is, about its workload above all. Each bar has the team's answers, with those who disagree
to the left of the line. The survey is synthetic.
"""

import numpy as np
import pandas as pd

ANSWERS = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
ITEMS = ["My pay is fair", "My workload is fine", "I am heard", "I learn", "I would stay"]
MOODS = {
    "Design": [0.1, 0.4, 0.9, 1.1, 0.8],
    "Engineering": [1.0, 0.1, 0.3, 0.7, 0.5],
    "Sales": [0.4, 0.3, 0.2, -0.4, 0.1],
    "Support": [-0.7, -1.4, -0.5, -0.1, -0.8],
}

rng = np.random.default_rng(0)
teams = np.repeat(list(MOODS), [45, 180, 95, 120])
scores = np.array([MOODS[team] for team in teams]) + rng.normal(2, 1, (len(teams), len(ITEMS)))
survey = pd.DataFrame(ANSWERS[scores.round().clip(0, 4).astype(int)], columns=ITEMS)
plot = survey.assign(team=teams).glyph.stars(
    by="team", layout="table", figsize=(7, None), title="A synthetic staff survey"
)
plot.save("survey-table.png")
