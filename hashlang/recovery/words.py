"""`rank_words` and `explain_prediction`, for a model of any framework.

The base install can import this module, so what needs SciPy is imported only once an adapter has loaded.
"""

from typing import Any

from hashlang.errors import HashlangError
from hashlang.recovery.display import check_count
from hashlang.recovery.explanation import WordExplanation
from hashlang.recovery.frameworks import adapter_for
from hashlang.recovery.ranking import WordRanking


def rank_words(
    pipeline: Any, inputs: Any = None, model: Any = None, *, min_documents: int | None = None
) -> WordRanking:
    """Rank the words of `inputs`, and the columns that are not hashed, by their weight in a fitted model.

    Args:
        pipeline: A `HashedClassifier` or the path of its folder, a scikit-learn pipeline, a fastText model, a Vowpal
            Wabbit workspace or a Spark `PipelineModel`.
        inputs: What the model reads, best its training set. Only words that occur here can be named.
        model: The fitted model, if `pipeline` is a bare vectorizer.
        min_documents: Leave out the words that fewer inputs hold. The default is 1, or for a model with subwords 5
            (less with under 400 inputs).

    Raises:
        HashlangError: The model or the inputs cannot be read, or the reading disagrees with the model's own outputs.
    """
    if inputs is None:
        raise HashlangError("The inputs are missing. Give the model, and then the texts that it was fitted on.")
    if min_documents is not None:
        check_count(min_documents, "min_documents")
    adapter, whole = adapter_for(pipeline, model)
    from hashlang.recovery.output_checks import checked
    from hashlang.recovery.whole_words import rank

    return rank(checked(adapter.read(whole, inputs)), min_documents)


def explain_prediction(
    pipeline: Any, one_input: Any, model: Any = None, label: Any = None, *, inputs: Any = None
) -> WordExplanation:
    """Tell what each word and column of one input adds to a model's score.

    Args:
        pipeline: As for `rank_words`.
        one_input: A text or line, a dict, a table's row, or a list or table of one input.
        model: The fitted model, if `pipeline` is a bare vectorizer. Otherwise this place may hold the label.
        label: The label to explain, by default the one that the model predicts.
        inputs: The training set. With it, words that training never saw are marked, and each part names the words
            whose weight it carries.

    Raises:
        HashlangError: As for `rank_words`, or the label is unknown.
    """
    if label is None and not hasattr(model, "predict"):
        model, label = None, model
    adapter, whole = adapter_for(pipeline, model)
    from hashlang.recovery.explaining import explain
    from hashlang.recovery.output_checks import checked

    readings = list(checked(adapter.read_one(whole, one_input)))
    if inputs is None:
        return explain(readings, [], label)
    watched = {name for reading in readings for name in reading.whole_words.names}
    return explain(readings, list(checked(adapter.read(whole, inputs, watched))), label)
