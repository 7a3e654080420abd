"""`export`: a policy for the browser, or as an ONNX model."""

from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.cli.options import ForceFlag, whole_option
from crazy_eights.common.parsing import match_name

SIZE_LIMIT = 1_000_000


def export(
    agent: Annotated[str, typer.Argument(metavar="AGENT", help="hard, a run folder or a policy file.")],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="A new or empty folder, or an earlier bundle.")],
    positions: Annotated[
        int, whole_option("--positions", help="How many positions to check the bundle on.", least=100, most=200_000)
    ] = 3_000,
    only: Annotated[
        str | None,
        typer.Option(metavar="onnx", help="Write just policy.onnx, for any network. --out may name the file."),
    ] = None,
    force: ForceFlag = False,
) -> None:
    if only is not None:
        match_name(only, ["onnx"], "--only")
        from crazy_eights.export.onnx_alone import export_onnx

        path, difference = export_onnx(agent, out, positions, force=force)
        print(f"Wrote {path}. On {positions:,} positions its outputs are within {difference:.1e} of the policy's.")
        return

    from crazy_eights.export.bundle import export_bundle

    parity = export_bundle(agent, out, positions, force=force)
    size = sum((out.expanduser() / name).stat().st_size for name in ("bot.js", "policy.js"))
    print(f"Wrote {out}. A site needs bot.js and policy.js, {size:,} bytes together; README.md shows how.")
    print("The folder is also an npm package, and a table to play at if you serve it.")
    if size > SIZE_LIMIT:
        print("That is over 1 MB; a narrower network would load faster.")
    print(f"Checked against Python on {parity.positions:,} positions:")
    print(f"  policy.onnx in onnxruntime: outputs within {parity.onnx:.1e}")
    if parity.javascript is None:
        print("  bot.mjs: not checked, as Node 18 or newer is not installed")
    else:
        print(f"  bot.mjs in Node: the same legal moves and observations, outputs within {parity.javascript:.1e}")
