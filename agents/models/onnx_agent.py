"""Plays an ONNX model: an exported `policy.onnx`, or any other that gives the 61 actions scores or probabilities."""

from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
from pydantic import TypeAdapter

from crazy_eights.agents.networks.graph import Session
from crazy_eights.agents.networks.policy import ScoringAgent
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.agents.play_style import Briskness
from crazy_eights.common.files import parse_json
from crazy_eights.common.formats import ONNX_VERSION, check_version
from crazy_eights.common.terminal import on_one_line
from crazy_eights.envs.actions import ILLEGAL
from crazy_eights.envs.record import Level
from crazy_eights.envs.rules import Rules

LEAST_PROBABILITY = np.finfo(np.float32).tiny  # so that a legal move stays above the illegal ones
QUANTIZATION_ERROR = 0.1  # in the total of 61 probabilities of 8 bits


class OnnxAgent(ScoringAgent):
    def __init__(self, path: Path, seed: int | None = None, sample: bool = False) -> None:
        import onnx

        try:
            self._session = Session(onnx.load(path, "protobuf").SerializeToString())  # with any weights beside it
            rules = _trained_on(self._session.metadata)
            metadata = self._session.metadata if rules else {}
            self._built_in = TypeAdapter(Briskness).validate_json(metadata.get("brisk", "false"))
            hurries = bool(parse_json(metadata.get("hurries", "false")))
            self.knows_mixtures = bool(parse_json(metadata.get("mixtures", "0")))
            self._gives_probabilities = _gives_probabilities(self._session) and not rules
        except Exception as error:  # onnx, protobuf and onnxruntime each have classes of their own
            raise ValueError(f"{path} cannot be played as an ONNX model: {on_one_line(error)[:400]}") from None
        super().__init__(
            rules, self._session.history_length, seed, sample, str(path), self._session.layout, self._session.state_size
        )
        self.style = replace(self.style, brisk=self._built_in, hurries=hurries)

    def styled(self, level: Level = "hard", brisk: Briskness | None = None) -> Self:
        if self._built_in and brisk not in (None, True, self._built_in):
            raise ValueError(f"{self.name} was exported brisk; export the policy with (brisk=off) to play it otherwise")
        return super().styled(level, brisk)

    def _assess(self, *inputs: np.ndarray) -> tuple[np.ndarray, ...]:
        scores, *others = self._session.assess(*inputs)
        if self._gives_probabilities:  # their logarithms are the scores whose softmax they are
            scores = np.where(inputs[1], np.log(np.maximum(scores, LEAST_PROBABILITY, dtype=np.float32)), ILLEGAL)
        return scores, *others


def _gives_probabilities(session: Session) -> bool:
    """Judged by its output, since exporters write a softmax in many ways. It raises if the model does not run."""
    observations, masks, *extras = trial_inputs(
        16, session.history_length, layout=session.layout, state_size=session.state_size
    )
    scores, *_ = session.assess(observations, np.ones_like(masks), *extras)
    return bool((scores >= 0).all() and np.allclose(scores.sum(1), 1, atol=QUANTIZATION_ERROR))


def _trained_on(metadata: dict[str, str]) -> list[Rules]:
    if "observation_layout" not in metadata:  # it is not an export of ours
        return []
    check_version(metadata.get("version"), ONNX_VERSION, "ONNX export")
    return [Rules.load(dict(each)) for each in parse_json(metadata["rules"])]
