"""Sharing a replay or a bot, within each visitor's and the server's allowance."""

import gzip
import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from botbattle import filetree
from botbattle.bots.source import BotSource, bot_from_files
from botbattle.execution.errors import BusyError
from botbattle.filetree import MIB
from botbattle.web.arena.models import Share
from botbattle.web.common import codes
from botbattle.web.common.refusals import NotFoundError

KEPT_DAYS = 30
MAX_SHARES_PER_VISITOR = 200
MAX_BYTES_PER_VISITOR = 50 * MIB
MAX_BYTES = 2048 * MIB
_ROW_BYTES = 1024


def share_replay(owner: str, name: str, stream: bytes) -> Share:
    packed = gzip.compress(stream, compresslevel=6, mtime=0)
    return _store(Share.REPLAY, secrets.token_urlsafe(16), owner, name, packed)


def share_bot(owner: str, name: str, zipped: bytes, game_id: str) -> Share:
    return _store(Share.BOT, codes.new_code(), owner, name, zipped, game_id)


def shared_replay(token: str) -> Share:
    return _find(Share.REPLAY, token, "There is no replay at this link.")


def shared_bot(code: str) -> Share:
    missing = "There is no bot with that code. Check it with your friend."
    return _find(Share.BOT, codes.tidied(code), missing)


def source_of(share: Share) -> BotSource:
    limit_mb = filetree.HIGHEST_UPLOAD_MB  # It met its own limit when it was uploaded.
    files = filetree.read_zip(share.name, bytes(share.data), limit_mb, as_zipped=True)
    return bot_from_files(share.name, files)


def owned_by(owner: str) -> list[Share]:
    """Newest first."""
    own = Share.objects.filter(owner=owner, expires__gt=timezone.now())
    return list(own.defer("data").order_by("-expires"))


def withdraw(owner: str, key: str) -> None:
    if not (key.isprintable() and Share.objects.filter(owner=owner, key=key).delete()[0]):
        raise NotFoundError("You are not sharing that.")


def remove_all_of(owner: str) -> None:
    Share.objects.filter(owner=owner).delete()


def remove_expired() -> None:
    Share.objects.filter(expires__lte=timezone.now()).delete()


def _find(kind: str, key: str, missing: str) -> Share:
    unexpired = Share.objects.filter(kind=kind, expires__gt=timezone.now())
    share = unexpired.filter(key=key).first() if key.isprintable() else None
    if share is None:
        raise NotFoundError(
            f"{missing} What is shared here expires after {KEPT_DAYS} days, or can be withdrawn."
        )
    return share


@transaction.atomic
def _store(kind: str, key: str, owner: str, name: str, data: bytes, game: str = "") -> Share:
    """Sharing the same thing again gives the same key, and renews it."""
    remove_expired()
    digest, size = hashlib.sha256(data).hexdigest(), len(data) + _ROW_BYTES
    own = Share.objects.filter(owner=owner)
    share = own.filter(kind=kind, name=name, game=game, digest=digest).first()
    if share is None:
        own_bytes = own.aggregate(total=Sum("size", default=0))["total"]
        if own.count() >= MAX_SHARES_PER_VISITOR or own_bytes + size > MAX_BYTES_PER_VISITOR:
            raise BusyError(
                f"You can share {MAX_SHARES_PER_VISITOR} things at a time, in "
                f"{MAX_BYTES_PER_VISITOR // MIB} MiB. Withdraw some, or send a file."
            )
        if Share.objects.aggregate(total=Sum("size", default=0))["total"] + size > MAX_BYTES:
            raise BusyError("Sorry, the server has no room to share more. Send a file instead.")
        share = Share(
            key=key,
            kind=kind,
            owner=owner,
            name=name,
            game=game,
            digest=digest,
            size=size,
            data=data,
        )
    share.expires = timezone.now() + timedelta(days=KEPT_DAYS)
    share.save()
    return share
