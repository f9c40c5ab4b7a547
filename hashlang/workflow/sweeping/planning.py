"""The models that a sweep scores. Their settings are all checked before anything is read or fitted."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML

from hashlang.classifier.hashing import WAYS
from hashlang.classifier.learners import LEARNERS, fitting_of
from hashlang.errors import HashlangError
from hashlang.murmur import check_width
from hashlang.workflow.checks import Params, check_params
from hashlang.workflow.comparing.table import flatten, shown_settings
from hashlang.workflow.stage import read_params

_UNHASHED = "none"
_MOST_RUNS = 200


@dataclass(frozen=True, eq=False)
class Trial:
    """One featurizer at one width, with one value of each setting that is varied."""

    featurizer: str
    width: int | None  # None for no hashing
    by: str | None  # as hash.by, and None without a width
    is_candidate: bool  # it has a width, and the hash.by that the user chose
    varied: Mapping[str, str] = field(default_factory=dict)
    overrides: Sequence[str] = ()  # that turn params.yaml into its settings, as `dvc exp run -S` takes them
    content: Mapping[str, Any] = field(default_factory=dict)  # of params.yaml then
    shortcuts: Mapping[str, Any] = field(default_factory=dict)  # the learner's settings that only the sweep has

    @property
    def is_main(self) -> bool:
        """The others only show what the other hash.by would give."""
        return self.is_candidate or self.width is None

    @property
    def name(self) -> str:
        varied = " ".join(f"{key.rpartition('.')[2]} {value}" for key, value in self.varied.items())
        way = "frequency" if self.by == "frequency" else "width"
        return "-".join(re.findall(r"\w+(?:\.\d+)?", f"{way} {self.width or _UNHASHED} {varied}"))

    @property
    def title(self) -> str:
        return f"width {self.width}" + " by frequency" * (self.by == "frequency") if self.width else "no hashing"

    @property
    def series(self) -> str:
        """What it shares with the trials that differ from it only in `hashing`."""
        return ", ".join(filter(None, [self.featurizer, shown_settings(self.varied)]))

    @property
    def hashing(self) -> dict[str, Any]:
        return {"hash.width": self.width, "hash.by": self.by} if self.width else {"hash.width": _UNHASHED}

    @property
    def command(self) -> str:
        return shlex.join(["dvc", "exp", "run", *(word for override in self.overrides for word in ("-S", override))])

    @property
    def settings(self) -> dict[str, Any]:
        """By dotted key."""
        return dict(flatten(self.content))

    @cached_property
    def params(self) -> Params:
        return Params.model_validate(self.content)


def plan_trials(widths: Sequence[str], vary: Sequence[str], settings: Sequence[str], full: bool) -> list[Trial]:
    """No hashing and every width, crossed with the values of `vary`. The widest come first, as they take longest."""
    read_params("corpus")
    original = read_params()
    ordered = sorted({_width(word) for word in widths if word.lower() != _UNHASHED}, reverse=True)
    if not ordered:
        raise HashlangError("A sweep runs without hashing by itself. Give at least one width to compare with that.")
    settings, choices = [*map(_without_file, settings)], [_choices(_without_file(option)) for option in vary]
    keys = [*(key for key, _ in choices), *map(_key, settings)]
    if "hash.width" in keys:
        raise HashlangError("A sweep sets hash.width itself. Give the widths as arguments.")
    if twice := [key for key, _ in choices if keys.count(key) > 1]:
        raise HashlangError(f"{twice[0]} is given twice. List all its values in one --vary.")
    if (len(ordered) + 1) * prod(len(values) for _, values in choices) > _MOST_RUNS:
        raise HashlangError(f"That makes too many runs: the limit is {_MOST_RUNS}. Give fewer widths or values.")

    values_of, trials = dict(choices), list[Trial]()
    ways = values_of.pop("hash.by", [])  # every sweep scores both, so this only makes both candidates
    for value in ways:
        _checked(original, [*settings, f"++hash.by={value}"], {"hash.by": value})
    for values in product(*values_of.values()):
        varied = dict(zip(values_of, values, strict=True))
        overrides = [*settings, *(_override(original, key, value) for key, value in varied.items())]
        content = _checked(original, overrides, varied)
        train, own_way = (params := Params.model_validate(content)).train, params.hash.by
        quick = {} if full else fitting_of(train.model).shortcuts(train.of(train.model))
        shortcuts = {key: value for key, value in quick.items() if f"train.{train.model}.{key}" not in keys}
        for width, way in [(None, None), *product(ordered, WAYS)]:
            changes = {"width": width or _UNHASHED} | ({} if way in (None, own_way) else {"by": way})
            words = [*overrides, *(_override(content, f"hash.{key}", value) for key, value in changes.items())]
            shared = (width, way, way in (ways or [own_way]), varied, words)
            own = content | {"hash": content["hash"] | changes}
            trials += [Trial(name, *shared, own, shortcuts) for name in params.featurizers]
    for key, idle in product(values_of, set(LEARNERS) - {trial.params.train.model for trial in trials}):
        if key.startswith(f"train.{idle}."):
            raise HashlangError(f"--vary {key} has no effect, as train.model is not {idle}.")
    return trials


def _width(word: str) -> int:
    return check_width(int(word) if re.fullmatch("[0-9]{1,30}", word) else word)


def _key(setting: str) -> str:
    return setting.lstrip("+~").partition("=")[0]


def _without_file(setting: str) -> str:
    """DVC also takes FILE:KEY=VALUE."""
    if ":" not in _key(setting):
        return setting
    file, _, rest = setting.partition(":")
    if Path(file) != Path("params.yaml"):
        raise HashlangError(f"{setting} names the file {file}, but a sweep reads only params.yaml.")
    return rest


def _override(content: Mapping[str, Any], key: str, value: object) -> str:
    """DVC wants ++ before a key that the file lacks."""
    is_there = any(f"{own}.".startswith(f"{key}.") for own, _ in flatten(content))
    return f"{'' if is_there else '++'}{key}={value}"


def _parsed(setting: str) -> Any:
    from dvc.utils.hydra import to_hydra_overrides  # slow to import, and most sweeps have no -S or --vary

    try:
        return to_hydra_overrides([setting])[0]
    except Exception as error:  # Hydra's, of many kinds
        raise HashlangError(
            f"Cannot read {setting.lstrip('+')}: {str(error).splitlines()[0]}. Write KEY=VALUE as for "
            "`dvc exp run -S`, with quotes around a value that holds punctuation."
        ) from error


def _choices(option: str) -> tuple[str, list[str]]:
    key, _, listed = option.lstrip("+").partition("=")
    override = _parsed(f"++{key}={listed}") if key and listed else None
    is_listed = override and (override.is_choice_sweep() or override.is_range_sweep()) and "glob(" not in listed
    values = list(dict.fromkeys(islice(override.sweep_string_iterator(), _MOST_RUNS))) if override and is_listed else []
    if len(values) < 2:
        raise HashlangError(
            f"--vary {option} needs a key and a list of two or more different values, as in "
            "--vary train.class_weight=none,balanced. Set a single value with -S."
        )
    return key, values


def _checked(original: Any, overrides: Sequence[str], varied: Mapping[str, str]) -> dict[str, Any]:
    content = _applied(original, overrides) if overrides else original
    try:
        check_params(content)
    except HashlangError as error:
        raise HashlangError(f"With {shown_settings(varied)}: {error}" if varied else str(error)) from error
    return content


def _applied(original: Any, overrides: Sequence[str]) -> Any:
    """By DVC's own reading of `-S`, so that the command that adopts the advice means the same."""
    from dvc.utils.hydra import apply_overrides

    for override in overrides:
        if _parsed(override).is_sweep_override():
            raise HashlangError(f"-S {override} lists several values. Use --vary, or [A,B] for one list.")
    yaml = YAML(typ="safe")
    yaml.representer.sort_base_mapping_type_on_output = False
    with TemporaryDirectory() as folder:
        yaml.dump(original, copy := Path(folder, "params.yaml"))
        try:
            apply_overrides(copy, list(overrides))
        except Exception as error:  # DVC's, Hydra's or OmegaConf's
            cause = " ".join(str(error.__cause__ or error).split())
            raise HashlangError(f"Cannot apply the settings to params.yaml: {cause}") from error
        return yaml.load(copy)
