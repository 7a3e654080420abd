"""What a recipe may set for each algorithm. Names are Stable-Baselines3's, but a step is a learner's decision."""

from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, model_validator

from crazy_eights.agents.own_settings import OwnSettings, class_name
from crazy_eights.common.limits import MAX_TABLES
from crazy_eights.common.parsing import Options, quote


def _read_class(given: object) -> str:
    if not (name := class_name(given)):
        raise ValueError(f"expected a class, as in critic.py:MyCritic, not {quote(given)}")
    return name


ClassName = Annotated[str, PlainValidator(_read_class)]


class PPOSettings(Options):
    tables: int = Field(1024, ge=1, le=MAX_TABLES, description="Games played at once.")
    n_steps: int = Field(16, ge=1, le=10_000, description="Decisions at each table between updates.")
    batch_size: int = Field(1024, ge=2, le=10_000_000, description="Samples in a gradient step.")
    n_epochs: int = Field(1, ge=1, le=1_000, description="Passes over a rollout.")
    learning_rate: float = Field(3e-3, gt=0, le=1, description="It falls linearly to zero.")
    optimizer: Literal["adam", "muon"] = Field("adam", description="`muon` is for hidden layers, with a decay of 0.03.")
    gamma: float = Field(1.0, ge=0, le=1, description="The discount.")
    gae_lambda: float = Field(0.7, ge=0, le=1, description="GAE's lambda.")
    control_variates: bool = Field(False, description="Take the luck of drawn cards out of the advantages.")
    subsample: float = Field(1.0, ge=0.01, le=1, description="Learn from at most about this share of a rollout.")
    critic: ClassName | None = Field(None, description="Your `file.py:Class`, a critic that sees the hidden hands.")
    critic_learning_rate: float = Field(1e-3, gt=0, le=1, description="Its rate, for Adam. It falls linearly to zero.")
    clip_range: float = Field(0.2, gt=0, description="The clip on the probability ratio.")
    ent_coef: float = Field(0.015, ge=0, description="The entropy bonus at the start.")
    final_ent_coef: float = Field(0.005, ge=0, description="The entropy bonus at the end.")
    vf_coef: float = Field(0.5, ge=0, description="The value loss's weight.")
    max_grad_norm: float = Field(0.5, gt=0, description="The gradient's clip.")
    draw_bias: float = Field(-2.0, ge=-100, le=100, description="A new network's logit for drawing.")
    precision: Literal["auto", "float32", "bfloat16"] = Field("auto", description="`auto` is bfloat16 if a GPU has it.")


class DQNSettings(Options):
    tables: int = Field(256, ge=1, le=MAX_TABLES, description="Games played at once.")
    buffer_size: int = Field(200_000, ge=1, le=10_000_000, description="Decisions kept, at 2 KB each, or 0.5 for v0.")
    learning_starts: int = Field(5_000, ge=0, description="Random decisions before the first update.")
    batch_size: int = Field(256, ge=1, le=1_000_000, description="Samples in a gradient step.")
    replay_ratio: float = Field(0.5, gt=0, le=1_000, description="Samples learnt from for each new decision.")
    n_steps: int = Field(3, ge=1, le=100, description="The length of a return, in the seat's own decisions.")
    gamma: float = Field(1.0, ge=0, le=1, description="The discount.")
    learning_rate: float = Field(2e-3, gt=0, le=1, description="It falls linearly to zero.")
    target_update_interval: int = Field(10_000, ge=1, description="Decisions between copies to the target network.")
    exploration_initial_eps: float = Field(1.0, ge=0, le=1, description="Epsilon at the start.")
    exploration_final_eps: float = Field(0.1, ge=0, le=1, description="Epsilon at the end.")
    exploration_fraction: float = Field(0.2, gt=0, le=1, description="The share of the run over which epsilon falls.")
    draw_bias: float = Field(-0.2, ge=-100, le=100, description="A new network's advantage for drawing.")
    max_grad_norm: float = Field(10.0, gt=0, description="The gradient's clip.")

    @model_validator(mode="after")
    def _refuse_a_buffer_too_small(self) -> Self:
        if self.buffer_size < self.tables:
            raise ValueError(f"buffer_size {self.buffer_size} cannot hold one step of {self.tables} tables")
        return self


class CustomSettings(OwnSettings):
    """What the run needs to know of a user's algorithm. Every other key is for its constructor."""

    tables: int = Field(default=4096, ge=1, le=MAX_TABLES)
    draw_bias: float = Field(default=-2.0, ge=-100, le=100, description="A new network's score for drawing.")
