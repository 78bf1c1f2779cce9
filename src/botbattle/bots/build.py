"""From a bot's source to a program that can be started, built once and cached."""

import re
import signal
import time
from pathlib import Path, PurePosixPath

import msgspec

from botbattle import filetree
from botbattle.bots import other_languages
from botbattle.bots.bot import Bot
from botbattle.bots.languages import BY_ID, executable
from botbattle.bots.languages.base import PROGRAM, WORK, Recipe
from botbattle.bots.source import BotSource
from botbattle.cache import BUILDS, cached_folder
from botbattle.errors import BuildError, HostError
from botbattle.filetree import MIB
from botbattle.sandbox.capture import Captured, capture
from botbattle.sandbox.launch import HOME, Launch, Walls
from botbattle.sandbox.probe import walls

BUILD_SECONDS = 30
MAX_MESSAGE_BYTES = 64 * 1024
_RUNS_IF_KILLED = 3
_GCC_PART_KILLED = b"Killed signal terminated program"
_LACKS_A_FILE = re.compile(r"undefined reference|Undefined symbols")
_LACKS_A_CLASS = re.compile(r"symbol: +(class|variable) [A-Z]")
_BUILD_MEMORY_BYTES = 768 * MIB
_MAX_BUILT_BYTES = 200 * MIB
_MAX_COPIED_BYTES = MIB
_MAX_COPIED_FILES = 32
_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    # NumPy would otherwise start a thread for each of the host's cores.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def build(source: BotSource, *, sandboxed: bool) -> Bot:
    language, originals = BY_ID[source.language], source.sources()
    language.require_toolchain()
    recipe = language.recipe(source.files, source.entry)
    files = {path: data for path, data in source.files.items() if path not in originals}
    copies, links = _scratch_view(files, source.entry)
    files |= {path: text.encode() for path, text in recipe.sources.items()}
    tools = [(str(t.resolve()), t.stat().st_size, t.stat().st_mtime_ns) for t in recipe.tools]

    def launch_in(folder: Path) -> Launch:
        return Launch(
            recipe.command,
            {HOME: str(folder), **recipe.folders},
            recipe.toolchain,
            _ENVIRONMENT | recipe.environment,
            _BUILD_MEMORY_BYTES,
            sandboxed,
            walls=walls() if sandboxed else Walls(),
        )

    def fill(folder: Path) -> None:
        filetree.write_files(folder, files)
        _run_attempts(source, recipe, launch_in(folder))
        size = sum(path.lstat().st_size for path in folder.rglob("*"))
        if size - sum(map(len, files.values())) > _MAX_BUILT_BYTES:
            raise BuildError(
                f"{source.name} builds to more than the limit of {_MAX_BUILT_BYTES // MIB} MiB."
            )
        program = folder / (source.entry if source.language == executable.LANGUAGE.id else PROGRAM)
        if program.exists():
            program.chmod(0o700)

    # A build made outside the sandbox may have read the host's files, so it never serves inside.
    key = (filetree.content_hash(files), recipe.attempts, tools, sandboxed)
    try:
        folder = cached_folder(BUILDS, key, fill, label=source.files_version)
    except OSError as error:
        raise HostError(f"This machine could not store {source.name}'s build: {error}") from error
    launch = msgspec.structs.replace(launch_in(folder), scratch_copies=copies, scratch_links=links)
    return Bot(
        source.name, source.version, source.language, source.entry, launch, source.parameters
    )


def _run_attempts(source: BotSource, recipe: Recipe, launch: Launch) -> None:
    deadline = time.monotonic() + BUILD_SECONDS
    toolchain = [*recipe.toolchain, *recipe.build_toolchain]
    launch = msgspec.structs.replace(launch, toolchain=toolchain, building=True)
    shown, tried = None, []
    for steps, is_guess in recipe.attempts:
        if steps in tried:
            continue
        tried.append(steps)
        message = _run_steps(source.name, steps, launch, deadline)
        if message is None:
            return
        if time.monotonic() >= deadline:
            shown = shown or message
            break
        # A later attempt has fewer stray files to complain of, unless it lacks a needed one.
        if shown is None or not (is_guess or _LACKS_A_FILE.search(message)):
            shown = message
    if shown is not None:
        advice = _advice(shown, source, recipe)
        raise BuildError(f"{source.name} does not build:\n{shown}\n{advice}".rstrip("\n"))


