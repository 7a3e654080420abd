"""Everything that a program can name, as plain data: modules, their functions and classes, and the command's flags."""

import ast
import dataclasses
import importlib
import inspect
import json
import pkgutil

import typer
from pydantic import BaseModel

import crazy_eights
from crazy_eights.cli.main import app

KINDS = {"POSITIONAL_OR_KEYWORD": "", "KEYWORD_ONLY": ":", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}


def modules():
    found = pkgutil.walk_packages(crazy_eights.__path__, "crazy_eights.")
    return [crazy_eights, *(importlib.import_module(each.name) for each in found)]


def own_names(module):
    """What the module defines or lists in `__all__`, and not what it merely imports."""
    names = list(vars(module).get("__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (each for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))
            names += [each.id for each in stored if each.id in vars(module)]
    return sorted({name for name in names if not name.startswith("_")})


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
    return {"": flags(group)} | {name: flags(command) for name, command in group.commands.items()}


def interface():
    names = {each.__name__: {name: describe(getattr(each, name)) for name in own_names(each)} for each in modules()}
    return {"modules": names, "commands": commands()}
