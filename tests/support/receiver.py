"""A server on loopback for automations to call. The first part of the path says how it behaves."""

import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Call(NamedTuple):
    method: str
    path: str
    headers: object
    body: bytes


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        receiver = self.server.receiver
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        receiver.calls.append(Call(self.command, self.path, self.headers, body))
        how = self.path.split("/")[1]
        try:
            getattr(self, f"answer_{how}", self.answer_ok)(receiver)
        except OSError:
            receiver.hung_up.set()

    do_GET = do_POST = do_PUT = answer

    def answer_ok(self, receiver, status=200, body=b"fine"):
        head = f"HTTP/1.1 {status} X\r\nLocation: /ok\r\nContent-Length: {len(body)}\r\n\r\n"
        self.wfile.write(head.encode() + body)

    def answer_fail(self, receiver):
        self.answer_ok(receiver, 500, b"private trouble")

    def answer_moved(self, receiver):
        self.answer_ok(receiver, 302)

    def answer_binary(self, receiver):
        self.answer_ok(receiver, body=b"a\0\xff" * 30_000)

    def answer_echo(self, receiver):
        self.answer_ok(receiver, body=str(self.headers).encode())

    def answer_hold(self, receiver):
        receiver.release.wait(120)
        self.answer_ok(receiver)

    def answer_hints(self, receiver):
        self.wfile.write(b"HTTP/1.1 102 X\r\n\r\nHTTP/1.1 103 X\r\nLink: </a>\r\n\r\n")
        self.answer_ok(receiver)

    def answer_raw(self, receiver):
        self.wfile.write(receiver.raw(self.headers))

    def answer_garbage(self, receiver):
        self.wfile.write(b"hello\r\n")

    def answer_drip(self, receiver, start=b"HTTP/1.1 200 OK\r\nSlow: "):
        self.wfile.write(start)
        while not receiver.release.wait(0.05):
            self.wfile.write(b"x")

    def answer_dripbody(self, receiver):
        self.answer_drip(receiver, b"HTTP/1.1 200 OK\r\n\r\n")

    def answer_endless(self, receiver):
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while not receiver.release.is_set():
            self.wfile.write(b"x" * 10_000)

    def log_message(self, *args):
        pass


class Receiver:
    def __init__(self, certificate=None, handler=Handler):
        self.calls = []
        self.release, self.hung_up = threading.Event(), threading.Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler, bind_and_activate=False)
        self.server.request_queue_size = 256
        self.server.server_bind()
        self.server.server_activate()
        self.server.receiver = self
        self.port = self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    @property
    def paths(self):
        return [call.path for call in self.calls]

    def close(self):
        self.release.set()
        self.server.shutdown()
        self.server.server_close()
