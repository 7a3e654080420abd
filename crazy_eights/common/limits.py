"""The limits on input. A setting that only one place reads keeps its range beside its default."""

from typing import Any

from crazy_eights.common.parsing import quote

# Work
MAX_TABLES = 1_000_000  # in a batch
MAX_STATE_SIZE = 65_536  # numbers that a recurrent network keeps for a seat
MAX_THREADS = 256
MAX_WORKERS = 1024
MAX_GAMES = 100_000_000  # at each table of a match
MAX_TOURNAMENT_TABLES = 200
MAX_RULE_SETS = 30  # in a comparison
MAX_STEPS = 10**12
MAX_VARIATIONS = 1000  # in a run
MAX_RUNS = 10_000  # in a sweep
MAX_REPORT_INPUTS = 200
MAX_KEPT_DEALS = 300_000  # whose results a match returns one by one
MAX_SOLVED_DEALS = 1_000_000
MAX_SOLVED_POSITIONS = 30_000_000  # choices and endings, over all deals
MAX_SOLVED_STATES = 5_000_000
MAX_ANALYSIS_SECONDS = 86_400
MAX_REVIEWED_DECISIONS = 5_000
MAX_SAVED_GAMES = 10_000
MAX_SEED = 2**63 - 1

# Numbers in rules, views and records
MAX_TARGET = 1_000_000
MAX_SCORE = 2 * MAX_TARGET
MAX_PENALTY = 50
MAX_EVENTS = 200_000
MAX_RECORD_MOVES = 1_000_000

# Text and files
MAX_NAME_LENGTH = 4_000  # of an agent, with its options
MAX_PLAYER_NAME = 60
MAX_TYPED_LINES = 2_000
MAX_POLICY_RULES = 10_000
MAX_RECORD_BYTES = 20_000_000
MAX_RESULT_BYTES = 50_000_000  # results, and the JSON of runs and sweeps
MAX_YAML_BYTES = 100_000
MAX_YAML_DEPTH = 20
MAX_YAML_VALUES = 20_000  # counted with aliases expanded


def checked_count(value: Any, what: str, limit: int) -> int:
    if not hasattr(value, "__index__") or not 1 <= value <= limit:
        raise ValueError(f"{what} must be a whole number from 1 to {limit:,}, not {quote(value)}")
    return int(value)
