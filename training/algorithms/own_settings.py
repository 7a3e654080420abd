"""A recipe's `custom` section. Importing this loads no torch."""

from pydantic import Field

from crazy_eights.agents.own_settings import OwnSettings
from crazy_eights.common.limits import MAX_TABLES


class CustomSettings(OwnSettings):
    """What the run needs to know of a user's algorithm. Every other key is for its constructor."""

    tables: int = Field(default=4096, ge=1, le=MAX_TABLES)
    draw_bias: float = Field(default=-2.0, ge=-100, le=100, description="A new network's score for drawing.")
