"""The browser bot's size, and its time for a move and an analysis in Node over positions from all 36 settings.

python -m benchmarks.browser [AGENT]
"""

import argparse
import gzip
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.timing import summary
from crazy_eights.export.browser import package_modules, policy_of, site_files
from crazy_eights.export.bundle import PAGE
from crazy_eights.export.parity import find_node
from crazy_eights.export.positions import sample_positions, web_settings

TIME_MOVES = """
import { readFileSync } from "node:fs";
import { legalMoves, loadBot } from "./bot.mjs";

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}
const views = JSON.parse(readFileSync(0, "utf8")).map((text) => JSON.parse(text));
const start = performance.now();
const bot = await loadBot(readFileSync("policy.bin"), { untrained: "ignore" });
const load = performance.now() - start;
const moves = views.map((view) => timed(() => bot.choose(view)));
const choices = views.filter((view) => legalMoves(view).length > 1).slice(0, 200);
const hints = choices.map((view) => timed(() => bot.analyse(view)));
console.log(JSON.stringify({ node: process.version, load, moves, hints }));
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", nargs="?", default="hard")
    parser.add_argument("--positions", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    node = find_node() or parser.error("this needs Node 18 or newer")

    files = site_files(exported := policy_of(args.agent)) | package_modules(exported)
    views = sample_positions(web_settings(), args.positions, args.seed).views
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            (Path(folder) / name).write_bytes(content)
        command = [node, "--input-type=module", "--eval", TIME_MOVES]
        times = json.loads(subprocess.check_output(command, input=json.dumps(views), cwd=folder, text=True))

    for names in (("bot.mjs", "policy.bin"), ("bot.js", "policy.js"), PAGE):
        size, packed = (sum(len(pack(files[name])) for name in names) for pack in (bytes, gzip.compress))
        print(f"{' and '.join(names)}: {size:,} bytes, {packed:,} gzipped")
    moves, hints = np.array(times["moves"]), np.array(times["hints"])
    print(f"Node {times['node']}, {len(moves):,} positions, seed {args.seed}, no warm-up")
    print(f"ms a move: median {summary(moves, '{:.3f}'.format)}, 99th percentile {np.quantile(moves, 0.99):.2f}")
    print(f"ms to load: {times['load']:.0f}; for the first move: {moves[0]:.1f}")
    print(f"ms an analysis, of {len(hints):,} real choices: median {summary(hints, '{:.1f}'.format)}", end=", ")
    print(f"99th percentile {np.quantile(hints, 0.99):.0f}, slowest {hints.max():.0f}, first {hints[0]:.0f}")


if __name__ == "__main__":
    main()
