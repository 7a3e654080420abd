"""Fills the marked blocks of the manual and of `results/`. `make docs` runs it.

A block lies between `<!-- generated: module.function -->` and `<!-- end -->`, and holds what that function of this
package returns.
"""

import pkgutil
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("results/*.md"))]
BLOCK = re.compile(r"^(<!-- generated: ([\w.]+) -->)\n.*?^(<!-- end -->)$", re.DOTALL | re.MULTILINE)


def refreshed(text: str) -> str:
    def fill(block: re.Match[str]) -> str:
        start, name, end = block.groups()
        return f"{start}\n{pkgutil.resolve_name(f'{__name__}.{name}')()}\n{end}"

    return BLOCK.sub(fill, text)
