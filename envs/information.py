"""The earlier path of `views.information`."""

from crazy_eights.envs.views.information import codes, most_tokens

__all__ = ["codes", "most_tokens"]
