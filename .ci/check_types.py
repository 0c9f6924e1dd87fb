"""A type checker accepts the manual's examples, and catches each misspelt option."""

import re
import sys
import tempfile
from pathlib import Path

import mypy.api

ROOT = Path(__file__).resolve().parent.parent
MISTAKES = [
    'gp.faces(table, scale="rnak")',
    'gp.stars(table, layout="simliar")',
    'gp.stars(table, colour="red")',
    "gp.faces(table, inner=0.2)",
    'gp.spider(table, rings="square")',
    'gp.plot(table, gp.Star(), ncols="3")',
    'gp.Scale("a", "logg")',
]


def manual(page):
    """A page's examples as one module, with the typed functions in place of the accessor."""
    code = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    return re.sub(r"(?<![\w.])(\w+)\.glyph\.(\w+)\(", r"gp.\2(\1, ", code)


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        (folder / f"page_{page.stem.replace('-', '_')}.py").write_text(manual(page), "utf-8")
    header = ["import glyphplot as gp", 'table = gp.load_dataset("mtcars")']
    (folder / "mistakes.py").write_text("\n".join(header + MISTAKES), "utf-8")
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    report = mypy.api.run([*options, "--cache-dir=.mypy_cache/manual", name])[0]

errors = set(re.findall(r"(\w+)\.py:(\d+): error", report))
expected = {("mistakes", str(len(header) + i + 1)) for i in range(len(MISTAKES))}
if errors != expected:
    sys.exit(f"{report}\nUnexpected: {errors - expected}\nNot caught: {expected - errors}")
print(f"The manual type-checks, and {len(MISTAKES)} mistakes do not.")
