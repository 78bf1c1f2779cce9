"""Why a bot gave no usable move, in words that a beginner can act on. None quotes the log."""

import re
import signal
from collections.abc import Sequence
from typing import NamedTuple

from botbattle.bots.framing import MAX_LINE_BYTES, MoveLines
from botbattle.bots.languages.base import Language
from botbattle.filetree import MIB, listing
from botbattle.reasons import Reason
from botbattle.sandbox.launch import MAX_SCRATCH_FILES, MAX_THREADS, SCRATCH_BYTES
from botbattle.sandbox.process import Ending

_SIGNAL_CAUSES: dict[int, str] = {
    signal.SIGSEGV: (
        "Look for an index out of range, a null pointer, endless recursion or a huge array."
    ),
    signal.SIGABRT: "Look for a failed assertion or an uncaught exception.",
    signal.SIGFPE: "Look for a division by zero.",
    signal.SIGILL: "Look for a function that ends without returning its value.",
}
_CANNOT_WRITE = ("Read-only file system", "No space left", "Permission denied", "File too large")
_PROMPT_THEN_TEXT = re.compile(r"[:>?]\s*\S")


class Failure(NamedTuple):
    reason: Reason
    explanation: str
    """What happened and what to do. It follows the player's name."""
    fatal: bool = True
    """Whether the bot forfeits whatever the game says."""


TOO_MANY_THREADS = Failure(Reason.CRASH, f"started more than the limit of {MAX_THREADS} threads.")
TOO_MANY_FILES = Failure(
    Reason.MEMORY, f"made more than the limit of {MAX_SCRATCH_FILES:,} files in its scratch folder."
)
SCRATCH_IS_FULL = Failure(
    Reason.MEMORY, f"wrote more than the limit of {SCRATCH_BYTES // MIB} MiB to its scratch folder."
)
NEVER_READS = Failure(
    Reason.TIMEOUT, "never reads its input. Read each board before you answer it."
)
KILLED = Failure(
    Reason.CRASH, "was killed by signal 9 (SIGKILL), most likely from outside the match."
)
CLOSED_OUTPUT = Failure(Reason.CRASH, "closed its standard output, so it can send no more moves.")


def refused(move: str, why: str, language: Language | None) -> Failure:
    """`language` is None for a person."""
    explanation = f"made an invalid move, {quoted(move)}: {why.strip().removesuffix('.')}."
    if language:
        explanation += (
            " Every line on stdout counts as a move, so debug text belongs on stderr: "
            f"{language.log_example}."
        )
        if _PROMPT_THEN_TEXT.search(move):
            explanation += (
                ' A prompt, as in input("Your move:"), sticks to the move: read without one.'
            )
    return Failure(Reason.INVALID_MOVE, explanation, fatal=False)


def timed_out(limit_ms: int, lines: MoveLines, unread: bool, language: Language) -> Failure:
    flush = f"flush it, as in {language.flush_example}"
    if unread:
        hint = "It did not read the board. Read it from standard input, then print a move and "
        hint += flush
    elif lines.unfinished:
        hint = f"It printed {quoted(lines.unfinished)} with no newline. End the line and {flush}"
    elif lines.blank_bytes > 2:
        hint = f"It printed only blank lines. Print a move and {flush}"
    else:
        hint = "It may be too slow, stuck in a loop, or waiting for more input than one board. "
        hint += f"If it did print a move, {flush}"
    explanation = f"gave no move within {limit_ms:,} ms. {hint.removesuffix(';')}."
    return Failure(Reason.TIMEOUT, explanation, fatal=False)


def with_bank(failure: Failure, bank_ms: int) -> Failure:
    """For a bot that began the move with this much in its time bank."""
    if failure.reason != Reason.TIMEOUT or failure.fatal:
        return failure
    bank = f"That time includes the last {bank_ms:,} ms of its time bank."
    explanation = f"{failure.explanation} {bank if bank_ms else 'Its time bank was empty.'}"
    return failure._replace(explanation=explanation)


def flooded(lines: MoveLines) -> Failure:
    limit = f"{MAX_LINE_BYTES // 1024} KiB"
    if lines.blank_bytes > MAX_LINE_BYTES // 2:
        what = f"more than {limit} of blank lines and no move"
    else:
        what = f"more than {limit} with no newline, starting {quoted(lines.unfinished)}"
    return Failure(
        Reason.OUTPUT, f"printed {what}. Print one short line for each board that you read."
    )


def out_of_memory(memory_mb: int) -> Failure:
    return Failure(
        Reason.MEMORY,
        f"ran out of memory: the limit is {memory_mb:,} MiB. "
        "Look for a list or table that keeps growing, or one that is made too large.",
    )


def died(
    ending: Ending,
    log_tail: bytes,
    language: Language,
    memory_mb: int,
    packages: Sequence[str] = (),
) -> Failure:
    log = "\n".join(log_tail.decode(errors="replace").strip().split("\n")[-language.dying_lines :])
    if ending.status == -signal.SIGSYS:
        return Failure(
            Reason.CRASH,
            "tried to start another process. A bot is one process: use threads, "
            "and leave out fork, system(), subprocess, multiprocessing and a shell's pipes.",
        )
    if ending.out_of_memory or any(sign in log for sign in language.out_of_memory):
        return out_of_memory(memory_mb)
    if ending.status == -signal.SIGKILL:
        return KILLED
    if ending.status == 0:
        explanation = (
            "exited with status 0 before the match was over. A bot runs for the whole match: "
        )
        explanation += "read a board and print a move in a loop."
    elif ending.status > 0:
        explanation = f"crashed with exit status {ending.status}."
    else:
        number = -ending.status
        name = next((known.name for known in signal.Signals if known == number), "unnamed")
        explanation = f"crashed with signal {number} ({name}: {signal.strsignal(number)}). "
        explanation = (explanation + _SIGNAL_CAUSES.get(number, "")).strip()
    if "No module named 'botbattle'" in log:
        explanation += (
            " This match does not let bots import the rules. A game allows it with "
            "rules_in_bots = True, a contest by sharing its game, and a command with "
            "--rules-in-bots. Java and OpenSpiel games cannot."
        )
    elif any(sign in log for sign in language.missing_package):
        offered = f"and {listing(packages, 30)}" if packages else "only"
        explanation += (
            " It needs a module that is not there. If that is your own, hand in all your files "
            f"together, as a folder or a zip. Bots here may import the standard library {offered}. "
            "On your own machine, --package NAME offers one that you have installed."
        )
    elif any(sign in log for sign in language.missing_file):
        explanation += (
            " It needs a file or module that is not there: hand in all your files together, "
        )
        explanation += "as a folder or a zip. Packages that you installed yourself are not here."
    elif any(sign in log for sign in _CANNOT_WRITE):
        explanation += " A bot can write only in its working folder, and at most "
        explanation += f"{SCRATCH_BYTES // MIB} MiB."
    return Failure(Reason.CRASH, explanation)


def quoted(line: str, most: int = 120) -> str:
    return f'"{line}"' if len(line) <= most else f'"{line[:most]}…"'
