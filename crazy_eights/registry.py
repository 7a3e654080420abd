"""The environments' entries in Gymnasium's and PettingZoo's registries."""

import gymnasium
import pettingzoo

ENV_ID = "CrazyEights-v0"  # a later observation gets an id beside this one


def register_environments() -> None:
    pettingzoo.register("aec", ENV_ID, "crazy_eights.envs.adapters.aec:CrazyEightsAEC")
    gymnasium.register(
        ENV_ID,
        entry_point="crazy_eights.agents.tables.gym_env:CrazyEightsEnv",
        vector_entry_point="crazy_eights.agents.tables.gym_env:CrazyEightsVectorEnv",
        # The environment makes these checks itself, and their wrappers would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
    )
