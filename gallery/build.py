"""Run every example, and write its pictures and the index page."""

import ast
import contextlib
import re
import runpy
import shutil
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt

HERE = Path(__file__).resolve().parent
INTRODUCTION = """# Gallery

Each script runs offline and saves its pictures in the current folder. `make gallery` rebuilds this
page. The tables' credits are [with the data](../glyphplot/data/README.md).
"""


def section(script):
    source = script.read_text("utf-8")
    question, answer = ast.get_docstring(ast.parse(source)).split("\n\n", 1)
    names = re.findall(r'"([\w-]+\.(?:png|gif))"', source)
    pictures = "\n\n".join(f"![{question}](pictures/{name})" for name in names)
    return f"## {question}\n\n{answer} ([script](examples/{script.name}))\n\n{pictures}\n"


def index():
    return "\n".join([INTRODUCTION, *map(section, sorted(HERE.glob("examples/*.py")))])


if __name__ == "__main__":
    matplotlib.use("agg")
    shutil.rmtree(HERE / "pictures", ignore_errors=True)
    (HERE / "pictures").mkdir()
    for script in sorted(HERE.glob("examples/*.py")):
        print(script.name)
        with contextlib.chdir(HERE / "pictures"), matplotlib.rc_context({"savefig.dpi": 125}):
            runpy.run_path(script)
        plt.close("all")
    (HERE / "README.md").write_text(index(), "utf-8")
