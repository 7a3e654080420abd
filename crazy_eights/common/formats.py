"""The version of every stored format. A change that an earlier release could misread raises its number."""

from crazy_eights.common.parsing import quote, whole_number

# What people write
RULES_VERSION = 1
RECIPE_VERSION = 1
SWEEP_FILE_VERSION = 1
TYPED_GAME_VERSION = 1
VIEW_VERSION = 3  # version 1 does not list the seat's draws, and 2 has neither a count of them nor a set
USUAL_VIEW_VERSION = 2  # written where neither is needed, so that bundles from before it still read the view

# What games and evaluations leave
RECORD_VERSION = 2  # version 1 has no names or levels
USUAL_RECORD_VERSION = 1  # written where there are none
RESULT_VERSION = 1
ANALYSIS_VERSION = 2  # and of reviews; version 1 has no exact values, names, hands or swings
BENCHMARK_VERSION = 1  # of the suites and of their results, so that equal versions can be compared
LOSS_VERSION = 1
EXPLOIT_VERSION = 1
DECISIONS_VERSION = 1
SOLUTION_VERSION = 1

# What training leaves
POLICY_VERSION = 3  # version 1 does not name its network, and before 3 `brisk` is never "auto"
RUN_VERSION = 2  # run.json and result.json; version 1 has other defaults for evaluation, and no digests
CHECKPOINT_VERSION = 2  # version 1 has nothing from the containers of a user's algorithm
CURVE_VERSION = 1
SWEEP_VERSION = 1

# What an export holds beside its policy
ONNX_VERSION = 2  # in version 1 `brisk` is never "auto"
CHECKSUMS_VERSION = 1
VECTORS_VERSION = 1
PAGE_SAVE_VERSION = 1  # a game that the page keeps in the browser
GAMES_VERSION = 1  # of the finished hands that the page keeps, of their file, and of its review


def check_version(found: object, supported: int, what: str) -> None:
    """Refuse a stored format that this release cannot read. `what` is a noun, such as "game record"."""
    try:
        version = whole_number(found)
    except ValueError:
        version = 0
    if version < 1:
        raise ValueError(f"this {what} needs a version, such as {supported}, not {quote(found)}")
    if version > supported:
        raise ValueError(
            f"this {what} has version {version}, newer than the version {supported} that this release reads; "
            "upgrade crazy-eights"
        )
