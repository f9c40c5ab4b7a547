"""hashlang languages"""

import json
from argparse import Namespace

from hashlang.cli.chosen_model import read_model
from hashlang.cli.terminal import printable
from hashlang.detector.detecting import Detector


def run(flags: Namespace) -> int:
    detector = Detector(read_model(flags))
    for language, tag, aliases in zip(detector.languages, detector.names.tags, detector.names.aliases, strict=True):
        print(json.dumps({"language": language, "tag": tag, "aliases": aliases}) if flags.json else printable(language))
    return 0
