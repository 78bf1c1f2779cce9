"""`botbattle serve`"""

from importlib import util
from typing import Annotated

import typer

from botbattle.cli import flags, serving
from botbattle.errors import UserError

_MAX_WORKERS = 64


@flags.with_shared_flags
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: serving.Port = 8000,
    data: serving.Data = None,
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="A game's folder or zip to offer too. May repeat."),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="BOTBATTLE_PUBLIC_URL",
            help="The address that others open: a proxy's, or that of its container's host.",
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="A Dask cluster that plays contests' games and the Arena's series.",
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=_MAX_WORKERS, help="Processes that answer for pages.")
    ] = 1,
    no_browser: serving.NoBrowser = False,
    *,
    shared: flags.MatchFlags,
) -> None:
    """Open the Test Arena, where bots are written and fight, and run contests."""
    # Slow to load, and --help needs none of them.
    from botbattle.web.server import process
    from botbattle.web.server.config import ServerConfig

    if scheduler and util.find_spec("distributed") is None:
        raise UserError("--scheduler needs Dask. In a clone, run: pip install '.[cluster]'")
    config = ServerConfig(
        host=host,
        port=port,
        public_url=public_url,
        data_folder=data,
        games=game or [],
        options=shared.options(),
        limits=shared.limits(),
        sandbox_problem=serving.why_no_sandbox(shared.sandbox),
        database_url=serving.database_url(),
        scheduler=scheduler or None,
        workers=workers,
    )
    process.run(
        config,
        lambda links: serving.announce(
            "The Test Arena", config, links, open_browser=not no_browser
        ),
    )
