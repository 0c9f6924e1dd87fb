"""Run every example, and write the pictures of the gallery and the manual, and the index page."""

import ast
import contextlib
import io
import re
import runpy
import shutil
import tempfile
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
from PIL import Image, ImageOps

HERE = Path(__file__).resolve().parent
DOCS = HERE.parent / "docs"
SCRIPTS = sorted(HERE.glob("examples/*.py"))
INTRODUCTION = """# Gallery

Each script runs offline and saves its pictures in the current folder. Some need scikit-learn,
geopandas or cartopy. `make gallery` rebuilds this page. The credits are with the
[bundled tables](../glyphplot/data/README.md) and the [maps' data](data/README.md).
"""
ACROSS = 3
THUMBNAIL = (420, 280)
MANUAL_WIDTH = 900
# An example, and the picture that follows it, if one does.
EXAMPLE = re.compile(r"```python\n(.*?)```\s*(?:!\[[^\]]*\]\(pictures/([\w.-]+)\))?", re.DOTALL)


def pictures_of(script):
    return re.findall(r'"([\w-]+\.(?:png|gif))"', script.read_text("utf-8"))


def cell(script):
    question, answer = ast.get_docstring(ast.parse(script.read_text("utf-8"))).split("\n\n", 1)
    first, *others = pictures_of(script)
    links = [f"[Script](examples/{script.name})"]
    links += [f"[{Path(name).stem}](pictures/{name})" for name in others]
    thumbnail = f"[![{question}](thumbnails/{Path(first).stem}.png)](pictures/{first})"
    return f"{thumbnail}<br>**{question}** {' '.join(answer.split())} {', '.join(links)}"


def index():
    cells = list(map(cell, SCRIPTS))
    lines = [" | ".join(cells[i : i + ACROSS]) for i in range(0, len(cells), ACROSS)]
    table = ["| " * ACROSS + "|", "|---" * ACROSS + "|", *(f"| {line} |" for line in lines)]
    return "\n".join([INTRODUCTION, *table, ""])


def save_small(image, path):
    """Median cut, the default, merges pale shades with the paper."""
    method, dither = Image.Quantize.MAXCOVERAGE, Image.Dither.NONE
    image.convert("RGB").quantize(method=method, kmeans=3, dither=dither).save(path, optimize=True)


def compress(path):
    """The same pixels in a smaller file, since every rebuild stays in the repository."""
    if path.suffix == ".png":
        Image.open(path).convert("RGB").save(path, optimize=True)


def draw_gallery():
    for script in SCRIPTS:
        print(script.name)
        with contextlib.chdir(HERE / "pictures"), matplotlib.rc_context({"savefig.dpi": 125}):
            runpy.run_path(script)
        plt.close("all")
        for name in pictures_of(script):
            compress(HERE / "pictures" / name)
        first = HERE / "pictures" / pictures_of(script)[0]
        with Image.open(first) as image:
            small = ImageOps.pad(image.convert("RGB"), THUMBNAIL, color="white")
        save_small(small, HERE / "thumbnails" / f"{first.stem}.png")


def draw_manual(page):
    """A picture is the last figure that the example before it makes."""
    scope = {}
    for code, name in EXAMPLE.findall(page.read_text("utf-8")):
        exec(code, scope)
        if name:
            figure = plt.gcf()
            figure.savefig(file := io.BytesIO(), dpi=min(120, MANUAL_WIDTH / figure.get_figwidth()))
            save_small(Image.open(file), DOCS / "pictures" / name)
        plt.close("all")


if __name__ == "__main__":
    matplotlib.use("agg")
    for folder in (HERE / "pictures", HERE / "thumbnails", DOCS / "pictures"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    draw_gallery()
    (HERE / "README.md").write_text(index(), "utf-8")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for page in sorted(DOCS.glob("*.md")):
            print(page.name)
            draw_manual(page)
