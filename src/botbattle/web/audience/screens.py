"""What a projector says that it is showing."""

from typing import Annotated

import msgspec
from msgspec import Meta

Text = list[str | Annotated[int, Meta(ge=0)]]
"""Words, and finalists by their index. No name is stored, so none outlives its student."""


class Row(msgspec.Struct):
    name: Text
    mark: str = ""
    figure: str = ""
    won: bool = False


class Table(msgspec.Struct, rename="camel"):
    rows: Annotated[list[Row], Meta(max_length=9)]
    is_newest: bool = False


class Scene(msgspec.Struct, rename="camel"):
    """The results that have been revealed."""

    caption: Text
    round_name: str = ""
    tables: Annotated[list[Table], Meta(max_length=40)] = []
    leaders_title: str = ""
    leaders: Annotated[list[Row], Meta(max_length=40)] = []


class Playback(msgspec.Struct):
    game: Annotated[int, Meta(ge=1)]
    """As the projector's page numbers them."""
    position: Annotated[int, Meta(ge=-1)] = -1
    """The index of the state on screen."""
    paused: bool = False
    speed: Annotated[float, Meta(gt=0, le=8)] = 1


class Screen(msgspec.Struct):
    """With neither a playback nor a scene, the audience waits."""

    stamp: Annotated[str, Meta(pattern=r"\A[\w-]*\Z")]
    """Of the results that the projector's page was made from, or the key of its shared match."""
    playback: Playback | None = None
    scene: Scene | None = None
