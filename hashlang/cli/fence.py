"""hashlang fence"""

import json
import sys
from argparse import Namespace

from hashlang.cli.arguments import UsageError
from hashlang.cli.chosen_model import load_detector
from hashlang.cli.inputs import standard_input
from hashlang.cli.terminal import print_exactly
from hashlang.detector.highlighters import tag_for
from hashlang.errors import HashlangError
from hashlang.markdown.fencing import CodeFinder, fence_message
from hashlang.markdown.files import MAX_BYTES, ExactText
from hashlang.markdown.vocabulary import vocabulary_for


def run(flags: Namespace) -> int:
    detector, options = load_detector(flags)
    if flags.path is None and sys.stdin and sys.stdin.isatty():
        raise UsageError("No input. Name a file, or pipe text in.")
    with standard_input() if flags.path in (None, "-") else open(flags.path, "rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        message = ExactText.decode(data)
        if flags.json:
            segments = detector.segment(message.text, **options)
            tags = (tag_for(each, flags.highlighter) if flags.highlighter else each.tag for each in segments)
            print(json.dumps([each.to_dict() | {"tag": tag} for each, tag in zip(segments, tags, strict=True)]))
        else:
            choices = flags.highlighter, flags.fallback, options
            text = fence_message(message.text, CodeFinder(vocabulary_for(message.text, detector, *choices), *choices))
            print_exactly(message.encode(text), message.encoding)
    except HashlangError as error:
        raise HashlangError(f"{flags.path or '-'}: {error}") from None
    return 0
