"""/api/bots"""

from datetime import UTC, datetime
from typing import Annotated

import msgspec
from ninja import File, Form, Router, Status, UploadedFile

from botbattle import filetree
from botbattle.errors import UserError
from botbattle.web.arena.api import shapes
from botbattle.web.arena.service import ArenaRequest
from botbattle.web.arena.uploaded_bots import UploadedBot
from botbattle.web.arena.visitors import VisitorCookie
from botbattle.web.common.uploads import files_sent, source_of

router = Router(tags=["bots"], auth=VisitorCookie(), by_alias=True)


@router.get("", response=list[shapes.Bot])
def list_bots(request: ArenaRequest) -> list[shapes.Bot]:
    """This visitor's uploads, newest first."""
    return [_shown(each) for each in request.arena.bots.owned_by(request.auth) if not each.draft]


@router.post("", response={201: shapes.Bot})
def upload_bot(
    request: ArenaRequest,
    files: File[list[UploadedFile]],
    paths: Form[list[str] | None] = None,
    draft: Form[bool] = False,
    start: Form[str | None] = None,
    contest: int | None = None,
) -> Status[shapes.Bot]:
    """Builds a bot from a file, an archive or several files. For a folder, give `paths`.

    `start` names the file to start in. A `draft` can play, but is left out of your list. With a
    `contest` of yours, its upload limit holds.
    """
    limit_mb = request.arena.upload_mb(request, contest)
    uploaded = request.arena.bots.add(
        request.auth, lambda: source_of(files_sent(files, paths), start, limit_mb), draft=draft
    )
    return Status(201, _shown(uploaded))


class _ListedFile(msgspec.Struct):
    path: str
    size: Annotated[int, msgspec.Meta(ge=0, le=2**53)]
    text: str = ""


@router.post("/wanted", response=shapes.WantedFiles)
def choose_files(
    request: ArenaRequest, listing: File[UploadedFile], contest: int | None = None
) -> shapes.WantedFiles:
    """Which files of a large folder to upload: as in the terminal, tools' output is left out.

    `listing` is JSON: each file's `size` and `path` inside it, and a package-lock.json's `text`.
    """
    try:
        files = msgspec.json.decode(listing.read(), type=list[_ListedFile])
    except (ValueError, RecursionError) as error:
        raise UserError(f"That is not a list of files: {error}.") from None
    members = [filetree.Member(each.path, each.size, each.text.encode) for each in files]
    limit_mb = request.arena.upload_mb(request, contest)
    return shapes.WantedFiles(paths=filetree.paths_to_upload("The folder", members, limit_mb))


def _shown(uploaded: UploadedBot) -> shapes.Bot:
    return shapes.Bot(
        id=uploaded.id,
        name=uploaded.bot.name,
        start_file=uploaded.bot.entry,
        language=uploaded.bot.language,
        uploaded_at=datetime.fromtimestamp(uploaded.uploaded_at, UTC).isoformat("T", "seconds"),
    )
