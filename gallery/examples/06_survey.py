"""Who watches television instead of studying?

A synthetic student survey, with numbers, booleans and categories, in all five glyphs. It was made
so that TV takes time from homework and sleep. The faces use the classic order of features.
"""

import numpy as np
import pandas as pd

import glyphplot  # noqa: F401

rng, n = np.random.default_rng(3), 18
habit = rng.random(n)


def noisy(low, high):
    return np.round(low + (high - low) * np.clip(habit + rng.normal(0, 0.15, n), 0, 1))


def ordered(codes, levels):
    return pd.Categorical.from_codes(codes.astype(int), levels, ordered=True)


survey = pd.DataFrame(
    {
        "TV hours": noisy(1, 25),
        "homework hours": noisy(22, 4),
        "classes": rng.integers(3, 7, n),
        "gender": rng.choice(["female", "male", "non-binary"], n, p=[0.45, 0.45, 0.1]),
        "class year": ordered(rng.integers(4, size=n), ["first", "second", "third", "fourth"]),
        "loves TV": ordered(noisy(0, 2), ["no", "a bit", "a lot"]),
        "social media hours": noisy(3, 20),
        "streams": habit + rng.normal(0, 0.2, n) > 0.4,
        "sleep hours": noisy(9, 5),
        "device": rng.choice(["laptop", "phone", "TV set"], n),
        "major": rng.choice(["arts", "biology", "law", "maths"], n),
        "loves sports": rng.random(n) > 0.5,
    },
    index=[f"student {i + 1}" for i in range(n)],
)
columns, options = list(survey), {"sort": "TV hours", "title": "A synthetic survey"}
survey.glyph.faces(columns, order="classic", **options).save("survey-faces.png")
survey.glyph.stars(columns, **options).save("survey-stars.png")
survey.glyph.segments(columns, **options).save("survey-segments.png")
three = ["TV hours", "homework hours", "sleep hours"]
survey.glyph.thermometers(three, color="major", **options).save("survey-thermometers.png")
extremes = survey["TV hours"].agg(["idxmin", "idxmax"]).tolist()
survey.glyph.spider(columns, rows=extremes, title=options["title"]).save("survey-spider.png")
