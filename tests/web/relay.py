"""A loopback relay in front of a server, whose connections a test can cut."""

import contextlib
import select
import socket
import socketserver
import threading


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Pipe)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.target = ("127.0.0.1", port)
        self.connections = []
        self.is_cut = False
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()

    def cut(self):
        self.is_cut = True
        for connection in list(self.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.is_cut = False


class _Pipe(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.connections.append(self.request)
        if self.server.is_cut:
            return
        with contextlib.suppress(OSError), socket.create_connection(self.server.target) as far:
            other_end = {self.request: far, far: self.request}
            while True:
                for ready in select.select(list(other_end), [], [])[0]:
                    if not (data := ready.recv(65_536)):
                        return
                    other_end[ready].sendall(data)
