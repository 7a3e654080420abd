"""Runs a script beside the browser's `hard`."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from crazy_eights.export.browser import policy_of, site_files
from crazy_eights.export.parity import find_node

_START = """
import { readFileSync } from "node:fs";
import { loadBot } from "./bot.mjs";
const [level, given] = JSON.parse(readFileSync(0, "utf8"));
const bot = await loadBot(undefined, { level });
"""


def ask_the_bot(expression: str, given: Any, level: str = "hard") -> Any:
    """The value of a JavaScript expression that sees `bot` and `given`, and may await."""
    script = f"{_START}console.log(JSON.stringify({expression}));"
    with tempfile.TemporaryDirectory() as folder:
        for name, content in site_files(policy_of("hard")).items():
            Path(folder, name).write_bytes(content)
        command = [str(find_node()), "--input-type=module", "--eval", script]
        return json.loads(subprocess.check_output(command, input=json.dumps([level, given]), cwd=folder, text=True))
