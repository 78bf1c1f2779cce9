"""What whoever runs the server chose."""

from dataclasses import dataclass
from pathlib import Path

from botbattle.gamekit.options import OptionValue
from botbattle.match.spec import Limits


@dataclass(frozen=True)
class ServerConfig:
    host: str
    port: int
    public_url: str | None
    data_folder: Path | None
    """None for the usual place on this system."""
    games: list[str]
    options: dict[str, OptionValue]
    limits: Limits
    sandbox_problem: str | None
    """Why bots run with no sandbox and how to get one, or None if they run in it."""
    database_url: str | None = None
    scheduler: str | None = None
    """The address of the Dask cluster that plays contests' finals."""
    workers: int = 1
    """Web processes. With one, it is the main process."""

    @property
    def sandboxed(self) -> bool:
        return self.sandbox_problem is None
