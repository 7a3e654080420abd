"""One file from which a run carries on: tensors by part, and a little JSON. Nothing is pickled."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from crazy_eights.common.files import parse_json, write_atomic
from crazy_eights.common.formats import CHECKPOINT_VERSION, check_version

Tensors = dict[str, torch.Tensor]


def save_checkpoint(path: Path, state: Mapping[str, Any], parts: Mapping[str, Mapping[str, torch.Tensor]]) -> None:
    tensors = {
        f"{part}/{name}": tensor.detach().cpu().contiguous()
        for part, named in parts.items()
        for name, tensor in named.items()
    }
    write_atomic(path, save(tensors, {"checkpoint_version": str(CHECKPOINT_VERSION), "state": json.dumps(state)}))


def load_checkpoint(path: Path) -> tuple[dict[str, Any], dict[str, Tensors]]:
    parts: dict[str, Tensors] = {}
    try:
        with safe_open(path, "pt") as file:
            notes = file.metadata() or {}
            check_version(notes.get("checkpoint_version"), CHECKPOINT_VERSION, "checkpoint")
            for key in file.keys():  # noqa: SIM118 (it is not a dict)
                part, _, name = key.partition("/")
                parts.setdefault(part, {})[name] = file.get_tensor(key).clone()  # a mapped file cannot be replaced
    except SafetensorError as error:
        raise ValueError(f"{path} is damaged ({error}); delete it to start the run again") from None
    return parse_json(notes["state"]), parts
