"""A program that a launcher has forked."""

import contextlib
import io
import os
import signal

from botbattle.errors import HostError
from botbattle.sandbox.launcher import launcher_for
from botbattle.sandbox.process import Ending, Process
from botbattle.sandbox.scratch import ScratchUse

_DYING_SECONDS = 5


class LaunchedProcess(Process):
    _is_all_paused = False

    def _start(self, handed_over: contextlib.ExitStack) -> None:
        self._launcher = launcher = launcher_for(self.launch)
        self._cleanup.callback(self._end)
        self.clock = launcher.host.clock
        if self.clock:
            self.clock.show(self.launch.clock_ms)
        their_input, our_input = self._pipe(handed_over, self._cleanup)
        our_output, their_output = self._pipe(self._cleanup, handed_over)
        our_log, their_log = self._pipe(self._cleanup, handed_over)
        self.stdin = _without_blocking(our_input, "w")
        self.stdout, self.stderr = (_without_blocking(end, "r") for end in (our_output, our_log))
        pipes = [their_input, their_output, their_output if self.launch.building else their_log]
        launcher.ask_for_program(self.launch.match_variables, pipes)

    def kill(self) -> None:
        if self.launch.building or not self._signal(signal.SIGKILL):
            self._launcher.host.kill()

    def pause(self) -> None:
        if not self._signal(signal.SIGSTOP):
            self._is_all_paused = True
            self._launcher.host.pause()

    def resume(self) -> None:
        self._resume_launcher()
        if not self._signal(signal.SIGCONT):
            self._launcher.host.resume()

    def program_pid(self) -> int | None:
        if self._launcher.pid is None:
            self._launcher.listen()
        return self._launcher.pid

    def ending(self, wait_seconds: float = 0) -> Ending | None:
        self._launcher.listen(wait_seconds)
        if problem := self._launcher.problem:
            raise HostError(f"The sandbox failed: {problem}")
        return self._launcher.ending

    def scratch_use(self, pid: int) -> ScratchUse:
        return self._launcher.host.scratch_use(pid)

    def _resume_launcher(self) -> None:
        if self._is_all_paused:
            self._is_all_paused = False
            self._launcher.host.resume()

    def _signal(self, number: int) -> bool:
        """False if there is no process to send it to. Only a living launcher keeps the id ours."""
        self._launcher.listen()
        if self._launcher.pid is None or self._launcher.problem:
            return False
        with contextlib.suppress(ProcessLookupError):
            os.kill(self._launcher.pid, number)
        return True

    def _end(self) -> None:
        with contextlib.ExitStack() as if_stopped:
            if_stopped.callback(self._launcher.close)
            self.kill()
            self._resume_launcher()
            self._launcher.listen(_DYING_SECONDS)
            if_stopped.pop_all()
        self._launcher.release()


def _without_blocking(descriptor: int, mode: str) -> io.FileIO:
    os.set_blocking(descriptor, False)
    return io.FileIO(descriptor, mode, closefd=False)
