"""Writing a file so that a failure leaves the old one whole."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import matplotlib as mpl

# Text stays text. Journals refuse the Type 3 fonts that matplotlib would embed.
TEXT_AS_TEXT: Any = {"svg.fonttype": "none", "pdf.fonttype": 42, "ps.fonttype": 42}
_PRINT_DPI = 200


def savefig_defaults(format: str) -> dict[str, Any]:
    options: dict[str, Any] = {"format": format}
    if mpl.rcParams["savefig.dpi"] == "figure":
        options["dpi"] = _PRINT_DPI
    if format == "png":
        # About twice as fast as the default level, for files of nearly the same size.
        options["pil_kwargs"] = {"compress_level": 2}
    return options


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A new file that takes the place of ``path`` once it is complete."""
    path = path.resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(
            f"There is no folder {str(path.parent)!r} to save {path.name!r} in."
        )
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
        if path.exists():
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
