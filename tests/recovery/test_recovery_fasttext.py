"""fastText's words, against its own vectors and predictions."""

import csv
import gzip
import io
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planted import LABELS, PLANTED, TEXTS, best, framework, total

from benchmarks.fasttext_training import train_fasttext
from hashlang import HashlangError, explain_prediction, rank_words
from hashlang.cli.main import main
from hashlang.recovery.saved import load_model

fasttext = framework("fasttext")
LINES = [f"__label__{label} {text}" for label, text in zip(LABELS, TEXTS, strict=True)]
EXPECTED = {f"__label__{label}": word for label, word in PLANTED.items()}


def train(lines=LINES, **options):
    return train_fasttext(lines, **{"dim": 10, "epoch": 20, "lr": 0.5, "wordNgrams": 2, "bucket": 300} | options)


@pytest.fixture(scope="module")
def model():
    return train()


@pytest.fixture(scope="module")
def with_pieces():
    return train(wordNgrams=3, minn=1, maxn=4, minCount=25, bucket=5000)


def probability(model, text, label):
    (labels,), (probabilities,) = model.predict([text], k=-1)
    return probabilities[labels.index(label)]


@pytest.mark.parametrize("loss", ["softmax", "ova", "ns"])
def test_each_linear_loss_gives_the_planted_words_and_its_own_probability(loss):
    model = train(loss=loss)
    assert best(rank_words(model, iter(LINES))) == EXPECTED
    explanation = explain_prediction(model, TEXTS[1])
    assert (explanation.label, explanation.parts[0].feature) == ("__label__sport", "goal")
    odds = np.exp([total(explain_prediction(model, "goal soup w1", label)) for label in EXPECTED])
    assert explanation.probability == pytest.approx(min(probability(model, TEXTS[1], explanation.label), 1))
    ours = odds[0] / (odds.sum() if loss == "softmax" else 1 + odds[0])
    # Its sigmoid is a coarse table.
    assert ours == pytest.approx(
        probability(model, "goal soup w1", "__label__food"), abs=1e-4 + 0.01 * (loss != "softmax")
    )


def test_a_planted_pair_beats_the_others_in_its_bucket():
    lines = [f"__label__{at % 2} {text} {('fox red', 'red fox')[at % 2]} w{at % 7}" for at, text in enumerate(TEXTS)]
    ranking = rank_words(model := train(lines, epoch=50), lines)
    assert best(ranking) == {"__label__0": "fox red", "__label__1": "red fox"}
    row = ranking.to_frame(1).set_index("feature").loc["red fox"]
    assert row["shares_bucket_with"] and row["bucket"] >= len(model.words)


def test_character_ngrams_add_up_to_their_words(with_pieces):
    ranking, output = rank_words(with_pieces, LINES), with_pieces.get_output_matrix()
    assert best(ranking) == EXPECTED
    assert {word for each in ranking.overall for word in each.feature.split()} <= {
        *" ".join(TEXTS).split(),
        *["(text", "length)", "(end", "of", "text)"],
    }
    parts = {
        part.feature: part.score for part in explain_prediction(with_pieces, "café café cafés", "__label__food").parts
    }
    assert {name for name in parts if " " not in name} == {"café", "cafés"}
    sums = [with_pieces.get_input_matrix()[with_pieces.get_subwords(word)[1]].sum(axis=0) for word in ("café", "cafés")]
    own = (output[with_pieces.labels.index("__label__food")] - output.mean(axis=0)) @ np.transpose(sums)
    assert parts["café"] / parts["cafés"] == pytest.approx(2 * own[0] / own[1], rel=1e-3)


def test_an_unseen_word_names_the_word_whose_subwords_it_has(with_pieces):
    parts = {part.feature: part for part in explain_prediction(with_pieces, "goals w1", inputs=LINES).parts}
    assert (parts["goals"].unseen, parts["w1"].unseen) == (True, False)
    assert parts["goals"].shares_bucket_with.split(",")[0] == "goal"


def test_a_word_too_rare_to_be_ranked_is_not_called_unseen(model, monkeypatch):
    monkeypatch.setattr("hashlang.recovery.model_reading.MOST_FEATURES", 30)
    assert not any(part.unseen for part in explain_prediction(model, TEXTS[0], inputs=LINES).parts)


