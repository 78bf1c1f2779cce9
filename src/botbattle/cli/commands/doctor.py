"""`botbattle doctor`"""

import os

import typer

from botbattle.bots.languages import SOURCE_LANGUAGES
from botbattle.bots.languages.base import Language, spelt
from botbattle.bots.packages import common_folder
from botbattle.cli import flags
from botbattle.cli.terminal import indented, say
from botbattle.errors import HostError, UserError
from botbattle.execution.capacity import usable_cores, usable_memory_mb
from botbattle.execution.service import Execution
from botbattle.gamekit.folder import find_game
from botbattle.gamekit.samples import BUILT_IN_PREFIX, starters
from botbattle.match.checks.runner import CheckedMatch
from botbattle.match.seating import named_apart
from botbattle.match.spec import Limits, MatchSpec
from botbattle.reasons import Reason
from botbattle.sandbox import usage
from botbattle.sandbox.cgroup import delegated_cgroup
from botbattle.sandbox.mode import SandboxMode
from botbattle.sandbox.probe import sandbox_problem, walls


@flags.with_shared_flags
def doctor(shared: flags.LimitFlags) -> None:
    """Check this machine: the sandbox, and a real match in each language."""
    limits, sandbox = shared.limits(), shared.sandbox
    packages = common_folder()
    healthy = sandboxed = sandbox != SandboxMode.OFF and _check_sandbox()
    healthy |= sandbox == SandboxMode.OFF
    with Execution(sandboxed=sandboxed) as execution:
        for language in SOURCE_LANGUAGES:
            healthy &= _line(_heading(language), _trouble_with(language, execution, limits))
    fair = bool(usage.thread_times(os.getpid()))
    say("\nClock: " + ("waiting for a CPU is not charged." if fair else "wall time (no /proc)."))
    if sandboxed and delegated_cgroup():
        say("Memory and threads: watched by the engine, and capped by a cgroup.")
    else:
        say("Memory and threads: watched by the engine. Under systemd, Delegate=yes adds a cgroup.")
    say(f"Room: {usable_cores()} of the CPU's cores, and {usable_memory_mb():,} MiB of memory.")
    if packages:
        say(f"Python packages for all bots: those in {packages}.")
    else:
        say("Python packages for all bots: none. To offer one that is installed: --package NAME")
    if not healthy:
        raise typer.Exit(1)


def _check_sandbox() -> bool:
    problem = sandbox_problem()
    return _line("Sandbox" if problem else f"Sandbox: {walls()}", problem)


def _heading(language: Language) -> str:
    try:
        found = spelt(language.version()) or "of unknown version"
    except UserError:
        found = "not found"
    return (
        f"{language.title}: {language.toolchain} {found} (needs {spelt(language.oldest)} or newer)"
    )


def _trouble_with(language: Language, execution: Execution, limits: Limits) -> str | None:
    game = find_game("tic-tac-toe")
    try:
        starter = execution.seat(game, BUILT_IN_PREFIX + starters(game)[language.id].name)
    except (UserError, HostError) as error:
        return str(error)
    spec = MatchSpec(game, named_apart([starter, starter]), 1, {}, limits)
    match = CheckedMatch.played(execution.job().match(spec))
    if match.result.reason == Reason.RULES:
        return None
    fixes = {
        Reason.MEMORY: "Raise --memory-mb.",
        Reason.TIMEOUT: "Raise --startup-ms or --timeout-ms.",
    }
    fallback = f"Try Debian's toolchain, first on the PATH: sudo apt install {language.install}"
    report = match.report(min(match.forfeits, default=1))
    return f"{report}\n{fixes.get(match.result.reason, fallback)}"


def _line(subject: str, problem: str | None) -> bool:
    if problem:
        say(f"FAILED  {subject}\n{indented(problem, ' ' * 8)}", colour="red")
    else:
        say(f"ok      {subject}", colour="green")
    return problem is None
