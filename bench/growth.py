"""Everything else, at a usual size and at ten times that, with the default key."""

import io
import warnings

import numpy as np

import glyphplot as gp

from .harness import seconds, show, table


def classes(rows):
    data, kind = table(rows), np.arange(rows) % 3
    return data.assign(v0=data.v0 + kind, v1=data.v1 + kind % 2, kind=np.array(list("abc"))[kind])


def with_gaps(rows):
    data = classes(rows)
    return data.mask(table(rows, seed=1).reindex(columns=data.columns) < 0.1)


def with_text(rows):
    names = [f"sample number {i}" for i in range(rows)]
    return table(rows).assign(
        name=names, yes=np.resize(["yes", "no"], rows), v0=lambda d: d.v0.astype(str)
    )


def clustered(rows):
    return classes(rows).assign(
        x=np.random.default_rng(2).normal(size=rows), y=lambda d: d.v0 + d.v2
    )


def saved(draw, make=classes, format="png", **options):
    def prepare(size):
        data = make(size)

        def job():
            draw(data, **{"by": False, **options}).save(file := io.BytesIO(), format=format)
            return file.tell()

        return job

    return prepare


def squares(rows):
    import geopandas
    import shapely

    x, y = np.divmod(np.arange(rows), round(rows**0.5))
    return geopandas.GeoDataFrame(table(rows), geometry=shapely.box(x, y, x + 1, y + 1))


def zoomed(rows):
    plot = table(rows).glyph.faces(by=False)
    plot.ax.set(xlim=(-0.5, 7.5), ylim=(-5.5, 0.5))
    return plot.figure.canvas.draw


def tree():
    from sklearn.tree import DecisionTreeClassifier

    return gp.Classifier(DecisionTreeClassifier(max_depth=5), "kind")


def cases():
    classifiers = {
        "LDA": gp.LDA("kind"),
        "LDA, shrunk": gp.LDA("kind", shrinkage=0.1),
        "QDA": gp.QDA("kind"),
        "least squares": gp.LeastSquares("kind"),
        "5-NN": gp.KNN("kind"),
        "k-NN, k chosen": gp.KNN("kind", k="auto"),
        "a tree, 10 folds": tree(),
    }
    kinds = ("auto", "rank", "row")
    lda, at = classifiers["LDA"], {"make": clustered, "x": "x", "y": "y"}
    yield from ((f"stars, {k} scale", 2_000, saved(gp.stars, scale=k)) for k in kinds)
    yield "faces", 2_000, saved(gp.faces)
    yield "faces, 10% missing", 2_000, saved(gp.faces, with_gaps)
    yield "stars, 10% missing, LDA", 2_000, saved(gp.stars, with_gaps, color=lda)
    yield "stars, text columns", 2_000, saved(gp.stars, with_text, label="name")
    yield "segments, classes", 2_000, saved(gp.segments, color="kind")
    yield "stars, sorted groups", 2_000, saved(gp.stars, sort="v2", group="kind")
    yield "stars, reference", 2_000, saved(gp.stars, reference="median", order="similar")
    yield "stars, similar", 2_000, saved(gp.stars, layout="similar")
    yield "stars, pca", 2_000, saved(gp.stars, layout="pca")
    yield "faces, discriminant", 2_000, saved(gp.faces, color=lda, layout="discriminant")
    yield "stars, clustered, colorbar", 2_000, saved(gp.stars, color="v3", **at)
    yield "stars, dodged", 200, saved(gp.stars, dodge=True, **at)
    yield "spider, lines", 100, saved(gp.spider, color="kind")
    yield "spider, density", 10_000, saved(gp.spider, color="kind")
    yield from (
        (f"stars, {name}", 1_000, saved(gp.stars, color=h)) for name, h in classifiers.items()
    )
    yield "stars, by a column", 100_000, saved(gp.stars, by="kind")
    yield "faces, clusters", 100_000, saved(gp.faces, by=gp.Clusters(), color="kind")
    yield "segments, bins", 100_000, saved(gp.segments, by=gp.Bins(), **at)
    yield "spider, bands", 100_000, saved(gp.spider, by="kind")
    yield "stars, confusion matrix", 20_000, saved(gp.stars, by=["kind", lda])
    yield "stars, clusters, HTML", 100_000, saved(gp.stars, by=None, format="html")
    explained = {"layout": "discriminant", "arrows": True, "ellipses": True, "regions": "posterior"}
    yield "points, arrows, ellipses, posterior", 2_000, saved(gp.points, color=lda, **explained)
    yield "pies, a map of squares", 200, saved(gp.pies, squares, layout="map")
    yield "stars, 3.5 inches wide", 20, saved(gp.stars, figsize=(3.5, None))
    yield "spider, highlight, values", 100, saved(gp.spider, highlight=[0, 1], annotate=True)
    for draw in (gp.stars, gp.segments, gp.spider):
        yield f"{draw.__name__}, 100 rows, variables", 50, saved(draw, lambda k: table(100, k))
    for format in ("pdf", "svg", "html"):
        yield f"faces, {format.upper()}", 200, saved(gp.faces, format=format)
    yield "faces, PDF pages of 100", 200, saved(gp.faces, format="pdf", per_page=100)
    yield "faces, redraw zoomed to 48", 10_000, zoomed


def measure(name, size, prepare):
    jobs = [prepare(size), prepare(10 * size)]
    small, large = (seconds(job, 3, 1.2) for job in jobs)
    written = jobs[0]()
    kilobytes = written // 1000 if written else ""
    return name, f"{size:,}", f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}", kilobytes


def run():
    warnings.simplefilter("ignore", gp.GlyphWarning)
    header = ["Work", "Size", "s", "s at 10 times", "Growth", "kB"]
    show("Growth", header, (measure(*case) for case in cases()))
