"""A real PostgreSQL server, on a socket in a folder of its own."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

from tests.support.tools import find_postgres


@contextlib.contextmanager
def postgres():
    """Yields a function that makes a database, and returns its URL."""
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(find_postgres()).resolve().with_name(program), *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def new_database(name):
            run("createdb", "--host", folder, "--username=arena", name)
            return f"postgres://arena@{quote(folder, safe='')}/{name}"

        run("initdb", "--no-sync", "--auth=trust", "--username=arena", "-EUTF8", "--locale=C", "db")
        settings = f"-k {folder} -c listen_addresses= -c fsync=off"
        run("pg_ctl", "start", "--pgdata=db", "--log=log", "--options", settings)
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--pgdata=db", "--mode=immediate")
