"""The attributes of a user's algorithm as JSON and tensors, and back. A checkpoint holds no pickle.

The constructor makes the algorithm again, and the state is then put into what it made. Each part is known by its
path, such as `self.optimizers['all']`. A value's outline is its JSON: a plain value as it is, or else a mapping such
as `{"tensor": "0"}` or, for an object that has come before, `{"same": path}`.
"""

import copy
import inspect
import io
import json
import logging
import random
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from pathlib import PurePath
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

from crazy_eights.agents.networks.module import BaseNetwork

_PLAIN = (str, int, float, bool, type(None))
_SETTINGS = (type, ModuleType, partial, PurePath, range, slice, np.dtype, torch.dtype, torch.device)
_OUTPUTS = (SummaryWriter, logging.Logger, io.TextIOWrapper, io.BufferedWriter)


class OwnState:
    """Make it straight after the constructor, which is when it notes what a resumed run will have."""

    def __init__(self, own: Any, network: BaseNetwork) -> None:
        self.own, self.network = own, network
        self.made: dict[str, Any] = {}  # by the constructor, by path
        (first := _Writer(self, is_first=True)).attributes(own, "self")
        self.made = first.values

    def checkpoint(self) -> dict[str, Tensor]:
        writer = _Writer(self)
        outline = json.dumps(writer.attributes(self.own, "self"))
        return writer.tensors | {"outline": _as_tensor(outline.encode())}

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        _Reader(self, tensors).attributes(json.loads(tensors["outline"].numpy().tobytes()), self.own, "self")

    def restored_by_the_run(self) -> dict[str, Any]:
        """By path."""
        return {"self": self.own, "network": self.network, **_weights(self.network, "network")}

    def find_class(self, name: str) -> Any:
        """Among what is loaded already. The algorithm's own module has another name on another machine."""
        if name in self.made:
            return self.made[name]
        module, _, within = name.partition(":")
        own = getattr(inspect.unwrap(self.own.update), "__globals__", {})
        found = sys.modules.get(module) if module else SimpleNamespace(**own)
        for part in within.split("."):
            found = getattr(found, part, None)
        return found


