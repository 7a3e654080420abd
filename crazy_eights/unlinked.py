"""Finds `envs/` and its neighbours in a checkout whose symlinks became small text files, as on Windows."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent

if (_PACKAGE / "envs").is_file():
    sys.modules[__package__].__path__.append(str(_PACKAGE.parent))
