"""A program among the host's own files: unconfined, or a launcher that confines by Landlock."""

import contextlib
import os
import re
import shutil
from pathlib import Path

from botbattle.sandbox import lifeline, scratch
from botbattle.sandbox.group import Group
from botbattle.sandbox.launch import CLOCK, HOME, SCRATCH, SYSTEM_PATH


class PlainProcess(Group):
    def _start(self, handed_over: contextlib.ExitStack) -> None:
        launch = self.launch
        self._make_clock()
        self.scratch = scratch.temporary_folder(self._cleanup)
        self._places = launch.folders | {SCRATCH: self.scratch}
        if self.clock:
            self._places[CLOCK] = self.clock.path
        has_data = launch.scratch_copies or launch.scratch_links
        may_write = has_data or not launch.command[0].startswith(f"{HOME}/")
        # Nothing makes the cached build read-only here, so a bot that may write gets a copy.
        if may_write and not (launch.building or launch.sandboxed):
            copy = f"{scratch.temporary_folder(self._cleanup)}/bot"
            self._places[HOME] = shutil.copytree(launch.folders[HOME], copy)
        self._fill_scratch(self._places[HOME])
        path = SYSTEM_PATH if launch.sandboxed else os.environ.get("PATH", "")
        environment = {"PATH": path, "HOME": self.scratch, "TMPDIR": self.scratch}
        environment |= {name: self.on_host(text) for name, text in launch.environment.items()}
        directory = launch.folders[HOME] if launch.building else self.scratch
        self.lifeline, _ = self._pipe(handed_over, self._cleanup)
        self._spawn([*map(self.on_host, launch.command)], environment, directory, [self.lifeline])
        lifeline.tie(self.lifeline, self._child.pid)

    def on_host(self, word: str) -> str:
        """With the host's paths for those that a program has inside namespaces."""
        folders = "|".join(name for name in self._places if name != SCRATCH)
        alias = f"(^|:|^[^=]*=)({folders}|(?<==){SCRATCH}$)(?![^/:])"
        return re.sub(alias, lambda found: found[1] + self._places[found[2]], word)

    def scratch_use(self, pid: int) -> scratch.ScratchUse:
        return scratch.measure(self.scratch, pid) if self.launch.sandboxed else scratch.ScratchUse()

    def _fill_scratch(self, home: str) -> None:
        for copy, path in self.launch.scratch_copies.items():
            Path(self.scratch, copy).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(Path(home, path), Path(self.scratch, copy))
        for path in self.launch.scratch_links:
            Path(self.scratch, Path(path).name).symlink_to(Path(home, path))
        os.utime(self.scratch, (0, 0))
