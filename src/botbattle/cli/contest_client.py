"""Talking to a server's contest API."""

import time
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from botbattle.bots.source import BotSource
from botbattle.errors import UserError
from botbattle.execution.remote.connection import QUEUED, Connection
from botbattle.filetree import MAX_UPLOAD_BYTES, UPLOAD_MB, check_upload_size, zipped

Reply = TypeVar("Reply")


class Version(msgspec.Struct):
    id: int
    number: int
    state: str
    report: str
    active: bool
    late: bool = False


class _Entry(msgspec.Struct, rename="camel"):
    is_open: bool
    deadline: datetime


class _Contest(msgspec.Struct, rename="camel"):
    id: int
    title: str
    entry: _Entry | None
    upload_mb: int = UPLOAD_MB


class ContestClient:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def only_contest(self) -> int:
        joined = [each for each in self._ask("GET", "", list[_Contest]) if each.entry]
        choices = [each for each in joined if each.entry and each.entry.is_open] or joined
        if not choices:
            raise UserError("You are not in any contest. Ask your teacher for its join code.")
        if len(choices) > 1:
            flags = "".join(f"\n  --contest {each.id}  for {each.title}" for each in choices)
            raise UserError(f"You are in more than one contest. Add one of:{flags}")
        return choices[0].id

    def submit(self, contest: int, source: BotSource) -> Version:
        data = zipped(source.files)
        if len(data) > MAX_UPLOAD_BYTES:  # Or a refusal would come only after a long upload.
            limit_mb = self._ask("GET", f"/{contest}", _Contest).upload_mb
            check_upload_size(f"{source.name}, zipped,", len(data), limit_mb)
        files = {"files": (f"{source.name}.zip", data)}
        return self._ask("POST", f"/{contest}/submissions", Version, files=files, timeout=QUEUED)

    def deadline(self, contest: int) -> datetime | None:
        entry = self._ask("GET", f"/{contest}", _Contest).entry
        return entry.deadline if entry else None

    def tried(self, version: Version) -> Version:
        while version.state == "queued":
            time.sleep(0.3)
            version = self._ask("GET", f"/submissions/{version.id}", Version)
        return version

    def _ask(self, method: str, path: str, shape: type[Reply], **request: Any) -> Reply:
        return self._connection.ask(method, f"/api/contests{path}", shape, **request)
