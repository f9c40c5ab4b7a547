"""Checking a model's text before LightGBM reads it, as a wrong size or index there ends the process."""

import re
from collections.abc import Callable
from math import isnan

from hashlang.rules import invalid

_NUMBERS = r"[-+.0-9einfa ]*"
_PER_SPLIT = ("split_feature", "split_gain", "threshold", "decision_type", "left_child", "right_child")
_PER_LEAF = ("leaf_value", "leaf_weight", "leaf_count")
_PER_NODE = ("internal_value", "internal_weight", "internal_count")
_LINEAR = ("leaf_const", "num_features", "leaf_features", "leaf_coeff")
_LARGEST = 1e100  # no sum of such values overflows


def _lines(*keys: str) -> str:
    return "".join(f"{key}=(?P<{key}>{_NUMBERS})\n" for key in keys)


_HEADER = re.compile(
    r"tree\nversion=v[34]\nnum_class=(?P<labels>[0-9]{1,9})\nnum_tree_per_iteration=(?P=labels)\nlabel_index=0\n"
    r"max_feature_idx=(?P<last>[0-9]{1,9})\n"
    r"objective=multiclass(?P<ova>ova)? num_class:(?P=labels)(?(ova) sigmoid:(?P<sigmoid>[-+.0-9e]+))\n"
    r"(average_output\n)?feature_names=(?P<names>[0-9A-Za-z_ ]*)\n(monotone_constraints=(?P<monotone>[-01 ]*)\n)?"
    r"feature_infos=(?P<infos>[-+.0-9a-z:\[\] ]*)\n(?P<sizes>tree_sizes=[0-9 ]*\n)\n"
)
_TREE = re.compile(
    f"Tree=[0-9]+\n{_lines('num_leaves')}num_cat=0\n{_lines(*_PER_SPLIT, *_PER_LEAF, *_PER_NODE)}"
    f"(?:is_linear=0\n|is_linear=1\n{_lines(*_LINEAR)}){_lines('shrinkage')}\n\n"
)


def checked_trees(text: str, width: int, labels: int) -> str:
    """What LightGBM may read of `text`: the header and the trees.

    The training's settings are left out, as nothing needs them. So are the trees' sizes: with them LightGBM reads in
    threads, which hangs in a forked process.
    """
    if not (header := _HEADER.match(text)) or "\nend of parameters\n" not in text[-200:]:
        raise invalid("LightGBM text", "is damaged or cut short")
    lists = [header[key] for key in ("names", "infos", "monotone") if header[key] is not None]
    widths = {int(header["last"]) + 1, *(len(each.split()) for each in lists)}
    if int(header["labels"]) != labels or widths != {width}:
        raise invalid("LightGBM text", f"is not for {labels} labels and {width} buckets, as its manifest says")
    end, count = header.end(), 0
    try:
        _read(header["sigmoid"] or "1", 1, float, lambda value: 0 < value < _LARGEST)
        while tree := _TREE.match(text, end):
            _check_tree(tree, width)
            end, count = tree.end(), count + 1
        if not count or count % labels or count != len(header["sizes"].split()) or not text.startswith("end of t", end):
            raise ValueError
    except ValueError as error:
        raise invalid("LightGBM text", f"is damaged at tree {count}") from error
    return text[: header.start("sizes")] + text[header.end("sizes") : end] + "end of trees\n"


def _check_tree(tree: re.Match[str], width: int) -> None:
    (leaves,) = _read(tree["num_leaves"], 1, int, lambda value: value > 0)
    splits = leaves - 1
    _read(tree["shrinkage"], 1, float)
    _read(tree["leaf_value"], leaves, float, _is_moderate)
    _read(tree["leaf_weight"], leaves if splits else len(tree["leaf_weight"].split()), float)
    _read(tree["leaf_count"], leaves if splits else len(tree["leaf_count"].split()), int, range(2**31).__contains__)
    _read(tree["internal_count"], splits, int, range(1, 2**31).__contains__)
    _read(tree["split_feature"], splits, int, range(width).__contains__)
    _read(tree["threshold"], splits, float, lambda value: not isnan(value))
    _read(tree["decision_type"], splits, int, range(0, 12, 2).__contains__)  # an odd one is categorical
    for key in ("split_gain", "internal_value", "internal_weight"):
        _read(tree[key], splits, float)
    # Leaf i is written as -i - 1. Every node but the root is the child of one split, which comes before it.
    children = [*_read(tree["left_child"], splits, int), *_read(tree["right_child"], splits, int)]
    if splits and sorted(children) != [*range(-leaves, 0), *range(1, splits)]:
        raise ValueError
    if any(0 <= child <= at % splits for at, child in enumerate(children)):
        raise ValueError
    if tree["leaf_const"] is not None:
        _read(tree["leaf_const"], leaves, float, _is_moderate)
        terms = sum(_read(tree["num_features"], leaves, int, range(width + 1).__contains__))
        _read(tree["leaf_features"], terms, int, range(width).__contains__)
        _read(tree["leaf_coeff"], terms, float, _is_moderate)


def _is_moderate(value: float) -> bool:
    return abs(value) < _LARGEST


def _read(line: str, count: int, kind: type, holds: Callable[..., bool] | None = None) -> list:
    values = list(map(kind, line.split()))
    if len(values) != count or (holds and not all(map(holds, values))):
        raise ValueError
    return values
