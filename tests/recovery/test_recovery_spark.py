"""Spark's words, against its own vectors and predictions."""

import json
import os
import shutil

import numpy as np
import pytest
from planted import LABELS, PLANTED, TEXTS, best, framework, total

from benchmarks.local_spark import local_spark
from hashlang import HashlangError, explain_prediction, rank_words

ml = framework("pyspark.ml")
feature, classification, regression = ml.feature, ml.classification, ml.regression
pytestmark = pytest.mark.skipif(
    not shutil.which("java") and not os.environ.get("HASHLANG_REQUIRE_FRAMEWORKS"), reason="Java is not installed"
)


@pytest.fixture(scope="module")
def frame():
    session = local_spark()
    rows = [
        (text, label, float(label == "sport"), at % 3 + at % 2 / 2, PLANTED[label], at % 2 == 0, at % 5 or None)
        for at, (text, label) in enumerate(zip(TEXTS, LABELS, strict=True))
    ]
    yield session.createDataFrame(rows, ["text", "topic", "label", "price", "dish", "even", "shop"]).cache()
    session.stop()


def words(output="features", **options):
    hasher = feature.HashingTF(inputCol="tokens", outputCol=output, **{"numFeatures": 256} | options)
    return [feature.Tokenizer(inputCol="text", outputCol="tokens"), hasher]


def fit(frame, *stages):
    return ml.Pipeline(stages=list(stages)).fit(frame)


def logistic(**options):
    return classification.LogisticRegression(maxIter=3, regParam=0.1, **options)


@pytest.fixture(scope="module")
def topics(frame):
    numbering = feature.StringIndexer(inputCol="topic", outputCol="number")
    weighing = feature.IDF(inputCol="counts", outputCol="features")
    return fit(frame, numbering, *words("counts", numFeatures=64), weighing, logistic(labelCol="number"))


def test_classes_have_their_names_and_words_their_buckets(topics, frame):
    ranking = rank_words(topics, frame.select("text"))
    assert best(ranking) == PLANTED
    table = ranking.to_frame(3)
    assert table["bucket"].tolist() == [topics.stages[2].indexOf(word) for word in table["feature"]]
    explanation = explain_prediction(topics, TEXTS[1])
    assert (explanation.label, explanation.parts[0].feature) == ("sport", "goal")
    assert total(explanation) == pytest.approx(topics.transform(frame).head(2)[1].rawPrediction[1], abs=1e-6)
    assert explanation.baseline == pytest.approx(topics.stages[-1].interceptVector[1])


def test_spark_counts_the_words_outside_the_sample(topics, frame, monkeypatch):
    monkeypatch.setattr("hashlang.recovery.frameworks.spark.SAMPLE_ROWS", 40)
    monkeypatch.setattr("hashlang.recovery.frameworks.spark.columns.MOST_WORDS", 50)
    numbered = frame.selectExpr("concat(text, ' id', monotonically_increasing_id()) AS text")
    ranking = rank_words(topics, numbered)
    assert best(ranking) == PLANTED and 43 < len(ranking.overall) < 120
    parts = explain_prediction(topics, "id177 id999", inputs=numbered).parts
    assert {part.feature: part.unseen for part in parts} == {"id177": False, "id999": True}


def test_a_nested_column_and_a_threshold(frame):
    nested = frame.selectExpr("struct(text) AS post", "label")
    tokenizer = feature.Tokenizer(inputCol="post.text", outputCol="tokens")
    pipeline = fit(nested, tokenizer, words()[1], logistic(threshold=0.99))
    own = pipeline.transform(nested).head(2)[1]
    assert own.probability[1] > 0.5 and own.prediction == 0
    for one in (TEXTS[1], nested.head(2)[1]):
        explanation = explain_prediction(pipeline, one)
        assert (explanation.label, explanation.probability) == (0, pytest.approx(own.probability[0]))


def test_numbers_are_hashed_only_with_their_spark_type(frame):
    typed = frame.selectExpr("array(int(label)) AS ids", "float(label / 10) AS size", "label")
    for hasher in (
        feature.HashingTF(inputCol="ids", outputCol="features", numFeatures=64),
        feature.FeatureHasher(inputCols=["size"], categoricalCols=["size"], outputCol="features", numFeatures=64),
    ):
        pipeline, one = fit(typed, hasher, logistic()), typed.where("label = 1").limit(1)
        assert explain_prediction(pipeline, one).label == 1
        with pytest.raises(HashlangError, match="by their Spark type"):
            explain_prediction(pipeline, one.first())


def test_spark_2s_hash_is_named(topics, frame, tmp_path):
    *_, tokenizer, hasher, weighing, model = topics.stages
    hasher.save(str(tmp_path / "old"))
    (metadata,) = (tmp_path / "old" / "metadata").glob("part-*")
    metadata.write_text(json.dumps(json.loads(metadata.read_bytes()) | {"sparkVersion": "2.4.8"}), "utf-8")
    metadata.with_name(f".{metadata.name}.crc").unlink()
    with pytest.raises(HashlangError, match="Spark 2"):
        rank_words(ml.PipelineModel([tokenizer, feature.HashingTF.load(str(tmp_path / "old")), weighing, model]), frame)


