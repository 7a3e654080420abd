"""The project's own files, for tests that read them."""

import ast
import importlib
import inspect
import os
from pathlib import Path

ROOT = Path(__file__).parents[2]


def source_files():
    """The package's Python files, through its symlinks."""
    walk = os.walk(ROOT / "crazy_eights", followlinks=True)
    return [Path(folder, name) for folder, _, names in walk for name in names if name.endswith(".py")]


def imported_by(path):
    """The project's modules that a file imports, in any form and at any depth."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith("crazy_eights"))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("crazy_eights"):
            for each in node.names:
                is_module = inspect.ismodule(getattr(importlib.import_module(node.module), each.name, inspect))
                yield f"{node.module}.{each.name}" if is_module else node.module
