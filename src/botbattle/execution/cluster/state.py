"""What is known of a cluster, and how long to wait for it. This needs no Dask."""

import enum
from typing import NamedTuple


class WaitsFor(enum.Enum):
    """Where the work does not wait, it raises HostError."""

    NOTHING = enum.auto()
    WORKERS = enum.auto()
    SCHEDULER = enum.auto()
    """And for workers."""


class ClusterState(NamedTuple):
    address: str
    problem: str | None
    """Why the scheduler cannot be reached, if it cannot."""
    workers: dict[str, int]
    """The threads of each, by its address."""
    tasks: int
    """Those of this service that run or wait there."""

    @property
    def threads(self) -> int:
        return sum(self.workers.values())
