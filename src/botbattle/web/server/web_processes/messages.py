"""What the main process and its web processes tell each other."""

import contextlib
import socket
from typing import NamedTuple

import msgspec

from botbattle.web.administration.faults import Fault
from botbattle.web.server.address import Address
from botbattle.web.server.config import ServerConfig
from botbattle.web.server.data.folder import DataFolder


class Brief(NamedTuple):
    """Pickled to a web process's input. It stops when that is closed."""

    config: ServerConfig
    data: DataFolder
    address: Address
    token: str | None
    set_up_token: str
    main_port: int
    listener: int
    news: int
    """Both are descriptors."""


class Ready(msgspec.Struct, tag=True):
    pid: int


class WorkToDo(msgspec.Struct, tag=True):
    pass


News = Ready | WorkToDo | Fault


def tell(main: socket.socket, news: News) -> None:
    """It never waits: the main process also finds work by itself, and a fault is logged too."""
    with contextlib.suppress(OSError):
        main.send(msgspec.json.encode(news), socket.MSG_DONTWAIT)
