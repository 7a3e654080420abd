"""Serves the playable table on this computer alone."""

from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePath
from urllib.parse import urlsplit

from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import style_of
from crazy_eights.export.browser import page_files, policy_of

LOOPBACK = "127.0.0.1"
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".bin": "application/octet-stream",
}


def serve(agent: AgentLike | Policy = "hard", port: int = 8000) -> None:
    """Print the table's address and serve it until Ctrl-C. Port 0 takes any free one."""
    loaded = agent if isinstance(agent, Policy) else load_agent(agent)
    query = "" if (level := style_of(loaded).level) == "hard" else f"?level={level}"
    with table_server(policy_of(loaded, any_level=True), port) as server:
        print(f"The table is at http://{LOOPBACK}:{server.server_port}/{query} until you press Ctrl-C.", flush=True)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            print()


def table_server(agent: AgentLike | Policy, port: int = 0) -> ThreadingHTTPServer:
    """A server that is bound but not yet serving. It answers from memory, so it can give away no file."""
    if not 0 <= port < 2**16:
        raise ValueError(f"a port is from 0 to 65535, not {port}")
    files = page_files(policy_of(agent))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/") or "index.html"
            if name not in files:
                return self.send_error(HTTPStatus.NOT_FOUND)
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", MEDIA_TYPES[PurePath(name).suffix])
            self.send_header("Content-Length", str(len(files[name])))
            self.send_header("Cache-Control", "no-store")  # the next policy may be served at the same address
            self.end_headers()
            self.wfile.write(files[name])

        def log_message(self, *_: object) -> None:
            pass

    try:
        return ThreadingHTTPServer((LOOPBACK, port), Handler)
    except OSError as error:
        raise ValueError(f"cannot serve on port {port} ({error.strerror}); choose another port") from None
