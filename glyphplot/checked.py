"""A base for dataclasses whose misspelt options get a suggestion rather than a TypeError."""

import inspect
from typing import Any, Self

from .errors import unknown


class Checked:
    def __new__(cls, *args: Any, **options: Any) -> Self:
        known = [*getattr(cls, "__dataclass_fields__", ())]
        for name in options:
            if name not in known and name not in inspect.signature(cls.__init__).parameters:
                raise unknown(f"{cls.__name__} option", name, known)
        return super().__new__(cls)
