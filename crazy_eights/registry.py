"""The environments' entries in Gymnasium's and PettingZoo's registries: an id for each layout of the observation."""

import gymnasium
import pettingzoo

from crazy_eights.envs.layout import DEFAULT_LAYOUT, LAYOUTS


def register_environments() -> None:
    for layout in LAYOUTS.values():
        env_id, settings = f"CrazyEights-{layout.name}", {"observation": layout.name}
        pettingzoo.register("aec", env_id, "crazy_eights.envs.adapters.aec:CrazyEightsAEC", kwargs=settings)
        gymnasium.register(
            env_id,
            entry_point="crazy_eights.agents.tables.gym_env:CrazyEightsEnv",
            vector_entry_point="crazy_eights.agents.tables.gym_env:CrazyEightsVectorEnv",
            kwargs=settings,
            # The environment makes these checks itself, and their wrappers would hide `action_masks`.
            order_enforce=False,
            disable_env_checker=True,
        )
        # No layout replaces another, but Gymnasium would warn that all but the highest version are out of date.
        gymnasium.spec(env_id).version = DEFAULT_LAYOUT.version
