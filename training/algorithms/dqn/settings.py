"""What a recipe may say about DQN. Importing this loads no torch."""

from typing import Self

from pydantic import Field, model_validator

from crazy_eights.common.limits import MAX_TABLES
from crazy_eights.common.parsing import Options


class DQNSettings(Options):
    """Names follow Stable-Baselines3's, but every count of steps is a count of the learner's decisions."""

    tables: int = Field(default=256, ge=1, le=MAX_TABLES)
    buffer_size: int = Field(default=200_000, ge=1, le=10_000_000)
    learning_starts: int = Field(default=5_000, ge=0)
    batch_size: int = Field(default=256, ge=1, le=1_000_000)
    replay_ratio: float = Field(default=0.5, gt=0, le=1_000)  # samples learnt from, for each new decision
    n_steps: int = Field(default=3, ge=1, le=100)
    gamma: float = Field(default=1.0, ge=0, le=1)
    learning_rate: float = Field(default=2e-3, gt=0, le=1)  # falls in a straight line to zero
    target_update_interval: int = Field(default=10_000, ge=1)
    exploration_initial_eps: float = Field(default=1.0, ge=0, le=1)
    exploration_final_eps: float = Field(default=0.1, ge=0, le=1)
    exploration_fraction: float = Field(default=0.2, gt=0, le=1)
    draw_bias: float = Field(default=-0.2, ge=-100, le=100, description="A new network's advantage for drawing.")
    max_grad_norm: float = Field(default=10.0, gt=0)

    @model_validator(mode="after")
    def _refuse_a_buffer_too_small(self) -> Self:
        if self.buffer_size < self.tables:
            raise ValueError(f"buffer_size {self.buffer_size} cannot hold one step of {self.tables} tables")
        return self
