"""The replies' shapes, for /openapi.json. The values come from the library's `to_dict`."""

from typing import Literal

from pydantic import BaseModel

from hashlang.detector.results import Reason


class Candidate(BaseModel):
    language: str
    probability: float


class Detection(BaseModel):
    language: str | None
    confidence: float
    candidates: list[Candidate]
    reason: Reason
    tag: str | None


class Detections(BaseModel):
    detections: list[Detection]


class Span(BaseModel):
    start: int
    end: int
    weight: float
    text: str


class Explanation(Detection):
    runner_up: str | None
    spans: list[Span]
    read: list[tuple[int, int]]


class Segment(BaseModel):
    start: int
    end: int
    kind: Literal["prose", "code"]
    language: str | None
    tag: str | None
    confidence: float


class Segments(BaseModel):
    segments: list[Segment]


class Fenced(BaseModel):
    text: str


class Health(BaseModel):
    status: str
    version: str
    rejects_prose: bool
    of_code: bool
    expects_filenames: bool
    languages_restricted: list[str] | None