def test_assembled_columns_keep_their_names(frame):
    hasher = feature.FeatureHasher(
        inputCols=["dish", "even", "shop", "price"], categoricalCols=["shop"], outputCol="rest", numFeatures=128
    )
    steps = (
        feature.VectorAssembler(inputCols=["price", "words", "rest"], outputCol="all"),
        feature.VectorSlicer(inputCol="all", outputCol="some", indices=list(range(384, -1, -1))),
        feature.StandardScaler(inputCol="some", outputCol="features", withMean=True),
    )
    pipeline = fit(frame, *words("words", binary=True), hasher, *steps, logistic())
    ranked = rank_words(pipeline, frame).by_class[1]
    assert {each.feature for each in ranked[:2]} == {"tokens__goal", "rest__dish=goal"}
    weights = {each.feature: each.score for each in ranked}
    assert {"rest__even=true", "rest__shop=3", "rest__price"} < weights.keys()
    assert weights["price"] == pytest.approx(pipeline.stages[-1].coefficients[384])
    row = pipeline.transform(frame).first()
    assert total(explain_prediction(pipeline, frame.first(), 1)) == pytest.approx(row.rawPrediction[1])


@pytest.fixture(scope="module")
def hashed(frame):
    hashing = fit(frame, *words(binary=True))
    return hashing, hashing.transform(frame).cache()


@pytest.mark.parametrize(
    "make",
    [
        lambda: classification.NaiveBayes(),
        lambda: classification.NaiveBayes(modelType="bernoulli"),
        lambda: classification.NaiveBayes(modelType="complement"),
        lambda: classification.OneVsRest(classifier=classification.LinearSVC(maxIter=2)),
        lambda: regression.GeneralizedLinearRegression(family="poisson", regParam=0.1, maxIter=2),
        lambda: classification.DecisionTreeClassifier(maxDepth=2),
        lambda: regression.GBTRegressor(maxIter=1, maxDepth=1),
    ],
    ids=["multinomial", "bernoulli", "complement", "one against rest", "poisson", "tree", "boosted"],
)
def test_other_models_give_the_planted_word(frame, hashed, make):
    pipeline = ml.PipelineModel([hashed[0], model := make().fit(hashed[1])])
    ranking = rank_words(pipeline, frame)
    assert [*ranking.by_class.values(), ranking.overall][len(ranking.by_class) - 1][0].feature == "goal"
    if isinstance(model, classification.DecisionTreeClassificationModel):
        explanation = explain_prediction(pipeline, {"text": TEXTS[1]})
        assert (explanation.label, explanation.parts[0].feature) == (1, "goal")
        assert explanation.parts[0].score == pytest.approx(pipeline.transform(frame).head(2)[1].probability[1])


def test_another_hash_is_noticed(topics, frame, monkeypatch):
    monkeypatch.setattr("hashlang.recovery.frameworks.spark.columns._SEED", 0)
    with pytest.raises(HashlangError, match="HashingTF disagrees"):
        rank_words(topics, frame.limit(3))


def test_bad_input_is_named(topics, frame):
    *_, tokenizer, hasher, _, model = topics.stages
    mixing = ml.PipelineModel([tokenizer, hasher, feature.DCT(inputCol="counts", outputCol="features"), model])
    counted = ml.PipelineModel([tokenizer, hasher]).transform(frame)
    indexer = feature.VectorIndexer(inputCol="counts", outputCol="features").fit(counted)
    offset = regression.GeneralizedLinearRegression(featuresCol="counts", offsetCol="price", regParam=0.1).fit(counted)
    for pipeline, inputs, named in [
        (ml.PipelineModel([tokenizer, hasher, indexer, model]), frame, "numbers of categories"),
        (ml.PipelineModel([tokenizer, hasher, offset]), frame, "offsetCol"),
        (topics, frame.drop("text"), "lacks the column 'text'"),
        (topics, frame.selectExpr("price AS text"), "Spark cannot run"),
        (topics, frame.selectExpr("string(null) AS text"), "Spark cannot run"),
        (topics, frame.limit(0), "empty"),
        (topics, np.array(TEXTS), "Give a Spark DataFrame"),
        (ml.Pipeline(stages=[]), frame, "not fitted"),
        (hasher, frame, "no model"),
        (model, frame, "no hasher"),
        (mixing, frame, "DCT mixes"),
    ]:
        with pytest.raises(HashlangError, match=named):
            rank_words(pipeline, inputs)
    with pytest.raises(HashlangError, match="exactly one row"):
        explain_prediction(topics, frame)
