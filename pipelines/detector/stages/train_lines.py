"""Fit the weights that tell code from prose, on posts, pages, files and messages. No validation text is used."""

import json
from itertools import chain
from pathlib import Path

from scipy.sparse import csr_matrix, save_npz

from hashlang.corpus.snippets import load_snippets
from hashlang.detector.segmenting.settings import Segmenting
from hashlang.files.atomic import replacing
from pipelines.detector.fitting.lessons import Messages, comment_lesson, lesson_of, page_lessons, written_messages
from pipelines.detector.fitting.line_settings import read_segmenting
from pipelines.detector.fitting.lines import fit_line_weights, hash_lessons
from pipelines.detector.fitting.recipe import read_recipe
from pipelines.detector.reading.posts import read_comments, read_reports


def main(snippets: Path, names: Path, written: Path, output: Path) -> None:
    recipe, wanted = read_recipe(), read_segmenting()
    training = [snippet for snippet in load_snippets(snippets) if not snippet.held_out]
    reports = list(map(lesson_of, read_reports("train")))
    messages = Messages(training, written_messages(written), reports, json.loads(names.read_bytes()), recipe)
    comments = map(comment_lesson, read_comments("train"))
    lessons = chain(reports, comments, page_lessons(training), messages.lessons(wanted.lines))
    weights = fit_line_weights(hash_lessons(lessons, recipe.bits, Segmenting()), recipe, wanted)
    with replacing(output) as stream:
        save_npz(stream, csr_matrix(weights), compressed=False)
