"""Talking to a server's contest API."""

import time
from http import HTTPStatus
from typing import Any, Self, TypeVar

import httpx
import msgspec

from botbattle.bots.source import BotSource
from botbattle.errors import HostError, UserError
from botbattle.filetree import zipped

Reply = TypeVar("Reply")


class Version(msgspec.Struct):
    id: int
    number: int
    state: str
    report: str
    active: bool


class _Entry(msgspec.Struct, rename="camel"):
    is_open: bool


class _Contest(msgspec.Struct):
    id: int
    title: str
    entry: _Entry | None


class _Refusal(msgspec.Struct):
    detail: str


class ContestClient:
    def __init__(self, server: str, token: str) -> None:
        self._server = server if "://" in server else f"http://{server}"
        if not (token.strip().isascii() and token.strip().isprintable()):
            raise UserError("That is not a token. Copy it again from your contest's page.")
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {token.strip()}"}, timeout=60
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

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
        files = {"files": (f"{source.name}.zip", zipped(source.files))}
        return self._ask("POST", f"/{contest}/submissions", Version, files=files)

    def tried(self, version: Version) -> Version:
        while version.state == "queued":
            time.sleep(0.3)
            version = self._ask("GET", f"/submissions/{version.id}", Version)
        return version

    def _ask(self, method: str, path: str, shape: type[Reply], **request: Any) -> Reply:
        try:
            # Any page's address will do, since that is what a student has to hand.
            url = httpx.URL(self._server).join(f"/api/contests{path}")
            response = self._client.request(method, url, **request)
            if response.is_success:
                return msgspec.json.decode(response.content, type=shape)
            detail = msgspec.json.decode(response.content, type=_Refusal).detail
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, msgspec.DecodeError):
            raise UserError(
                f"{self._server} does not answer as a Bot!Battle! server. Give --server the "
                "address that you open in the browser, with its http:// or https://."
            ) from None
        except httpx.HTTPError as error:
            raise HostError(f"Cannot reach {self._server} ({error}). Check --server.") from None
        is_ours = response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR
        raise (HostError if is_ours else UserError)(detail)