def _advice(message: str, source: BotSource, recipe: Recipe) -> str:
    if _LACKS_A_CLASS.search(message) and (foreign := other_languages.sources(source.files)):
        return str(other_languages.refusal(foreign[0]))
    return next((text for sign, text in recipe.advice.items() if re.search(sign, message)), "")


def _run_steps(name: str, steps: list[list[str]], launch: Launch, deadline: float) -> str | None:
    """What went wrong, if anything did."""
    for step in steps:
        building = msgspec.structs.replace(launch, command=step)
        output, ending = _run_step(building, deadline)
        if ending and ending.status == 0:
            continue
        message = _tidy(filetree.as_text(output[:MAX_MESSAGE_BYTES]), launch.folders[HOME])
        if ending and not ending.started:
            raise HostError(f"The sandbox could not start the build of {name}: {message}")
        if len(output) > MAX_MESSAGE_BYTES:
            message += f"\n[cut at the limit of {MAX_MESSAGE_BYTES // 1024} KiB of messages]"
        elif ending is None:
            message += f"\nThe build was stopped at the limit of {BUILD_SECONDS} s."
        elif ending.out_of_memory or not message:
            message += "\nThe compiler was stopped, most likely for using too much memory."
        return message.strip("\n")
    return None


def _run_step(launch: Launch, deadline: float) -> Captured:
    """Again if it was killed from outside, which says nothing about the source."""
    for _ in range(_RUNS_IF_KILLED):
        output, ending = captured = capture(launch, deadline, MAX_MESSAGE_BYTES)
        if ending is None or ending.out_of_memory:
            break
        if ending.status != -signal.SIGKILL and _GCC_PART_KILLED not in output:
            break
    return captured


def _tidy(message: str, folder: str) -> str:
    """A compiler's message, with files named as the student knows them."""
    ours = rf"{re.escape(folder)}/|{HOME}/|{re.escape(WORK)}/\d+/|\./"
    return re.sub(rf"(?<![\w./])(?:{ours})", "", message).rstrip()


def _scratch_view(data: filetree.Files, entry: str) -> tuple[dict[str, str], list[str]]:
    """What a bot that opens "words.txt" should find in its working folder: copies, then links.

    Small files are copied, because students also hand in the files that their bot writes to.
    """
    beside_entry = PurePosixPath(entry).parent
    # An IDE runs a program from the folder that holds src, which may be inside what was handed in.
    around_src = [folder.parent for folder in PurePosixPath(entry).parents if folder.name == "src"]
    shown: dict[str, str] = {}
    for base in (*around_src[-1:], PurePosixPath(), beside_entry):
        for path in map(PurePosixPath, sorted(data)):
            if base in path.parents and str(path) != entry:
                name = path.relative_to(base).parts[0]
                shown[name] = str(base / name)
    groups = {
        name: [path for path in data if path == top or path.startswith(f"{top}/")]
        for name, top in shown.items()
    }
    sizes = {name: sum(len(data[path]) for path in paths) for name, paths in groups.items()}
    copies: dict[str, str] = {}
    links, room = [], _MAX_COPIED_BYTES
    for name in sorted(groups, key=sizes.__getitem__):
        if sizes[name] <= room and len(copies) + len(groups[name]) <= _MAX_COPIED_FILES:
            room -= sizes[name]
            copies |= {name + path.removeprefix(shown[name]): path for path in groups[name]}
        else:
            links.append(shown[name])
    return copies, links
