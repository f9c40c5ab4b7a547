"""The workflow's LightGBM model for a user's own labels."""

from collections import Counter

from hashlang.classifier.hashing import Hashing
from hashlang.classifier.learners import Learner
from hashlang.classifier.seeded import train
from hashlang.classifier.storing import store
from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.classifier.tokenizing.featurizer import Featurizer
from hashlang.corpus.rows import Report
from hashlang.corpus.snippets import Snippet
from hashlang.manifest import StoredModel
from hashlang.recovery.buckets.ranking import RankedFeature, rank
from hashlang.workflow.ranking import Occurrences, Ranker

_FEATURIZER, _WIDTH, _SEEDS = Featurizer("word", 1), 4098, (1, 2, 3)
_BEST_FEATURES = 100


def train_boosted(snippets: list[Snippet], report: Report) -> tuple[StoredModel, list[RankedFeature]]:
    tokens, vocabulary = tokenize(snippets, _FEATURIZER)
    rarest = min(Counter(snippet.label for snippet in snippets if not snippet.held_out).values())
    # Unlike LightGBM's defaults, these learn from a few files and do not diverge with hundreds of languages.
    settings = {"max_bin": 31, "lambda_l2": 1.0, "min_data_in_bin": 1, "min_data_in_leaf": min(rarest // 5 + 1, 20)}
    report(f"Training {len(_SEEDS)} seeds.")
    model = train(tokens, vocabulary, _FEATURIZER, Hashing(_WIDTH, _SEEDS), Learner("lightgbm", settings))
    occurrences = Occurrences.of(tokens)
    evidence = Ranker(occurrences, vocabulary, model).evidence("gain")
    best = rank(evidence, "frequency_fit", _BEST_FEATURES, is_frequency=True)
    names = occurrences.names(vocabulary, [each.feature for each in best])
    return store(model), [RankedFeature(names[each.feature], *each[1:]) for each in best]
