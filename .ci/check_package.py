"""Install the wheel, the sdist and the git repository in turn, and use each from elsewhere."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JOB = """
import sys
from pathlib import Path
import glyphplot as gp

package = Path(gp.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists() and (package / "data" / "README.md").exists()
assert [len(gp.load_dataset(name)) for name in ("diamonds", "states")] == [53_940, 50]
penguins = gp.load_dataset("penguins")
plot = penguins.glyph.faces(list(penguins)[2:6], color=gp.LDA("species"), layout="similar")
assert plot.classification.error == 5 / 342
for ending in ("png", "pdf", "svg", "html"):
    plot.save(f"penguins.{ending}")
assert "addEventListener" in Path("penguins.html").read_text("utf-8")
"""

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    python = folder / "venv" / "bin" / "python"

    def run(*command):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
    run(sys.executable, "-m", "venv", folder / "venv")
    [wheel], [sdist] = folder.glob("dist/*.whl"), folder.glob("dist/*.tar.gz")
    for source in (wheel, sdist, f"git+{ROOT.as_uri()}"):
        run(python, "-m", "pip", "install", "-q", source)
        run(python, "-c", JOB)
        run(python, "-m", "pip", "uninstall", "-qy", "glyphplot")
        print(f"Works when installed from {source}")
