"""Vowpal Wabbit's features, against its own scores."""

import math

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from planted import LABELS, PLANTED, TEXTS, best, framework, total

from hashlang import HashlangError, explain_prediction, rank_words
from hashlang.cli.main import main
from hashlang.recovery.saved import load_model

vowpalwabbit = framework("vowpalwabbit")


def labelled(*labels):
    return [f"{labels[at % 3]} |text {text}" for at, text in enumerate(TEXTS)]


CLASSES, SIGNS = labelled(1, 2, 3), labelled(-1, 1, -1)
SOUP, GOAL, CAFE = (f"text^{word}" for word in PLANTED.values())


def train(options, lines):
    workspace = vowpalwabbit.Workspace(f"--quiet {options if '-b ' in options else f'-b 10 {options}'}")
    for line in lines * 2:
        workspace.learn(line)
    return workspace


@pytest.mark.parametrize(
    ("options", "lines", "expected"),
    [
        ("", SIGNS, {0: GOAL}),
        ("--l1 1e-4 --l2 1e-3 --noconstant", SIGNS, {0: GOAL}),
        ("--binary --ftrl", SIGNS, {1: GOAL}),
        ("--loss_function logistic -b 28 --sparse_weights", SIGNS, {1: GOAL}),
        ("--oaa 3 -b 7", CLASSES, {1: SOUP, 2: GOAL, 3: CAFE}),
        ("--oaa 3 --probabilities --loss_function logistic", CLASSES, {1: SOUP, 2: GOAL, 3: CAFE}),
        ("--oaa 3 --link logistic --loss_function logistic", labelled(0, 1, 2), {0: SOUP, 1: GOAL, 2: CAFE}),
        ("--oaa 3 --probabilities --loss_function logistic", labelled(0, 1, 2), {0: SOUP, 1: GOAL, 2: CAFE}),
        ("--oaa 3 --classweight 1:2", [*CLASSES, "2", "3 0.5 'tag"], {1: SOUP, 2: GOAL, 3: CAFE}),
        ("--oaa 3 --named_labels food,sport,travel", labelled(*PLANTED), {"food": SOUP, "travel": CAFE}),
    ],
)
def test_each_task_gives_the_planted_words(options, lines, expected):
    workspace = train(options, lines)
    counters = workspace.get_weighted_examples(), workspace.get_sum_loss()
    assert best(rank_words(workspace, iter(lines))).items() >= expected.items()
    explanation = explain_prediction(workspace, lines[1])
    assert explanation.parts[0].feature == GOAL and expected.get(explanation.label, GOAL) == GOAL
    assert (workspace.get_weighted_examples(), workspace.get_sum_loss()) == counters


@pytest.mark.parametrize("options", ["", "--scores", "--probabilities --loss_function logistic"])
@pytest.mark.parametrize("first", [0, 1])
def test_classes_start_where_the_workspaces_do_without_labels_too(options, first):
    workspace = train(f"--oaa 3 {options}", labelled(first, first + 1, first + 2))
    assert best(rank_words(workspace, labelled("", "", "")))[first] == SOUP
    explanations = [explain_prediction(workspace, f"|text {word}") for word in PLANTED.values()]
    assert [each.label - first for each in explanations] == [0, 1, 2]
    own = pytest.approx(workspace.predict("|text soup")[0]) if "probabilities" in options else None
    assert explanations[0].probability == own


def test_a_saved_logistic_model_has_two_classes(tmp_path):
    train("--loss_function logistic", SIGNS).save(str(tmp_path / "model"))
    explanation = explain_prediction(load_model(tmp_path / "model"), "|text soup")
    assert explanation.label == -1 and explanation.probability == pytest.approx(1 / (1 + math.exp(-explanation.value)))


def test_an_interaction_is_named_by_both_parts():
    lines = [f"{int(at % 3 == at % 4)} |user u{at % 3} |item i{at % 4}:2 w{at % 7}" for at in range(400)]
    ranked = rank_words(train("-q ui", lines), lines).by_class[0]
    assert {each.feature for each in ranked[:3]} == {f"user^u{at}*item^i{at}" for at in range(3)}


