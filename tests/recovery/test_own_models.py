"""The words of a HashedClassifier, against its own weights and probabilities."""

import csv
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planted import LABELS, PLANTED, TEXTS, best, total
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from hashlang import Detector, HashedClassifier, HashlangError, explain_prediction, rank_words
from hashlang.classifier.dataset import Dataset
from hashlang.classifier.tokenizing.counting import count_all
from hashlang.cli.main import main
from hashlang.workflow.best_words import best_words

TREES = {"model": "lightgbm", "num_iterations": 5, "min_data_in_leaf": 5, "width": 1024}
KINDS = {
    "default": {},
    "narrow": {"width": 64},
    "seeds": {"width": 256, "seeds": (1, 2, 3)},
    "unhashed": {"width": None},
    "by frequency": {"width": 100, "by": "frequency"},
    "no subwords": {"subwords": None, "width": 256},
    "trees": TREES | {"seeds": (1, 2)},
    "trees without subwords": TREES | {"subwords": None},
}


def fit(texts=TEXTS, labels=LABELS, **options):
    return HashedClassifier(**options).fit(texts, labels)


@pytest.fixture(scope="module")
def model():
    return fit(width=2**16)


@pytest.mark.parametrize("kind", KINDS)
def test_any_model_gives_whole_words_in_python_and_in_the_workflow(kind):
    model = fit(**KINDS[kind])
    ranking, explanation = rank_words(model, iter(TEXTS)), explain_prediction(model, TEXTS[1], inputs=TEXTS)
    assert {each.feature for each in ranking.overall[:3]} == set(PLANTED.values())
    assert not any("#" in each.feature for each in [*ranking.overall, *explanation.parts])
    assert (explanation.label, explanation.parts[0].feature, explanation.parts[0].unseen) == ("sport", "goal", False)
    assert explanation.probability == model.predict_proba(TEXTS[1:2])[0, 1]
    assert any(each.spread for each in ranking.overall) == ("seeds" in KINDS[kind])

    counts, vocabulary = count_all(TEXTS, model.model_.featurizer)
    tokens = Dataset(counts, np.arange(len(TEXTS)) % 3, (len(TEXTS), len(TEXTS)), list(PLANTED))
    found = best_words(model.model_, tokens, vocabulary, top=5, importance="gain")
    assert {label: (words[0].feature, words[0].documents) for label, words in found.by_label.items()} == {
        label: (word, 60) for label, word in PLANTED.items()
    }
    assert set(list(found.frequent)[:3]) == set(PLANTED.values())
    if kind.startswith("trees"):
        assert total(explanation) == pytest.approx(explanation.probability)
    else:
        assert best(ranking) == PLANTED and found.overall == ranking.best(5)


def test_a_words_score_is_its_logit_alone_before_scaling():
    model = fit(width=None)
    scores = {
        label: {each.feature: each.score for each in words}
        for label, words in rank_words(model, TEXTS).by_class.items()
    }
    for word in ("goal", "w11"):
        alone, empty = np.diff(np.log(model.predict_proba([word, ""])))[:, 0]
        length = np.sqrt(len(model.model_.featurizer.features(word)))
        assert scores["sport"][word] - scores["food"][word] == pytest.approx((alone - empty) * length, abs=1e-4)


@settings(max_examples=20)
@given(st.lists(st.sampled_from([*"a ,\n包裹ﬁİ<#", " goal", "soup ", "w1"])).map("".join))
def test_the_parts_of_any_text_add_up_to_its_logit(model, text):
    food, sport = (explain_prediction(model, text, label) for label in ("food", "sport"))
    assert sport.value - food.value == pytest.approx(np.diff(np.log(model.predict_proba([text])))[0, 0], abs=1e-4)
    assert food.baseline == pytest.approx(explain_prediction(model, "", "food").value, abs=1e-4)


def test_rare_words_are_left_out_unless_asked_for():
    texts = [*TEXTS, "goal goooaaal"]
    model = fit(texts, [*LABELS, "sport"], width=2**16)
    assert "goooaaal" not in rank_words(model, texts).to_frame()["feature"].tolist()
    assert "goooaaal" in rank_words(model, texts, min_documents=1).to_frame()["feature"].tolist()


