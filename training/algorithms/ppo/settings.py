"""What a recipe may set under `ppo`."""

from typing import Literal

from pydantic import Field

from crazy_eights.common.limits import MAX_TABLES
from crazy_eights.common.parsing import Options


class PPOSettings(Options):
    tables: int = Field(default=1024, ge=1, le=MAX_TABLES, description="Games played at once.")
    n_steps: int = Field(default=16, ge=1, le=10_000, description="Decisions a table between updates.")
    batch_size: int = Field(default=1024, ge=2, le=10_000_000)
    n_epochs: int = Field(default=1, ge=1, le=1_000)
    learning_rate: float = Field(default=3e-3, gt=0, le=1, description="At the start; it falls to zero.")
    optimizer: Literal["adam", "muon"] = "adam"
    gamma: float = Field(default=1.0, ge=0, le=1)
    gae_lambda: float = Field(default=0.7, ge=0, le=1)
    clip_range: float = Field(default=0.2, gt=0)
    ent_coef: float = Field(default=0.015, ge=0, description="At the start; it moves to `final_ent_coef`.")
    final_ent_coef: float = Field(default=0.005, ge=0)
    vf_coef: float = Field(default=0.5, ge=0)
    max_grad_norm: float = Field(default=0.5, gt=0)
    draw_bias: float = Field(default=-2.0, ge=-100, le=100, description="A new network's logit for drawing.")
    precision: Literal["auto", "float32", "bfloat16"] = Field(default="auto", description="auto: the faster here.")
