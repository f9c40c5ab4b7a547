"""All that a project's `stages/` and `scripts/` import. These names stay when hashlang's own files move.

Each is imported on first use, so a stage loads only the code that it calls.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hashlang.classifier.dataset import Dataset as Dataset
    from hashlang.classifier.dataset import Vocabulary as Vocabulary
    from hashlang.classifier.fitting import fit as fit
    from hashlang.classifier.hashing import hash_dataset as hash_dataset
    from hashlang.classifier.tokenizing.counting import tokenize as tokenize
    from hashlang.corpus.cloning import bundle_corpus as bundle_corpus
    from hashlang.corpus.extracting import extract_corpus as extract_corpus
    from hashlang.corpus.snippets import read_snippets as read_snippets
    from hashlang.files.atomic import write_json as write_json
    from hashlang.files.atomic import write_text as write_text
    from hashlang.workflow.checks import check_settings as check_settings
    from hashlang.workflow.comparing.command import compare as compare
    from hashlang.workflow.evaluating import evaluate as evaluate
    from hashlang.workflow.library import note_library as note_library
    from hashlang.workflow.locks import lock_problems as lock_problems
    from hashlang.workflow.old_params import upgrade_params as upgrade_params
    from hashlang.workflow.params import settings as settings
    from hashlang.workflow.privacy import keep_out_of_git as keep_out_of_git
    from hashlang.workflow.project import create_project as create_project
    from hashlang.workflow.pruning import clear_leftovers as clear_leftovers
    from hashlang.workflow.recovering import recover as recover
    from hashlang.workflow.scheduling import reproduce as reproduce
    from hashlang.workflow.stage import run as run
    from hashlang.workflow.stage import watch as watch
    from hashlang.workflow.sweeping.command import sweep as sweep

_MODULE_OF = {
    "run": "workflow.stage",
    "settings": "workflow.params",
    "check_settings": "workflow.checks",
    "clear_leftovers": "workflow.pruning",
    "write_json": "files.atomic",
    "write_text": "files.atomic",
    "bundle_corpus": "corpus.cloning",
    "extract_corpus": "corpus.extracting",
    "read_snippets": "corpus.snippets",
    "tokenize": "classifier.tokenizing.counting",
    "Dataset": "classifier.dataset",
    "Vocabulary": "classifier.dataset",
    "hash_dataset": "classifier.hashing",
    "fit": "classifier.fitting",
    "recover": "workflow.recovering",
    "evaluate": "workflow.evaluating",
    "reproduce": "workflow.scheduling",
    "compare": "workflow.comparing.command",
    "sweep": "workflow.sweeping.command",
    "watch": "workflow.stage",
    "create_project": "workflow.project",
    "upgrade_params": "workflow.old_params",
    "lock_problems": "workflow.locks",
    "keep_out_of_git": "workflow.privacy",
    "note_library": "workflow.library",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'hashlang.workflow' has no attribute {name!r}")
    return getattr(import_module(f"hashlang.{_MODULE_OF[name]}"), name)
