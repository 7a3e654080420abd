"""What the manual shows, as plain data: its names with their members and parameters, and the command's flags."""

import dataclasses
import inspect
import json
import pkgutil
import re

import typer
from pydantic import BaseModel

from crazy_eights.cli.main import app, load_command
from tests.support.checkout import ROOT

KINDS = {"POSITIONAL_OR_KEYWORD": "", "KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
# The manual names these in a sentence, and not by their paths.
RESULTS = {f"crazy_eights.evaluation.results.{name}" for name in ("Match", "Comparison", "Tournament")}


def shown_code():
    """The code in the README, the user docs, the notebooks and the examples."""
    pages = [ROOT / "README.md", ROOT / "crazy_eights" / "export" / "templates" / "README.md", *ROOT.glob("docs/*.md")]
    pages.remove(ROOT / "docs" / "architecture.md")
    code = [span for path in pages for _, span in re.findall(r"(`+)(.+?)\1", path.read_text("utf-8"), re.DOTALL)]
    cells = [cell for path in ROOT.glob("notebooks/*.ipynb") for cell in json.loads(path.read_bytes())["cells"]]
    code += ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return "\n".join([*code, *(path.read_text("utf-8") for path in ROOT.glob("examples/**/*.py"))])


def shown_paths(code):
    listed = re.findall(r"`(?:ce|crazy_eights)(\.[\w.]+)", (ROOT / "docs" / "api.md").read_text("utf-8"))
    imports = re.findall(r"from (crazy_eights[\w.]*) import ([\w, ]+)", code)
    imported = {f"{module}.{name.strip()}" for module, names in imports for name in names.split(",")}
    return sorted({f"crazy_eights{name}" for name in listed} | imported | RESULTS)


def parameters(function):
    """Such as `["rules", "games=10", ":sample=false"]`, where a colon marks a keyword."""

    def default(value):
        if value is inspect.Parameter.empty:
            return ""
        return f"={json.dumps(value)}" if isinstance(value, str | int | float | None) else "=..."

    listed = inspect.signature(getattr(function, "py_func", function)).parameters.values()
    return [KINDS.get(each.kind.name, "") + each.name + default(each.default) for each in listed]


def is_function(value):
    return inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value)


def members(kind):
    """The constructor and the members that the package wrote, leaving out those inherited from libraries."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("crazy_eights")]
    names = {name for base in ours for name in vars(base) if name == "__init__" or not name.startswith("_")}
    found = {name: parameters(value) if is_function(value := getattr(kind, name)) else None for name in sorted(names)}
    if issubclass(kind, BaseModel):
        found |= dict.fromkeys(kind.model_fields)
    elif dataclasses.is_dataclass(kind):
        found |= dict.fromkeys(field.name for field in dataclasses.fields(kind))
    return found


def describe(value):
    """A class's members, a function's parameters, or None for a constant."""
    if inspect.isclass(value):
        return members(value)
    return parameters(value) if callable(value) and is_function(value) else None


def flags(command):
    """Each argument by its place and each option by its spellings, with its default and whether it is required."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    named = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
    named |= {flag: each for each in command.params if each not in arguments for flag in each.opts}
    return {
        name: f"default={each.default} required={each.required} many={each.multiple or each.nargs != 1}"
        for name, each in named.items()
    }


def commands():
    group = typer.main.get_command(app)
    return {"": flags(group)} | {name: flags(load_command(name)) for name in group.commands}


def only_shown(found, words):
    """Without the members and the optional parameters that are not among the words."""
    if isinstance(found, dict):
        return {name: only_shown(each, words) for name, each in found.items() if name in words}
    if found is None:
        return None
    unshown = {each for each in found if "=" in each and each.lstrip(":").partition("=")[0] not in words}
    placed = [each for each in found if each[0] not in ":*"]
    while placed and placed[-1] in unshown:  # only from the end, so that the others keep their places
        placed.pop()
    return placed + [each for each in found if each[0] in ":*" and each not in unshown]


def interface():
    """Rows of `["name", path, description]` and `["flag", command, flag, behaviour]`."""
    code = shown_code()
    words = set(re.findall(r"\w+", code)) - {"__init__"}
    for path in shown_paths(code):
        is_called = re.search(rf"\b{path.rpartition('.')[2]}\(", code)
        found = describe(pkgutil.resolve_name(path))
        yield ["name", path, only_shown(found, words | {"__init__"} if is_called else words)]
    for command, named in commands().items():
        yield from (["flag", command, *entry] for entry in named.items())
