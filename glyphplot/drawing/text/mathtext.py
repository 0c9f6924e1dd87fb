"""Text that the user has asked to have typeset, among text from the table, which never is.

The dollar signs of the first are swapped for a control character, which ``text_of`` removes from
the second. The two can then be joined in one string.
"""

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ...errors import GlyphError, quoted
from ...options import MATH_MARK


def for_matplotlib(text: str) -> str:
    return text.replace("$", r"\$").replace(MATH_MARK, "$") if MATH_MARK in text else text


def math_width(line: str, properties: FontProperties) -> float:
    """The width at a font size of 1."""
    typed = for_matplotlib(line)
    try:
        width = text_to_path.get_text_width_height_descent(typed, properties, ismath=True)[0]
    except ValueError as error:
        raise GlyphError(f"mathtext cannot typeset {quoted(typed)}: {error}") from None
    return width / properties.get_size_in_points()
