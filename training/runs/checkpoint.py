"""One file from which a run carries on: tensors by part, and a little JSON. Nothing is pickled."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save

from crazy_eights.common.checksum import checksum
from crazy_eights.common.files import parse_json, write_atomic
from crazy_eights.common.formats import CHECKPOINT_VERSION, check_version
from crazy_eights.training.runs.soundness import has_nan

Tensors = dict[str, torch.Tensor]


def save_checkpoint(path: Path, state: Mapping[str, Any], parts: Mapping[str, Mapping[str, torch.Tensor]]) -> None:
    tensors = {
        f"{part}/{name}": tensor.detach().cpu().contiguous()
        for part, named in parts.items()
        for name, tensor in named.items()
    }
    text = json.dumps(state)
    notes = {"checkpoint_version": str(CHECKPOINT_VERSION), "state": text, "checksum": _checksum(tensors, text)}
    write_atomic(path, save(tensors, notes))


def load_checkpoint(path: Path) -> tuple[dict[str, Any], dict[str, Tensors]]:
    def damaged(reason: object) -> ValueError:
        return ValueError(f"{path} is damaged ({reason}); delete it to start the run again")

    content = path.read_bytes()  # once, since a running trainer may replace the file at any moment
    try:
        tensors = load(content)
    except SafetensorError as error:
        raise damaged(error) from None
    notes = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")]).get("__metadata__") or {}
    check_version(notes.get("checkpoint_version"), CHECKPOINT_VERSION, "checkpoint")
    if "state" not in notes or notes.get("checksum") not in (None, _checksum(tensors, notes["state"])):
        raise damaged("it does not match its checksum")
    if has_nan(tensors.values()):
        raise damaged("some weights are not finite numbers")

    parts: dict[str, Tensors] = {}
    for key, tensor in tensors.items():
        part, _, name = key.partition("/")
        parts.setdefault(part, {})[name] = tensor
    return parse_json(notes["state"]), parts


def _checksum(tensors: Tensors, state: str) -> str:
    # As bytes, because numpy lacks some of torch's types
    return checksum({name: tensor.reshape(-1).view(torch.uint8).numpy() for name, tensor in tensors.items()}, state)
