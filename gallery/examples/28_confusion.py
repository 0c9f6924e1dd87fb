"""Which diamonds does a fitted pipeline take for another cut?

It knows a fair cut by its depth. It takes a very good cut for a premium one if the table is wide,
and for an ideal one if that is narrow. The model never saw these 10,788 diamonds.
"""

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import glyphplot as gp

gems = gp.load_dataset("diamonds")
test = gems.sample(frac=0.2, random_state=0)
train = gems.drop(test.index)
columns = ["depth", "table", "carat", "price"]
model = make_pipeline(StandardScaler(), DecisionTreeClassifier(max_depth=8, random_state=0))
model.fit(train[columns], train.cut)
test.glyph.stars(columns, by=["cut", gp.Classifier(model, "cut", fitted=True)]).save(
    "confusion.png"
)
