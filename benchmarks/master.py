"""How long a real choice of `master` takes on one thread, in Python and in Node, on positions from `hard`'s self-play.

python -m benchmarks.master
"""

import argparse
from functools import partial
from itertools import islice

import crazy_eights as ce
from benchmarks.analysis import timed
from benchmarks.speed import table
from benchmarks.timing import summary
from results.analysis import real_choices, seeds_of
from results.in_node import ask_the_bot
from results.master import SHARES
from results.study import SEED

EVERY = 11  # so that the positions come from many hands
IN_NODE = """given.map((view) => {
  const start = performance.now();
  bot.choose(view);
  return performance.now() - start;
})"""


def main(args: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=60)
    positions, rows = parser.parse_args(args).positions, []
    hard, master = ce.load_agent("hard"), ce.load_agent("master", SEED)
    for preset in SHARES:
        choices = islice(real_choices(preset, [hard, hard], seeds_of(0)), 0, EVERY * positions, EVERY)
        views = [game.view() for game, _ in choices]
        for view in views[:: max(positions // 8, 1)]:  # loads the compiled code
            master.act(view)
        in_python = [1000 * timed(partial(master.act, view)) for view in views]
        in_node = ask_the_bot(IN_NODE, [view.to_json() for view in views], "master")
        rows.append([f"`{preset}`", *(summary(times, "{:.0f}".format) for times in (in_python, in_node))])
    print(table(["Median ms a choice", "Python", "Node"], rows))


if __name__ == "__main__":
    main()
