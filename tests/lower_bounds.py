"""Fails unless each dependency is installed at its lower bound. A resolver passes over one that cannot hold."""

import sys
from importlib.metadata import requires, version

from packaging.requirements import Requirement
from packaging.version import Version

untested = [
    f"{requirement.name}>={bound.version} cannot be tested: the oldest that installs is {version(requirement.name)}"
    for requirement in map(Requirement, requires("crazy-eights"))
    for bound in requirement.specifier
    if bound.operator == ">=" and Version(version(requirement.name)) != Version(bound.version)
]
sys.exit("\n".join(untested) or None)
