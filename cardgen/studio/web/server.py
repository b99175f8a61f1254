"""Listen on this computer only, and serve until Ctrl-C."""

import errno
import os
import signal
import socket
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from cardgen.errors import InputError

LOOPBACK = "127.0.0.1"
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has them all


def listen(port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = (
            "is in use, perhaps by another studio"
            if error.errno == errno.EADDRINUSE
            else f"can't be opened ({os.strerror(error.errno or 0)})"
        )
        raise InputError(f"Port {port} {cause}. Choose another with --port N, or any free one with --port 0.") from None


def serve(app: ASGIApp, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Give `on_ready` the page's address, and return when the user stops the program."""
    config = uvicorn.Config(app, log_level="critical", lifespan="off", ws="none", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    # uvicorn raises a signal again once it has stopped, which would end the program before it has tidied up.
    for name in _STOP_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), server.handle_exit)
    on_ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
    server.run([listener])