class _Writer:
    def __init__(self, state: OwnState, is_first: bool = False) -> None:
        self.tensors: dict[str, Tensor] = {}
        self.values: dict[str, Any] = {}  # by path
        self._state, self._is_first = state, is_first
        self._seen = {id(value): (path, value) for path, value in state.restored_by_the_run().items()}
        self._classes = [path for path, each in state.made.items() if isinstance(each, type)]

    def attributes(self, holder: Any, path: str) -> dict[str, Any]:
        """Text as the constructor gave it is left out: it may be this machine's own, such as a device or a folder."""
        outlines = {}
        for name, value in vars(holder).items():
            made = self._state.made.get(at := f"{path}.{name}")
            if isinstance(value, str | type):
                self.values[at] = value
            if not (_is_stateless(value) or (type(value) is type(made) is str and value == made)):
                outlines[name] = self._outline(value, at)
        return outlines

    def _outline(self, value: Any, path: str) -> Any:
        if type(value) in _PLAIN:
            return value
        if id(value) in self._seen:
            return {"same": self._seen[id(value)][0]}
        self.values[path] = value.detach() if isinstance(value, Tensor) else value
        if _is_stateless(value):
            self._require_constructed(value, path)
            return {"constructed": None}
        if isinstance(value, Enum):
            return {"member": value.name, "class": self._class(type(value), value, path)}
        if not isinstance(value, tuple | frozenset | bytes | np.generic):
            self._seen[id(value)] = path, value  # held, so that nothing else gets its id

        if isinstance(value, Tensor) and value.layout == torch.strided:
            on_cpu = value.device != self._state.network.device
            flags = {"on_cpu": on_cpu, "learns": _learns(value), "in_place": self._is_as_made(value, path)}
            return {"tensor": self._keep(value), **{name: True for name, holds in flags.items() if holds}}
        if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
            np.save(file := io.BytesIO(), value)  # as bytes, since an empty buffer's NaNs are no sign of divergence
            outline = {"npy": self._keep(_as_tensor(file.getvalue())), "scalar": isinstance(value, np.generic)}
            return outline | ({"in_place": True} if self._is_as_made(value, path) else {})
        if isinstance(value, bytes):
            return {"bytes": self._keep(_as_tensor(value))}
        if methods := _state_methods(value):
            return self._stateful(value, methods[0](), path)
        return self._container(value, path)

    def _is_as_made(self, value: Any, path: str) -> bool:
        """Whether it still has the memory that the constructor gave it, which it may share, as `weight.data` does."""
        made = self._state.made.get(path)
        if isinstance(value, Tensor) and isinstance(made, Tensor):
            return 0 not in made.stride() and made.device == value.device and value.is_set_to(made)
        return isinstance(made, np.ndarray) and made is value and made.flags.writeable

    def _stateful(self, value: Any, inner: Any, path: str) -> dict[str, Any]:
        """A copy of the network can be made again, so a run may gather them."""
        network = self._state.network
        is_copy = type(value) is type(network) and value.architecture == network.architecture
        if not is_copy:
            self._require_constructed(value, path)
        outline = {"state": self._outline(inner, f"{path}.state")}
        self._seen |= {id(each): (at, each) for at, each in _weights(value, path).items() if id(each) not in self._seen}
        return outline

    def _container(self, value: Any, path: str) -> dict[str, Any]:
        if isinstance(value, dict):
            keys = [self._outline(key, f"{path}.keys[{place}]") for place, key in enumerate(value)]
            pairs = zip(keys, value.values(), strict=True)
            outline: dict[str, Any] = {"dict": [[key, self._outline(each, f"{path}[{key!r}]")] for key, each in pairs]}
            if isinstance(value, defaultdict):
                outline["default"] = self._class(value.default_factory, value, path)
        elif isinstance(value, list | tuple | deque | set | frozenset):
            items = [self._outline(each, f"{path}[{place}]") for place, each in enumerate(value)]
            outline = {"tuple" if isinstance(value, tuple | frozenset) else "list": items}
            outline |= {"longest": value.maxlen} if isinstance(value, deque) else {}
        elif _is_only_attributes(type(value)):
            outline = {"object": self.attributes(value, path)}
        else:
            raise self._refusal(path, f"its type is {type(value).__name__}")
        return outline | {"class": self._class(type(value), value, path)}

    def _class(self, kind: Any, value: Any, path: str) -> str | None:
        """The name by which a resumed run finds it. Without one, the constructor has to make the value."""
        if isinstance(kind, type):
            for name in (f":{kind.__qualname__}", f"{kind.__module__}:{kind.__qualname__}", *self._classes):
                if self._state.find_class(name) is kind:
                    return name
        self._require_constructed(value, path)
        return None

    def _require_constructed(self, value: Any, path: str) -> None:
        if not self._is_first and type(self._state.made.get(path)) is not type(value):
            raise self._refusal(path, f"__init__ did not make that {type(value).__name__}")

    def _refusal(self, path: str, reason: str) -> ValueError:
        return ValueError(
            f"a checkpoint cannot keep {path} of {type(self._state.own).__name__}, as {reason}; "
            "give the algorithm the methods checkpoint() and restore(tensors)"
        )

    def _keep(self, tensor: Tensor) -> str:
        self.tensors[place := str(len(self.tensors))] = tensor
        return place


