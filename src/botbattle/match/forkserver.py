"""The process that workers are forked from: it has the engine loaded, and no threads or Django.

multiprocessing's own fork server would run the caller's main script again in each worker.
"""

import os
import signal
import socket
import sys
import traceback

from botbattle.match import worker


def serve(requests: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel then reaps workers for us.
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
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
    serve(socket.socket(fileno=int(sys.argv[1])))
