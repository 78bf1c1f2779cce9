"""A game's rules, in Markdown, HTML or PDF, and the pictures that they show."""

import mimetypes
import re
from pathlib import Path
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from botbattle import filetree
from botbattle.gamekit.folder import GameFolder
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.games.catalog import GamesRequest

# No scripts. The origin is kept so that requests for pictures carry the token's cookie.
_POLICY = {
    "Content-Security-Policy": (
        "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox; "
        "default-src 'none'; img-src 'self' data:; font-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; form-action 'none'"
    )
}
_ATTACHMENT_TYPES = ("image/", "font/", "text/css")
_RESOURCE = re.compile(r"(?:game/[^/]+/)?resources/(.+)")
# On a phone these scroll sideways, which a keyboard can do only to what it can focus.
_SCROLLER = re.compile(r"<table(?=>)|<pre><code")
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def is_pdf(file: Path) -> bool:
    return file.suffix.lower() == ".pdf"


@require_safe
@xframe_options_sameorigin
def page(request: GamesRequest, game_id: str) -> HttpResponse:
    return rules_of(request, request.games.folder(game_id))


@require_safe
def attachment(request: GamesRequest, game_id: str, name: str) -> HttpResponse:
    return attachment_of(request.games.folder(game_id), name)


def rules_of(request: HttpRequest, game: GameFolder) -> HttpResponse:
    file, game_id = game.rules_page, game.id
    if file is None:
        raise NotFoundError(f"{game_id} has no rules.md, rules.html or PDF.")
    data = filetree.read_upload(file)
    if is_pdf(file):
        # A browser's PDF viewer counts as a plug-in, which the other policies forbid.
        policy = {"Content-Security-Policy": "frame-ancestors 'self'"}
        return HttpResponse(data, content_type="application/pdf", headers=policy)
    if file.suffix.lower() != ".md":
        return HttpResponse(data, content_type=_html_type(data), headers=_POLICY)
    body = _SCROLLER.sub(r'\g<0> tabindex="0"', _MARKDOWN.render(filetree.as_text(data)))
    context = {"game_id": game_id, "body": body}
    return HttpResponse(render(request, "games/rules.html", context).content, headers=_POLICY)


def attachment_of(game: GameFolder, name: str) -> HttpResponse:
    """Pictures, fonts and style sheets only: a game's code and its bots stay private."""
    if kind := _attachment_type(name):
        # Looked up among the game's files, so the request's words never become a path.
        data = filetree.read_folder(game.path).get(name)
        if data is None and (resource := _RESOURCE.fullmatch(name)):
            data = game.resources().get(resource[1])
        if data is not None:
            return HttpResponse(data, content_type=kind, headers=_POLICY)
    raise NotFoundError(f"The rules of {game.id} have no picture called {name!r}.")


def rules_files(game: GameFolder) -> filetree.Files:
    """The rules, if there are any, and then the attachments that they name."""
    if (page := game.rules_page) is None:
        return {}
    files = {page.name: filetree.read_upload(page)}
    resources = {f"resources/{path}": data for path, data in game.resources().items()}
    offered = resources | filetree.read_folder(game.path)
    attachments = {path: data for path, data in offered.items() if _attachment_type(path)}
    text = "" if is_pdf(page) else unquote(filetree.as_text(files[page.name]))
    files |= {path: data for path, data in attachments.items() if path in text}
    # A style sheet names its pictures and fonts from its own folder.
    styles = "".join(
        filetree.as_text(data) for path, data in files.items() if path.endswith(".css")
    )
    return files | {path: data for path, data in attachments.items() if Path(path).name in styles}


def _attachment_type(name: str) -> str | None:
    kind = "image/webp" if name.lower().endswith(".webp") else mimetypes.guess_type(f"/{name}")[0]
    return kind if kind and kind.startswith(_ATTACHMENT_TYPES) else None


def _html_type(data: bytes) -> str:
    """A page that is not UTF-8, as word processors save them, names its own encoding."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return "text/html"
    return "text/html; charset=utf-8"
