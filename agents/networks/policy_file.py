"""A trained policy on disk: safetensors with a JSON header, so that opening one runs no code."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import Field

from crazy_eights.agents.networks import FIRST_NETWORK, NETWORKS, OWN_NETWORK, architecture_class, read_architecture
from crazy_eights.agents.networks.base import BaseArchitecture
from crazy_eights.agents.own_settings import class_name
from crazy_eights.agents.play_style import Briskness, PlayStyle
from crazy_eights.common.checksum import checksum
from crazy_eights.common.files import PathLike, parse_json, write_atomic
from crazy_eights.common.formats import POLICY_VERSION, check_version
from crazy_eights.common.limits import MAX_POLICY_RULES
from crazy_eights.common.parsing import Options, quote, whole_number
from crazy_eights.envs.rules import Rules

HEADER_KEY = "crazy_eights_policy"
GRAPH_KEY = "graph"
IN_RUN_FOLDER = ("best.safetensors", "last.safetensors")


class _Header(Options):
    version: int
    network: str
    observation_version: int
    architecture: dict[str, Any]  # that network's sizes
    rules: list[dict[str, Any]] = Field(max_length=MAX_POLICY_RULES)
    algo: str = Field(pattern=r"^\w{1,64}$")
    reward: Literal["win", "points"]
    steps: int = Field(ge=0)
    brisk: Briskness = False
    hurries: bool | None = None  # true for a brisk policy unless it is stated
    mixtures: int = Field(default=0, ge=0)
    checksum: str | None = None  # of the weights; version 1 has none


@dataclass(frozen=True, eq=False)
class Policy:
    """A policy file's weights and header."""

    architecture: BaseArchitecture
    weights: dict[str, np.ndarray]
    rules: list[Rules]  # what it was trained on
    algo: str = "ppo"
    reward: str = "win"
    steps: int = 0
    graph: bytes | None = None  # a user's network as ONNX, without its weights
    brisk: Briskness = False  # how it plays by default
    mixtures: int = 0  # the random rule sets that it was trained on as well
    hurries: bool = False  # it was trained to bring a late hand to an end

    @property
    def style(self) -> PlayStyle:
        return PlayStyle(brisk=self.brisk, hurries=self.hurries)

    @property
    def checksum(self) -> str:
        """As its file states it."""
        return checksum(self._tensors())

    def _tensors(self) -> dict[str, np.ndarray]:
        graph = {GRAPH_KEY: np.frombuffer(self.graph, np.uint8)} if self.graph else {}
        return {name: np.asarray(array, order="C") for name, array in self.weights.items()} | graph

    def to_bytes(self) -> bytes:
        own = self.architecture.is_own
        header = {
            "version": POLICY_VERSION,
            "network": OWN_NETWORK if own else self.architecture.kind,
            "observation_version": self.architecture.observation_version,
            "architecture": self.architecture.model_dump() if own else self.architecture.sizes(),
            "rules": [each.to_dict() for each in self.rules],
            "algo": self.algo,
            "reward": self.reward,
            "steps": int(self.steps),
            **{name: value for name, value in (("brisk", self.brisk), ("mixtures", self.mixtures)) if value},
            **({} if self.hurries == bool(self.brisk) else {"hurries": self.hurries}),
            "checksum": self.checksum,
        }
        return safetensors.numpy.save(self._tensors(), {HEADER_KEY: json.dumps(header)})

    def save(self, path: PathLike) -> None:
        write_atomic(path, self.to_bytes())

    @classmethod
    def load(cls, source: PathLike) -> "Policy":
        """A policy file, or a run folder's best policy."""
        path = policy_path(source)
        if path.suffix.lower() == ".zip":
            raise ValueError(
                f"{path} may be an SB3 model, and loading one unpickles it, which can run any code; "
                f"if you trust the file, name it as sb3:{path}"
            )
        try:
            with safetensors.safe_open(path, "numpy") as file:
                header = _read_header(file.metadata() or {})
                architecture = _read_architecture(header)
                weights = _read_weights(file, architecture, header.checksum)
            rules = [Rules.load(each) for each in header.rules]
        except safetensors.SafetensorError as error:
            raise ValueError(f"{path} is truncated or is not a policy file ({error})") from None
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        graph = weights.pop(GRAPH_KEY).tobytes() if architecture.is_own and GRAPH_KEY in weights else None
        stated = header.model_dump(include={"algo", "reward", "steps", "brisk", "mixtures"})
        hurries = bool(header.brisk) if header.hurries is None else header.hurries
        return cls(architecture, weights, rules, graph=graph, hurries=hurries, **stated)


def policy_path(source: PathLike) -> Path:
    path = Path(source).expanduser()
    for candidate in [path / name for name in IN_RUN_FOLDER] if path.is_dir() else [path]:
        if candidate.is_file():
            return candidate
    raise ValueError(f"{source} is neither a policy file nor a run folder with {' or '.join(IN_RUN_FOLDER)}")


def _read_header(metadata: dict[str, str]) -> _Header:
    data = parse_json(metadata.get(HEADER_KEY, "null"))
    if not isinstance(data, dict):
        raise ValueError("this safetensors file is not a Crazy Eights policy")
    check_version(data.get("version"), POLICY_VERSION, "policy")
    return _Header.parse({"network": FIRST_NETWORK} | data if whole_number(data["version"]) == 1 else data)


def _read_architecture(header: _Header) -> BaseArchitecture:
    if header.network == OWN_NETWORK and class_name(header.architecture.get("kind")):
        return read_architecture(header.architecture).reading(header.observation_version)  # type: ignore[attr-defined]
    if header.network not in NETWORKS:
        raise ValueError(f"this policy needs the network {quote(header.network)}; upgrade crazy-eights")
    kind = architecture_class(header.network)
    if header.observation_version != kind.observation_version:
        raise ValueError(
            f"this policy states observation version {header.observation_version}, "
            f"but {header.network} reads version {kind.observation_version}"
        )
    return kind.parse(header.architecture)


def _read_weights(file: Any, architecture: BaseArchitecture, expected: str | None) -> dict[str, np.ndarray]:
    names = file.keys()
    if not architecture.is_own:
        found = {name: (file.get_slice(name).get_dtype(), *file.get_slice(name).get_shape()) for name in names}
        names = architecture.weight_shapes()
        if found != {name: ("F32", *shape) for name, shape in names.items()}:
            raise ValueError("the weights do not fit the architecture that the file states")
    weights = {name: file.get_tensor(name) for name in names}
    if expected not in (None, checksum(weights)):
        raise ValueError("the file is damaged: its weights do not match its checksum")
    # A user's network may keep a mask of infinities.
    if not all((~np.isnan(array) if architecture.is_own else np.isfinite(array)).all() for array in weights.values()):
        raise ValueError("some weights are not finite numbers")
    return weights
