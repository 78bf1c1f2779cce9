"""The process that workers are forked from: it has the engine loaded, and no threads or Django.

multiprocessing's own fork server would run the caller's main script again in each worker.
"""

import contextlib
import gc
import os
import signal
import socket
import sys
import traceback

from botbattle.match.workers import worker
from botbattle.sandbox import syscalls


def serve(requests: socket.socket) -> None:
    # Once for all workers. Where there is no libseccomp, no bot will be sandboxed.
    with contextlib.suppress(ImportError, RuntimeError, OSError):
        syscalls.base_filter(forks=True)
        syscalls.neighbour_filter()
        syscalls.own_filter(forks=False)
    gc.freeze()  # A worker's collector then leaves alone the pages that it shares with us.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel then reaps workers for us.
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        requests.send(b"!")  # The receipt.
        if os.fork() == 0:
            requests.close()
            try:
                worker.run(*descriptors)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        for descriptor in descriptors:
            os.close(descriptor)


if __name__ == "__main__":
    with contextlib.suppress(ConnectionError):  # Its owner was killed halfway through a request.
        serve(socket.socket(fileno=int(sys.argv[1])))