def test_the_end_of_a_line_is_its_length_and_a_line_break_a_space(model):
    explanation = explain_prediction(model, "goal\r\nw1\n")
    assert explanation == explain_prediction(model, "goal w1")
    assert " (text length)\n" in str(explanation) and "</s>" not in str(explanation)


@pytest.mark.parametrize("loss", ["softmax", "hs"])
@pytest.mark.parametrize("options", [{"dsub": 3}, {"cutoff": 300, "qnorm": True}], ids=["whole", "pruned"])
def test_a_quantized_model_is_read_from_memory_and_from_its_file(options, loss, tmp_path):
    model = train(minn=2, maxn=3, bucket=600, loss=loss)
    model.quantize(**options)
    assert best(ranking := rank_words(model, LINES)) == EXPECTED
    model.save_model(str(path := tmp_path / "model.ftz"))
    assert rank_words(load_model(path), LINES) == ranking
    assert explain_prediction(model, TEXTS[1]).parts[0].feature == "goal"
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(HashlangError, match="cut short"):
        load_model(path)


def test_a_quantized_output_matrix_is_decoded():
    lines = [f"__label__{at % 260} w{at % 260}" for at in range(520)]
    model = train(lines, epoch=30, lr=0.5, dim=9)
    model.quantize(qout=True, qnorm=True)
    odds = np.exp([explain_prediction(model, "w7", label).value for label in ("__label__7", "__label__8")])
    chances = [probability(model, "w7", label) - 1e-5 for label in ("__label__7", "__label__8")]
    assert odds[0] / odds[1] == pytest.approx(chances[0] / chances[1], rel=1e-2)


def test_hierarchical_softmax_names_the_word_whose_absence_costs_most():
    model = train([f"__label__{at % 7 % 5} {text}" for at, text in enumerate(TEXTS)], loss="hs", wordNgrams=1)
    for text in TEXTS[:20]:
        explanation = explain_prediction(model, text)
        assert 1 / (1 + np.exp(-total(explanation))) == pytest.approx(explanation.probability, abs=1e-3)
        without = {word: " ".join(each for each in text.split() if each != word) for word in text.split()}
        chances = {word: probability(model, rest, explanation.label) for word, rest in without.items()}
        assert next(part.feature for part in explanation.parts if part.feature in chances) == min(
            chances, key=chances.get
        )


@settings(max_examples=30)
@given(st.lists(st.sampled_from([*"ab é€\t\0\r\xa0<>", " goal ", " </s> ", " __label__x ", "😀"])).map("".join))
def test_the_parts_of_any_line_add_up_to_its_own_score(with_pieces, text):
    scores = with_pieces.get_output_matrix() @ with_pieces.get_sentence_vector(text)
    explanation = explain_prediction(with_pieces, text, with_pieces.labels[0])
    assert sum(part.score for part in explanation.parts) == pytest.approx(scores[0] - scores.mean(), abs=1e-4)


def test_many_lines_are_sampled_and_rare_features_dropped(model, monkeypatch):
    monkeypatch.setattr("hashlang.recovery.lines.SAMPLE_ENTRIES", 600)
    monkeypatch.setattr("hashlang.recovery.model_reading.MOST_FEATURES", 100)
    ranking = rank_words(model, sorted(LINES))
    assert best(ranking) == EXPECTED and 50 < len(ranking.overall) <= 100


def test_another_hash_is_noticed(model, monkeypatch):
    monkeypatch.setattr("hashlang.recovery.frameworks.fasttext.features._NGRAM_FACTOR", 31)
    with pytest.raises(HashlangError, match="fastText model disagrees"):
        rank_words(model, LINES)


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ([f"1 |text {text}" for text in TEXTS], "in Vowpal Wabbit's format"),
        ([f'{{"text": "{text}"}}' for text in TEXTS], "in JSON"),
        ([line.replace(" ", ",", 1) for line in LINES], "labels that the fastText model does not know"),
        (["food,soup", "sport,goal"], "knows no word"),
        (["soup", None], "Line 2 is a NoneType"),
        (["\ud800"], "half of a character"),
        ("train.txt", "single string or path"),
        ([], "empty"),
    ],
)
def test_bad_lines_are_named(model, lines, named):
    with pytest.raises(HashlangError, match=named):
        rank_words(model, lines)


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: train(trainer="train_unsupervised", epoch=1, lr=0.01), "unsupervised"),
        (lambda: fasttext.FastText._FastText(), "not trained"),
    ],
)
def test_other_models_are_refused_by_name(make, named):
    with pytest.raises(HashlangError, match=named):
        rank_words(make(), LINES)


