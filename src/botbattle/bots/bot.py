"""A bot that has been built."""

import msgspec

from botbattle.bots.parameters import Parameters, short_suffix, version_with
from botbattle.cache import mark_in_use
from botbattle.sandbox.launch import HOME, Launch


class Bot(msgspec.Struct, frozen=True):
    name: str
    version: str
    language: str
    entry: str
    """The file that it starts in."""
    launch: Launch
    """All but what differs from match to match."""
    parameters: Parameters = {}
    packages: tuple[str, ...] = ()
    """What it may import besides the standard library, to name if it asks for more."""

    def given(self, parameters: Parameters) -> "Bot":
        """For one that was built with none."""
        name, version = self.name + short_suffix(parameters), version_with(self.version, parameters)
        return msgspec.structs.replace(self, name=name, version=version, parameters=parameters)

    def mark_in_use(self) -> bool:
        """Keeps its build in the cache. False if that has gone."""
        return mark_in_use(self.launch.folders[HOME])
