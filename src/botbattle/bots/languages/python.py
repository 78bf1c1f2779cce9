import re
import sys

from botbattle.bots.languages.base import (
    SUPPORT,
    WORK,
    Attempt,
    Language,
    Recipe,
    Version,
    installation,
    spelt,
)
from botbattle.bots.packages import common_folder
from botbattle.bots.projects.layout import folders_around, stem
from botbattle.bots.projects.python import PythonProject
from botbattle.filetree import Files
from botbattle.sandbox import interpreter
from botbattle.sandbox.launch import HOME

_PACKAGES = "/botbattle/packages"
_STARTER = f"{WORK}/start.py"
_OWN_RANDOM = re.compile(r"(^|/)random(\.py|/__init__\.py)$")
_SYNTAX_CHECK = """
import sys
for path in sys.argv[1:]:
    try:
        compile(open(path, encoding="utf-8").read(), path, "exec")
    except Exception as error:
        import traceback  # Slow to load.
        sys.exit("".join(traceback.format_exception_only(error)))
"""


class Python(Language):
    id = "python"
    title = "Python"
    suffixes = (".py",)
    aliases = ("py", "python3")
    toolchain = "Python"
    oldest = (3, 11)
    install = "python3"
    out_of_memory = ("MemoryError", "Cannot allocate memory")
    missing_file = ("FileNotFoundError",)
    missing_package = ("ModuleNotFoundError",)
    dying_lines = 1
    log_example = 'print("text", file=sys.stderr)'
    flush_example = "print(move, flush=True)"

    def read(self, files: Files) -> PythonProject:
        return PythonProject(files, self.suffixes)

    def version(self) -> Version:
        return sys.version_info[:2]

    def recipe(self, files: Files, entry: str) -> Recipe:
        folders = {interpreter.ENVIRONMENT: str(interpreter.clean_environment())}
        has_own_random = any(_OWN_RANDOM.search(path) for path in files if path != entry)
        environment = {} if has_own_random else {interpreter.SEED_RANDOM: "1"}
        if packages := common_folder():
            folders[_PACKAGES] = str(packages)
            environment["PYTHONPATH"] = _PACKAGES
        project = self.read(files)
        sources, imports = dict(project.sources), project.imports(entry)
        checked, name = list(imports.files), stem(entry)
        hides_a_module = name in sys.stdlib_module_names or (
            packages and (packages / name).is_dir()
        )
        if hides_a_module and not imports.package:
            # Otherwise `import random` in random.py would import the bot itself.
            checked[0] = f"{entry[:-3]}_bot.py"
            sources[checked[0]] = sources.pop(entry)
        arguments = [f"{HOME}/{checked[0]}"]
        function = project.function_to_call(entry)
        if imports.roots or imports.aliases or function:
            plan = {
                "start": checked[0],
                "roots": [*imports.roots, *folders_around(entry)],
                "aliases": imports.aliases,
                "package": imports.package,
                "function": function,
            }
            sources[_STARTER] = (SUPPORT / "start.py").read_text() + f"run(**{plan!r})\n"
            arguments = [f"{HOME}/{_STARTER}"]
        python, executable = interpreter.PYTHON, interpreter.executable()
        return Recipe(
            attempts=[Attempt([[python, "-I", "-c", _SYNTAX_CHECK, *checked]])],
            # -u is for prints that are never flushed. -I would ignore PYTHONHASHSEED.
            command=[python, "-u", "-B", "-X", "utf8", *arguments],
            tools=[executable],
            sources=sources,
            toolchain=installation(executable, "lib", "lib64"),
            folders=folders,
            environment=environment,
            advice=self._advice(project),
        )

    def _advice(self, project: PythonProject) -> dict[str, str]:
        wanted, here = project.release(), self.version()
        said = f"The project asks for Python {spelt(wanted)}, and this machine has {spelt(here)}."
        return {"": said} if wanted > here else {}


LANGUAGE = Python()
