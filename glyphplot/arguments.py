"""The kinds of value that users pass. Each is checked where it is read."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

from matplotlib.colors import Colormap

# A DataFrame, anything that makes one, or an object with ``to_pandas``.
TableLike: TypeAlias = object
# A column's name, or a value for each row.
Source: TypeAlias = Hashable | Iterable[object]
# What ``.loc`` takes: labels, a mask or a slice.
RowSelection: TypeAlias = Hashable | Iterable[object] | slice
# A colormap or its name, a list of colours, or a dict of them by class.
Palette: TypeAlias = str | Colormap | Iterable[object] | None
# Two columns, their names, an n x 2 array, or one point for all.
OffsetsLike: TypeAlias = object
# A kind of scale, or two limits.
ScaleOption: TypeAlias = str | tuple[object, object] | None
# Options that are handed on to matplotlib, which checks them.
Keywords: TypeAlias = dict[str, Any]
