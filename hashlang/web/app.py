"""The routes: a thin layer over `Detector`."""

import json
import mimetypes
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from hashlang import __version__
from hashlang.detector.detecting import Detector
from hashlang.errors import HashlangError
from hashlang.web import bodies, replies
from hashlang.web.answers import Answers
from hashlang.web.hosts import OwnHostsOnly
from hashlang.web.turns import InTurn, Reply, Turns

_STATIC = Path(__file__).with_name("static")
_PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"description": "The body is not JSON, or the request is for another host"},
    408: {"description": "The upload stalled"},
    413: {"description": "The body is too large"},
    422: {"description": "A key or a value of the body is wrong"},
    503: {"description": "Too many requests are waiting"},
}


def _taking(kind: type[bodies.Options]) -> dict[str, Any]:
    body = {"required": True, "content": {"application/json": {"schema": kind.model_json_schema()}}}
    return {"openapi_extra": {"requestBody": body}, "responses": _REFUSALS}


def _reply(data: bytearray, kind: type[bodies.Body], answer: Callable[[bodies.Body], object]) -> Reply:
    """A refusal is returned too: raised across threads, its traceback would keep the parsed body alive."""
    try:
        status, value = 200, answer(bodies.parse(data, kind))
    except HashlangError as error:
        status, value = 422, {"detail": str(error)}
    except HTTPException as error:
        status, value = error.status_code, {"detail": error.detail}
    return Reply(status, json.dumps(value).encode())


def create_app(detector: Detector, host: str, allow_origins: Sequence[str], **options: Any) -> FastAPI:
    """`host` is the name or address that the server listens on."""
    # FastAPI's documentation pages would load scripts from elsewhere.
    app = FastAPI(title="hashlang", version=__version__, docs_url=None, redoc_url=None)
    if allow_origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=allow_origins, allow_methods=["GET", "POST"], allow_headers=["*"]
        )
    app.add_middleware(OwnHostsOnly, host=host, origins=allow_origins)
    answers, turns = Answers(detector, options), Turns()

    def in_turn(request: Request, kind: type[bodies.Body], answer: Callable[[bodies.Body], object]) -> Response:
        if misplaced := [key for key in bodies.OPTION_KEYS if key in request.query_params]:
            raise HTTPException(422, f'Give "{misplaced[0]}" in the JSON body, not in the address.')
        return InTurn(turns, lambda data: _reply(data, kind, answer), quick=kind is bodies.Snippet)

    @app.post("/api/detect", response_model=replies.Detection, **_taking(bodies.Snippet))
    async def detect(request: Request) -> Response:
        """The language of the text."""
        return in_turn(request, bodies.Snippet, answers.detect)

    @app.post("/api/batch", response_model=replies.Detections, **_taking(bodies.Batch))
    async def batch(request: Request) -> Response:
        """The language of each text, in their order."""
        return in_turn(request, bodies.Batch, answers.batch)

    @app.post("/api/explain", response_model=replies.Explanation, **_taking(bodies.Comparison))
    async def explain(request: Request) -> Response:
        """The language of the text, and the spans that decide it, in code points."""
        return in_turn(request, bodies.Comparison, answers.explain)

    @app.post("/api/segment", response_model=replies.Segments, **_taking(bodies.Message))
    async def segment(request: Request) -> Response:
        """The text's runs of prose and of code, in code points."""
        return in_turn(request, bodies.Message, answers.segment)

    @app.post("/api/fence", response_model=replies.Fenced, **_taking(bodies.Message))
    async def fence(request: Request) -> Response:
        """The text with its bare fences tagged, and its unfenced code fenced."""
        return in_turn(request, bodies.Message, answers.fence)

    @app.get("/api/languages")
    async def languages() -> list[str]:
        """The languages, or other labels, that the model knows."""
        return list(detector.languages)

    @app.get("/api/health")
    async def health() -> replies.Health:
        """Answers as long as the server is up."""
        return replies.Health(
            status="ok",
            version=__version__,
            rejects_prose=detector.rejects_prose,
            of_code=detector.of_code,
            expects_filenames=detector.expects_filenames,
            languages_restricted=answers.allowed,
        )

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html", headers=_PAGE_HEADERS)

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse for modules
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app
