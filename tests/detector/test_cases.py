import pytest
from imports import ROOT
from ruamel.yaml import YAML

import hashlang

CASES = YAML(typ="safe").load((ROOT / "tests/cases.yaml").read_bytes())
# The shipped model gets these wrong. They must not reach training, so they stay until a model happens to mend them.
MISSED = ("import numpy as np\n", "you need to run git pull")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_reported_kind_of_input(case, request):
    request.applymarker(pytest.mark.xfail(case["text"].startswith(MISSED), reason="a known miss", strict=True))
    text = case["text"].replace("\n", case.get("newline", "\n")) * case.get("repeat", 1)
    assert hashlang.detect(text.encode(case["encoding"]) if "encoding" in case else text).language in case["expect"]


def test_no_case_or_message_is_among_the_model_written_training_texts():
    pages = [*ROOT.glob("pipelines/detector/sources/written/*"), *ROOT.glob("pipelines/detector/sources/messages/*")]
    written = "".join("".join(page.read_text("utf-8").split()) for page in pages)
    messages = YAML(typ="safe").load((ROOT / "tests/messages.yaml").read_bytes())
    texts = [case["text"] for case in CASES]
    texts += [part.get("code", part.get("prose")) for message in messages for part in message["parts"]]
    squeezed = ("".join(text.split()) for text in texts)
    assert not [text for text in squeezed if len(text) > 20 and text in written]  # shorter ones are everyday lines
