"""A bundle for tests, and the programs that run it."""

import functools
import json
import os
import shutil
import subprocess

import numpy as np
import pytest

from crazy_eights.agents.networks import read_architecture
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.export import constants
from crazy_eights.export.browser import site_files
from crazy_eights.export.parity import find_node
from crazy_eights.export.positions import web_settings
from tests.support.checkout import ROOT

WEB_TESTS = ROOT / "web" / "tests"


def require(found, program):
    """A missing program skips a test, except in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return found


@functools.cache
def require_node():
    """Node's path. No test that runs JavaScript passes on stale files."""
    node = require(find_node(), "Node 18 or newer")
    assert constants.MODULE.read_text("utf-8") == constants.constants_module(), "The constants are stale. Run make web."
    web_tool("esbuild")
    check = build_web(node, ROOT, "--check")
    assert check.returncode == 0, check.stderr
    return node


def build_web(node, checkout, *flags):
    return subprocess.run([node, checkout / "web" / "build.mjs", *flags], capture_output=True, text=True)


def copy_of_the_web_project(folder):
    """All that the build reads and writes."""
    for part in ("web", "agents/networks", "crazy_eights/export/built"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("node_modules", "__pycache__"))
    (folder / "web" / "node_modules").symlink_to(web_tool("esbuild").parent)
    return folder


def random_policy(width=12, depth=2, kind="suits_v1", **header):
    """Every weight and bias is large enough that a wrong input or layer shows in the outputs."""
    architecture = read_architecture({"kind": kind, "width": width, "depth": depth})
    generator = np.random.default_rng(0)
    weights = {
        name: generator.normal(0, 0.8 / np.sqrt(shape[1]) if len(shape) == 2 else 0.2, shape).astype(np.float32)
        for name, shape in architecture.weight_shapes().items()
    }
    return Policy(architecture, weights, web_settings(), **header)


def write_site(folder, policy):
    for name, content in site_files(policy).items():
        (folder / name).write_bytes(content)
    return folder


def run_node(folder, script, given=None):
    """Run the body of an async function that sees `given` and the bundle's exports, and return its result."""
    module = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ describeRules, Game, legalMoves, loadBot, observe, ViewError }} from "./bot.mjs";
        import * as site from "{(WEB_TESTS / "site_engine.mjs").as_uri()}";
        const given = JSON.parse(readFileSync(0, "utf8"));
        const bytes = readFileSync("policy.bin");
        console.log(JSON.stringify(await (async () => {{ {script} }})()));
    """
    command = [require_node(), "--input-type=module", "--eval", module]
    run = subprocess.run(command, input=json.dumps(given), cwd=folder, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def words_of(entry):
    return " ".join(filter(None, (entry["move"], entry["naming"], *entry.get("rest", []))))


def web_tool(path):
    """A file that `make setup-dev` installs with npm."""
    found = ROOT / "web" / "node_modules" / path
    return require(found.exists() and found, f"{path.split('/')[0]}, which comes from npm,")
