"""The workflow's LightGBM model for a user's own labels."""

from collections import Counter

from hashlang.classifier.hashing import hash_dataset
from hashlang.classifier.learners import fitting_of, model_of
from hashlang.classifier.seeded import store_seeded
from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.classifier.tokenizing.tokenizers import Featurizer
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
    texts = {}
    for seed in _SEEDS:
        report(f"Training seed {seed} of {len(_SEEDS)}.")
        texts[seed] = fitting_of("lightgbm").fit(hash_dataset(tokens, vocabulary, seed, _WIDTH), settings, None)[0]
    occurrences, fitted = Occurrences.of(tokens), {seed: model_of("lightgbm")(text) for seed, text in texts.items()}
    evidence = Ranker(occurrences, vocabulary, fitted, _WIDTH).evidence("gain")
    best = rank(evidence, "frequency_fit", _BEST_FEATURES, is_frequency=True)
    names = occurrences.names(vocabulary, [each.feature for each in best])
    model = store_seeded("lightgbm", texts, tokens.languages, _FEATURIZER, _WIDTH, settings)
    return model, [RankedFeature(names[each.feature], *each[1:]) for each in best]