class _Reader:
    def __init__(self, state: OwnState, tensors: Mapping[str, Tensor]) -> None:
        self._state, self._tensors, self._restored = state, tensors, state.restored_by_the_run()
        self._taken = set(map(id, self._restored.values()))

    def attributes(self, outlines: Mapping[str, Any], holder: Any, path: str) -> None:
        for name, outline in outlines.items():
            vars(holder)[name] = self._value(outline, vars(holder).get(name), f"{path}.{name}")

    def _value(self, outline: Any, now: Any, path: str, in_state: bool = False) -> Any:
        """`now` is what the constructor put there. It is filled in place, since something else may hold it."""
        if not isinstance(outline, dict):
            return outline
        if "same" in outline:
            return self._restored[outline["same"]]
        if "constructed" in outline:
            return now
        if "member" in outline:
            return (self._state.find_class(outline["class"]) if outline["class"] else type(now))[outline["member"]]
        if id(now) in self._taken:  # the constructor put it in two places, and they have parted since
            now = copy.deepcopy(now) if _state_methods(now) else None
        if "dict" in outline and "class" not in outline and hasattr(now, "load_state_dict"):  # version 1
            outline = {"state": outline}
        self._restored[path] = value = self._filled(outline, now, path, in_state)
        self._taken.add(id(value))
        return value

    def _filled(self, outline: dict[str, Any], now: Any, path: str, in_state: bool) -> Any:
        match outline:
            case {"tensor": place}:
                device = "cpu" if in_state or "on_cpu" in outline else self._state.network.device
                if not isinstance(now, Tensor):
                    return self._tensors[place].to(device).requires_grad_("learns" in outline)
                if "in_place" in outline and now.shape == self._tensors[place].shape:
                    now.data.copy_(self._tensors[place])
                else:
                    now.data = self._tensors[place].to(now.device)
                return now
            case {"npy": place, "scalar": is_scalar}:
                array = np.load(io.BytesIO(self._tensors[place].numpy().tobytes()))
                if "in_place" in outline and isinstance(now, np.ndarray) and now.shape == array.shape:
                    now[...], array = array, now
                return array[()] if is_scalar else array
            case {"array": place}:  # version 1
                return self._tensors[place].numpy()
            case {"bytes": place}:
                return self._tensors[place].numpy().tobytes()
            case {"state": inner}:
                now = copy.deepcopy(self._state.network) if now is None else now
                _state_methods(now)[1](self._value(inner, None, f"{path}.state", in_state=True))
                self._restored |= _weights(now, path)
                return now
            case {"tuple": items}:
                kind = type(now) if outline.get("class", "") is None else self._class(outline, tuple)
                return getattr(kind, "_make", kind)(self._items(items, now, path, in_state))
        return self._refilled(outline, now, path, in_state)

    def _refilled(self, outline: dict[str, Any], now: Any, path: str, in_state: bool) -> Any:
        kind = self._class(outline, dict if "dict" in outline else list)
        if outline.get("class", "") is not None and type(now) is not kind:
            now = deque(maxlen=outline["longest"]) if kind is deque else kind.__new__(kind)
        self._restored[path] = now  # already, since its parts may point back to it
        if "object" in outline:
            self.attributes(outline["object"], now, path)
        elif "dict" in outline:
            if outline.get("default"):
                now.default_factory = self._state.find_class(outline["default"])
            before = dict(now)
            now.clear()
            for place, (key, each) in enumerate(outline["dict"]):
                name = self._value(key, None, f"{path}.keys[{place}]")
                now[name] = self._value(each, before.get(name), f"{path}[{key!r}]", in_state)
        else:
            items = self._items(outline["list"], now, path, in_state)
            now.clear()
            (now.update if isinstance(now, set) else now.extend)(items)
        return now

    def _items(self, outlines: list[Any], now: Any, path: str, in_state: bool) -> list[Any]:
        before = dict(enumerate(now)) if isinstance(now, list | tuple | deque) else {}
        return [self._value(each, before.get(at), f"{path}[{at}]", in_state) for at, each in enumerate(outlines)]

    def _class(self, outline: dict[str, Any], usual: type) -> Any:
        """Only a container, or a class that is made without running its code."""
        kind = self._state.find_class(outline["class"]) if outline.get("class") else usual
        containers = (dict, list, tuple, deque, set, frozenset)
        if not isinstance(kind, type) or not (issubclass(kind, containers) or _is_only_attributes(kind)):
            raise ValueError(f"the checkpoint needs the class {outline['class'].lstrip(':')}, which is gone")
        return kind


def _is_stateless(value: Any) -> bool:
    """It holds nothing that was learnt. A rollout or tables hold games, which a resumed run deals anew."""
    is_ours = type(value).__module__.startswith("crazy_eights.") and not isinstance(value, tuple | nn.Module)
    return is_ours or inspect.isroutine(value) or isinstance(value, _SETTINGS + _OUTPUTS)


def _is_only_attributes(kind: type) -> bool:
    in_python = kind.__new__ is object.__new__ and not any(vars(each).get("__slots__") for each in kind.__mro__)
    return kind is SimpleNamespace or (in_python and "__dict__" in dir(kind))


def _learns(tensor: Tensor) -> bool:
    return tensor.requires_grad and tensor.is_leaf


def _weights(value: Any, path: str) -> dict[str, Any]:
    """An algorithm may hold these apart from their module, or use them as keys."""
    return {f"{path}:{name}": each for name, each in value.named_parameters()} if isinstance(value, nn.Module) else {}


def _state_methods(value: Any) -> tuple[Callable[..., Any], ...]:
    """Those that get and set its state, if it has any."""
    match value:
        case np.random.Generator(bit_generator=bits):
            return partial(getattr, bits, "state"), partial(setattr, bits, "state")
        case np.random.RandomState() | torch.Generator():
            return value.get_state, value.set_state
        case random.Random():
            return value.getstate, value.setstate
    return (value.state_dict, value.load_state_dict) if hasattr(value, "load_state_dict") else ()


def _as_tensor(content: bytes) -> Tensor:
    return torch.from_numpy(np.frombuffer(content, np.uint8).copy())