FEATURES = st.sampled_from(
    ["x", "y:2", "y:-.5", "é", "12", "007", "-5", "z:0", ":3", "k:v", "7:a", "u://a", "e:3x", "n:"]
    + ["\x0cx", "7\x1f", "a\x01b", "k:\x02v", "\x03"]
)
SPACES = st.tuples(st.sampled_from(["", "a", "ab:2", "b", "c:0.5", "é", "3"]), st.lists(FEATURES, max_size=3))
LINES = st.lists(SPACES, min_size=1, max_size=4).map(lambda all_: " ".join(f"|{n} {' '.join(f)}" for n, f in all_))


@pytest.mark.parametrize(
    "options",
    [
        "-q ba -q ab -q aa",
        "-q :: --hash all --hash_seed 7",
        "-q b: -q :a --ignore c",
        "-q aa -q ba -q ab --permutations --leave_duplicate_interactions",
        "--cubic aba --interactions cba --ignore_linear a",
        "--ngram 3 --keep ab -q ab",
        "--ngram a2",
        "--oaa 5 --scores -q a: --ngram 2",
    ],
)
@settings(max_examples=5, phases=[Phase.generate])
@given(st.lists(LINES, min_size=8, max_size=8))
def test_the_parts_of_any_line_add_up_to_its_own_score(options, lines):
    lines = [f"|a x |b y {line}" for line in lines]
    workspace = train(f"{options} -l 0.01", [f"{1 + at % 2} {line}" for at, line in enumerate(lines)])
    rank_words(workspace, lines)  # checks every line
    own = workspace.predict(example := workspace.example(lines[0]))
    own, label = (own[0], 1) if "oaa" in options else (example.get_partial_prediction(), None)
    assert total(explain_prediction(workspace, lines[0], label)) == pytest.approx(own, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "learnt", "lines", "named"),
    [
        ("--nn 2", SIGNS, SIGNS, "reduction nn"),
        ("--ect 3", CLASSES, CLASSES, "reduction ect"),
        ("--cb_explore_adf", [], SIGNS, "cb_explore_adf"),
        ("--oaa 3 --l1 5e-3 --predict_only_model", CLASSES, CLASSES, "without --predict_only_model"),
        ("--oaa 3 --l1 5e-3 --predict_only_model --scores", CLASSES, CLASSES, "disagrees"),
        ("-b 32 --sparse_weights", SIGNS, SIGNS, "-b 32"),
        ("", SIGNS, ["1 |a x\n1 |a y"], "Line 1 .* line break"),
        ("--affix +2t", SIGNS, SIGNS, "--affix"),
        ("", [], SIGNS, "not trained"),
        ("", SIGNS, [f"__label__{LABELS[0]} a | b"], "Line 1 .* not in Vowpal Wabbit's text format"),
        ("", SIGNS, [SIGNS[0], "", TEXTS[0]], "Line 3 .* not in Vowpal Wabbit's text format"),
        ("--oaa 3", CLASSES, SIGNS, "classes are 1 to 3"),
        ("-b 18", SIGNS, ["|other soup", "|other goal"], "same namespaces"),
        ("-q aa", SIGNS, ["|a" + " x" * 3000], "over 1,000,000 features"),
    ],
)
def test_bad_input_is_named(options, learnt, lines, named):
    with pytest.raises(HashlangError, match=named):
        rank_words(train(options, learnt), lines)


def test_bfgs_is_refused_by_name(tmp_path):
    with pytest.raises(HashlangError, match="--bfgs needs"):
        rank_words(train(f"--bfgs --passes 2 --cache_file {tmp_path / 'cache'}", SIGNS), SIGNS)


@pytest.mark.parametrize("options", ["--oaa 3", "--oaa 3 --predict_only_model", "--sgd", "--coin", "--l2 1e-3"])
def test_the_command_reads_a_whole_file_and_no_cut_one(options, tmp_path, capsys):
    workspace, model, data = train(options, CLASSES), tmp_path / "model.vw", tmp_path / "lines.vw"
    workspace.save(str(model))
    data.write_text("\n".join(CLASSES), "utf-8")
    assert main(["words", str(model), str(data)]) == 0
    assert capsys.readouterr().out == f"{rank_words(workspace, CLASSES)}\n"
    whole = model.read_bytes()
    for size in (20, 90, len(whole) - 1, *range(len(whole) * 2 // 3, len(whole) * 2 // 3 + 16)):
        model.write_bytes(whole[:size])
        assert main(["words", str(model), str(data)]) == 1 and "cut short" in capsys.readouterr().err, size