def test_pairs_are_the_words_of_chinese():
    texts = [f"的{'我你他'[at % 3]}{('包裹', '裹包')[at % 2]}{'了吗呢吧啊'[at % 5]}好" for at in range(60)]
    model = fit(texts, [at % 2 for at in range(60)], width=2**16)
    assert best(rank_words(model, texts)) == {0: "包裹", 1: "裹包"}
    assert explain_prediction(model, "包裹").parts[0].feature == "包裹"


def test_an_unseen_word_names_the_word_whose_subwords_it_has(model):
    parts = {part.feature: part for part in explain_prediction(model, "Goals, w1", inputs=TEXTS).parts}
    assert (parts["goals"].unseen, parts["w1"].unseen) == (True, False)
    assert parts["goals"].shares_bucket_with.split(",")[0] == "goal"


def test_a_word_too_rare_to_be_ranked_is_not_called_unseen(model, monkeypatch):
    monkeypatch.setattr("hashlang.recovery.model_reading.MOST_FEATURES", 10)
    monkeypatch.setattr("hashlang.recovery.frameworks.hashed_classifier.SAMPLE_ROWS", 2)
    assert not any(part.unseen for part in explain_prediction(model, TEXTS[0], inputs=TEXTS).parts)


def test_a_search_over_a_pipeline():
    pipeline = make_pipeline(FunctionTransformer(list), HashedClassifier(width=1024))
    search = GridSearchCV(pipeline, {}, cv=2).fit(TEXTS, LABELS)
    assert best(rank_words(search, TEXTS)) == PLANTED and explain_prediction(search, "goal").label == "sport"


def test_a_folder_from_python_and_from_the_shell(model, tmp_path, capsys):
    model.save(folder := tmp_path / "model", text_columns=["title", "body"])
    assert rank_words(str(folder), TEXTS) == (ranking := rank_words(model, TEXTS))
    with (table := tmp_path / "rows.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("body", "title"), *(text.split(" ", 1)[::-1] for text in TEXTS)])
    assert main(["words", str(folder), str(table)]) == 0 and capsys.readouterr().out == f"{ranking}\n"
    assert main(["words", str(folder), str(table), "--csv", str(folder / "model.json")]) == 2


def test_the_shell_reads_a_folder_per_label_and_a_url(model, tmp_path, capsys):
    model.save(tmp_path / "model")
    for at, (text, label) in enumerate(zip(TEXTS[:9], LABELS, strict=False)):
        (tmp_path / "data" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / label / f"{at}.txt").write_text(text, "utf-8")
    with ZipFile(tmp_path / "rows.zip", "w") as archive:
        archive.writestr("rows.csv", "\n".join(["text", *TEXTS[:9]]))
        archive.writestr("lines.txt", "\n".join(TEXTS[:9]))
    for data in (tmp_path / "data", *(f"zip://{name}::{tmp_path / 'rows.zip'}" for name in archive.namelist())):
        assert main(["words", str(tmp_path / "model"), str(data), "--top", "1", "--csv"]) == 0
        rows = csv.DictReader(capsys.readouterr().out.splitlines())
        assert {row["feature"]: row["documents"] for row in rows} == dict.fromkeys(PLANTED.values(), "3")


class Contrary(HashedClassifier):
    def predict_proba(self, X):
        return super().predict_proba(X)[:, ::-1]


def test_bad_input_is_named(model):
    for given_model, inputs, named in [
        (HashedClassifier(), TEXTS, "not a fitted"),
        (Detector.load(), TEXTS, "The Detector is not"),
        (Contrary(width=256).fit(TEXTS, LABELS), TEXTS, "disagrees"),
        (model, [], "empty"),
        (model, "goal", "string"),
    ]:
        with pytest.raises(HashlangError, match=named):
            rank_words(given_model, inputs)
    assert not rank_words(model, [""]).overall
