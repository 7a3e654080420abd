"""What all the results of evaluations have in common."""

import json
from abc import ABC, abstractmethod
from functools import cache
from typing import Any, ClassVar

from pydantic import ConfigDict, TypeAdapter

from crazy_eights.common.files import PathLike, write_atomic
from crazy_eights.common.formats import RESULT_VERSION
from crazy_eights.common.terminal import printable
from crazy_eights.evaluation.summary import Summary, as_text

_adapter = cache(TypeAdapter)


class Result(ABC):
    """What every kind of result can do: show itself, and be saved as JSON."""

    kind: ClassVar[str]
    version: ClassVar[int] = RESULT_VERSION
    omits_defaults: ClassVar[bool] = True
    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready data, with its version and kind."""
        fields = _adapter(type(self)).dump_python(self, mode="json", exclude_defaults=self.omits_defaults)
        return {"version": self.version, "kind": self.kind, **self._headline(), **fields}

    def to_json(self) -> str:
        return json.dumps(self.to_dict())

    def save(self, path: PathLike) -> None:
        """Write the JSON that `load_result` and `crazy-eights report` read."""
        write_atomic(path, self.to_json() + "\n")

    @abstractmethod
    def summary(self) -> Summary:
        """The result in words and tables."""

    def _headline(self) -> dict[str, Any]:
        return {}

    def __repr__(self) -> str:
        return printable(as_text(self))
