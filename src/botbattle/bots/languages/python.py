import os
import re
import sys
from pathlib import Path

from botbattle.bots.languages.base import Recipe, Sources, installation, stem
from botbattle.bots.languages.scripted import ScriptLanguage
from botbattle.cache import cached_folder
from botbattle.errors import UserError
from botbattle.sandbox.launch import HOME

_ENVIRONMENT = "/botbattle/python"
_PACKAGES = "/botbattle/packages"
_SYNTAX_CHECK = """
import sys, traceback
for path in sys.argv[1:]:
    try:
        compile(open(path, encoding="utf-8").read(), path, "exec")
    except Exception as error:
        sys.exit("".join(traceback.format_exception_only(error)))
"""


class Python(ScriptLanguage):
    id = "python"
    title = "Python"
    suffixes = (".py",)
    aliases = ("py", "python3")
    install = "python3"
    out_of_memory = ("MemoryError", "Cannot allocate memory")
    missing_file = ("FileNotFoundError", "ModuleNotFoundError")
    dying_lines = 1
    log_example = 'print("text", file=sys.stderr)'
    flush_example = "print(move, flush=True)"
    import_statement = re.compile(r"^[ \t]*+(?:from|import) (.*)", re.MULTILINE)

    def recipe(self, sources: Sources, entry: str) -> Recipe:
        interpreter = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
        folders = {_ENVIRONMENT: str(_clean_environment(interpreter))}
        environment = {}
        if packages := offered_packages():
            folders[_PACKAGES] = str(packages)
            environment["PYTHONPATH"] = _PACKAGES
        name = stem(entry)
        if name in sys.stdlib_module_names or (packages and (packages / name).is_dir()):
            # Otherwise `import random` in random.py would import the bot itself.
            sources = dict(sources)
            text = sources.pop(entry)
            entry = f"{entry[:-3]}_bot.py"
            sources[entry] = text
        python = f"{_ENVIRONMENT}/bin/python"
        return Recipe(
            steps=[[python, "-I", "-c", _SYNTAX_CHECK, *self.used_files(sources, entry)]],
            # -u is for prints that are never flushed. -I would ignore PYTHONHASHSEED.
            command=[python, "-u", "-B", "-X", "utf8", f"{HOME}/{entry}"],
            tools=[interpreter],
            sources=sources,
            toolchain=installation(interpreter, "lib", "lib64"),
            folders=folders,
            environment=environment,
        )


def offered_packages() -> Path | None:
    """The folder that the operator filled with `pip install --target`, for bots to import from."""
    chosen = os.environ.get("BOTBATTLE_PYTHON_PACKAGES")
    if chosen and not Path(chosen).is_dir():
        raise UserError(f"BOTBATTLE_PYTHON_PACKAGES names {chosen}, which is not a folder.")
    return Path(chosen).resolve() if chosen else None


def _clean_environment(interpreter: Path) -> Path:
    """An empty virtual environment: it starts quickly, and has none of the server's packages."""

    def fill(folder: Path) -> None:
        (folder / "bin").mkdir()
        (folder / "bin/python").symlink_to(interpreter)
        (folder / "pyvenv.cfg").write_text(
            f"home = {interpreter.parent}\ninclude-system-site-packages = false\n"
        )

    return cached_folder("python", str(interpreter), fill)


LANGUAGE = Python()
