"""A digest of whatever a user supplied under a name, which changes when that does."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from crazy_eights.agents.loading import built_in_name, names_code, sb3_path
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import policy_path
from crazy_eights.agents.protocol import wrapped_agents
from crazy_eights.agents.spec import read_spec
from crazy_eights.agents.user_code import require_class
from crazy_eights.agents.user_code.identity import identity, identity_by_name


def digests_of(names: Iterable[str], objects: Mapping[str, object]) -> dict[str, str]:
    """Of each class with the user's files that it imports, and of each policy. `objects` are agents by name.

    A built-in agent has none, and nor has a file that is not there.
    """
    return {name: digest for name in dict.fromkeys(names) if (digest := _digest(objects.get(name, name)))}


def _digest(source: object) -> str | None:
    try:
        parts = list(_named(source) if isinstance(source, str) else identity(type(source), set()))
    except (OSError, ValueError, RuntimeError):
        return None
    parts += [each.policy.to_bytes() for each in wrapped_agents(source) if isinstance(each, PolicyAgent)]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16] if parts else None


def _named(text: str) -> Iterator[bytes]:
    target, options = read_spec(text)
    place, _, member = (part.strip() for part in target.rpartition(":"))
    if built_in_name(target):
        yield from _named(str(options["policy"])) if options.get("policy") else ()
    elif not names_code(text):
        yield hashlib.sha256((sb3_path(target) or policy_path(target)).read_bytes()).digest()
    else:
        with suppress(ValueError):  # whoever needs the class will say so
            require_class(f"{place}:{member}")  # it may add the folders of its helpers to the import path
        yield from identity_by_name(place, member)
