"""hashlang serve"""

import socket
from argparse import Namespace

from hashlang.cli.chosen_model import load_detector
from hashlang.cli.terminal import note
from hashlang.errors import HashlangError, needs_extra

with needs_extra("web", "hashlang serve"):
    from hashlang.web.app import create_app
    from hashlang.web.connections import serve


def run(flags: Namespace) -> int:
    detector, options = load_detector(flags)
    app = create_app(detector, flags.host, flags.allow_origin, **options)
    family, host = (socket.AF_INET6, f"[{flags.host}]") if ":" in flags.host else (socket.AF_INET, flags.host)
    try:
        listener = socket.create_server((flags.host, flags.port), family=family, backlog=1024)
    except OSError as error:
        raise HashlangError(
            f"Cannot listen on {host}:{flags.port} ({error.strerror}). Choose another --host or --port."
        ) from error
    note(f"Serving on http://{host}:{listener.getsockname()[1]} until you press Ctrl+C.")
    serve(app, listener)
    return 0
