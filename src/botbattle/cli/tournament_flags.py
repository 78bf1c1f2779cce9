"""The flags that `tournament` and `compare` share."""

from pathlib import Path
from typing import Annotated

import typer

Seed = Annotated[
    int | None, typer.Option(help="Repeats the draw and every game's dice. Random if left out.")
]
Jobs = Annotated[int | None, typer.Option(help="Games at once. One for each core if left out.")]
Out = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Keep the results, replays and a site here, or carry on from them."
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the results as one JSON object.")]