@pytest.fixture
def words(model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    model.save_model("model.bin")
    (tmp_path / "lines.txt").write_text("\n".join(LINES), "utf-8")

    def run(*arguments, status=0):
        assert main(["words", *arguments]) == status
        printed = capsys.readouterr()
        assert printed.err.count("\n") == bool(status)
        return printed.err or printed.out

    return run


def test_the_command_prints_writes_and_draws(words, model, tmp_path):
    assert words("model.bin", "lines.txt", "--csv", "all.csv", "--plot", "a.png") == f"{rank_words(model, LINES)}\n"
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert len((tmp_path / "all.csv").read_bytes().splitlines()) == 1 + len(rank_words(model, LINES).to_frame())
    rows = csv.DictReader(words("model.bin", "lines.txt", "--top", "1", "--csv").splitlines())
    assert {row["label"]: row["feature"] for row in rows} == EXPECTED


def test_the_command_reads_lines_as_people_save_them(words, tmp_path):
    text, expected = "\r\n".join(LINES) + "\r\n", words("model.bin", "lines.txt")
    for name, data in {
        "a": text.encode("utf-8-sig"),
        "b": text.encode("utf-16"),
        "c.gz": gzip.compress(text.encode()),
    }.items():
        (tmp_path / name).write_bytes(data)
        assert words("model.bin", name) == expected


def test_the_command_reads_tables_and_explains(words, model, tmp_path, monkeypatch):
    with (tmp_path / "rows.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("Title", "body"), *(text.split(" ", 1) for text in TEXTS)])
    assert words("model.bin", "rows.csv", "--text", "title", "--text", "body") == words("model.bin", "lines.txt")
    assert "'text'" in words("model.bin", "rows.csv", status=1)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"goal\nnew\n"), "utf-8"))
    expected = explain_prediction(model, "goal new", "__label__food", inputs=LINES)
    assert words("model.bin", "lines.txt", "--explain", "-", "--for", "__label__food") == f"{expected}\n"
    assert "cannot know" in words("model.bin", "--explain", "goal", "--plot", "a.svg", "--csv", "a.csv")
    assert "needs DATA" in words("model.bin", status=2)


def test_bytes_and_formulas_stay_text(words, tmp_path):
    lines = [line.replace("soup", "=1+1").replace("goal", "g\udce9\x1b") for line in LINES]
    train(lines).save_model("odd.bin")
    (tmp_path / "odd.txt").write_bytes("\n".join(lines).encode(errors="surrogateescape"))
    assert "\x1b" not in words("odd.bin", "odd.txt")
    rows = csv.DictReader(words("odd.bin", "odd.txt", "--top", "1", "--csv").splitlines())
    assert {row["feature"] for row in rows} == {"'=1+1", "g\\xe9\x1b", "café"}


def test_the_command_refuses_cut_files_pickles_and_its_own_inputs(words, tmp_path):
    whole = (tmp_path / "model.bin").read_bytes()
    for size in (0, 6, 70, 200, len(whole) // 2, len(whole) - 1):
        (tmp_path / "cut.bin").write_bytes(whole[:size])
        assert "cut short" in words("cut.bin", "lines.txt", status=1)
    (tmp_path / "model.pkl").write_bytes(pickle.dumps(LINES))
    assert "pickle is never loaded" in words("model.pkl", "lines.txt", status=1)
    assert "absent.txt" in words("model.bin", "absent.txt", status=1)
    assert "is an input" in words("model.bin", "lines.txt", "--csv", "./lines.txt", status=2)
