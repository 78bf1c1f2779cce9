"""A real Dask scheduler and real workers, on loopback, each with a folder of its own."""

import contextlib
import json
import os
import shutil
import subprocess
import sys

from tests.support.matches import wait_until

NO_DASHBOARD = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    host = "127.0.0.1"

    def __init__(self, folder, cleanup, port=0):
        self._folder, self._cleanup, self._schedulers = folder, cleanup, 0
        self.start_scheduler(port)

    def start_scheduler(self, port=None):
        """By default where the last one was."""
        self._schedulers += 1
        name = f"scheduler-{self._schedulers}"
        card = self._folder / f"{name}.json"
        port = self.address.rpartition(":")[2] if port is None else port
        flags = ["--host", self.host, "--port", port, "--scheduler-file", card]
        self.scheduler = self._start(name, "scheduler", *flags)
        self.address = wait_until(lambda: self._address_in(card), 120)

    def path_with(self, *tools):
        """A PATH for a worker that has only these of them."""
        (folder := self._folder / "-".join(["bin", *tools])).mkdir()
        for tool in filter(shutil.which, tools):
            (folder / tool).symlink_to(shutil.which(tool))
        return str(folder)

    def add_workers(self, *names, **environment):
        flags = [self.address, "--nthreads", 1, "--no-nanny"]
        workers = [self._start_worker(name, flags, environment) for name in names]
        for name in names:
            log = self._folder / name / "log"
            wait_until(lambda log=log: "Registered to" in log.read_text(), 120)
        return workers

    def received(self, name):
        """What a worker has been sent, with each file's identity and age."""
        paths = self._disk_of(name).glob(f"cache/entries/received/{32 * '?'}/*")  # No drafts.
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}

    def _disk_of(self, name):
        return self._folder / name

    def _start_worker(self, name, flags, environment):
        return self._start(name, "worker", *flags, "--host", self.host, **environment)

    def _start(self, name, *arguments, launcher=(), **environment):
        home = self._folder / name
        home.mkdir(parents=True)
        environment |= {"BOTBATTLE_CACHE": f"{home}/cache", "DASK_TEMPORARY_DIRECTORY": str(home)}
        command = [*launcher, sys.executable, "-m", "dask", *map(str, arguments), *NO_DASHBOARD]
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                command, cwd=home, env=os.environ | environment, stdout=log, stderr=log
            )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    @staticmethod
    def _address_in(card):
        with contextlib.suppress(FileNotFoundError, ValueError):
            return json.loads(card.read_text())["address"]
        return None
