"""Draw the study's plots, and set its tables out for reading."""

from pathlib import Path

import pandas as pd

from hashlang.csv_files import write_csv
from hashlang.figures import save_png
from hashlang.files.atomic import write_text
from pipelines.study import plots


def _grid(title: str, table: pd.DataFrame, rows: list[str], columns: str, values: str, digits: int = 0) -> str:
    grid = table.pivot_table(values, rows, columns, sort=False).reset_index()
    return f"## {title}\n\n{grid.to_markdown(index=False, floatfmt=f'.{digits}f')}\n"


def flag_shares(flags: pd.DataFrame) -> pd.DataFrame:
    """Pooled over featurizers and kinds of importance. A share of no features is missing."""
    sums = flags.groupby(["seeds", "width"]).sum(numeric_only=True)
    shares = {
        "flagged": sums["flagged"] / (sums["flagged"] + sums["unflagged"]),
        "wrong if flagged": sums["flagged_wrong"] / sums["flagged"],
        "wrong if not flagged": sums["unflagged_wrong"] / sums["unflagged"],
    }
    return (100 * pd.DataFrame(shares)).reset_index().melt(["seeds", "width"], var_name="share", value_name="percent")


def markdown_tables(tables: dict[str, pd.DataFrame], all_seeds: pd.DataFrame, one_seed: pd.DataFrame) -> str:
    widths, codes = (tables[name].assign(percent=100 * tables[name]["accuracy"]) for name in ("widths", "codes"))
    widths["points"] = 100 * (widths["accuracy_dropping_unseen"] - widths["accuracy"])
    models, methods = ["featurizer", "model"], ["featurizer", "importance", "method"]
    seeds = tables["seeds"].query("importance == 'split'")
    flags = flag_shares(tables["flags"])
    sections = [
        "# The collision study's tables\n\nWritten by `make study`. Importance is LightGBM's `split` or `gain`, "
        "or the linear model's mean absolute `weight`.\n",
        *(
            _grid(f"Of the true best {top}, by width", all_seeds, methods, "width", f"top_{top}")
            for top in (100, 10, 300)
        ),
        _grid("Rank correlation over the true best 300, by width", all_seeds, methods, "width", "spearman", 2),
        _grid("Of the true best 100 with one seed, by width", one_seed, methods, "width", "top_100"),
        _grid("Of the true best 100, by number of seeds", seeds, ["width", "method"], "seeds", "top_100"),
        _grid("Ambiguous among the best 100 in percent, by width", flags, ["seeds", "share"], "width", "percent"),
        _grid("Accuracy in percent, by width", widths, models, "width", "percent", 1),
        _grid("Model size in kB, by width", widths, models, "width", "kilobytes"),
        _grid("Accuracy in percent, by codes per feature", codes, ["width", "penalty"], "codes", "percent", 1),
        f"## Features unseen in training\n\n{tables['unseen'].to_markdown(index=False, floatfmt='.2f')}\n",
        _grid("Points gained by dropping unseen features, by width", widths, models, "width", "points", 2),
    ]
    return "\n".join(sections)


def main(metrics: Path) -> None:
    names = ("recovery", "flags", "seeds", "widths", "codes", "unseen")
    tables = {name: pd.read_csv(metrics / f"{name}.csv") for name in names}
    recovery = tables["recovery"]
    most = recovery["seeds"].max()
    all_seeds, one_seed = recovery[recovery["seeds"] == most], recovery[recovery["seeds"] == 1]
    split, seeds = (table.query("importance == 'split'") for table in (all_seeds, tables["seeds"]))
    figures = {
        "recovery": plots.recovery_by_width(split, f"Recovery of LightGBM's split importance from {most} seeds"),
        "recovery_linear": plots.recovery_by_width(
            all_seeds.query("importance == 'weight'"), f"Recovery of a linear model's weights from {most} seeds"
        ),
        "seeds": plots.recovery_by_seeds(seeds, "Recovery of split importance against the number of seeds"),
        "flags": plots.errors_by_flag(flag_shares(tables["flags"])),
        "widths": plots.cost_by_width(tables["widths"]),
        "codes": plots.accuracy_by_codes(tables["codes"]),
    }
    for name, figure in figures.items():
        save_png(figure, metrics / f"{name}.png")
    # DVC draws one line per column, so its plot gets a column per method.
    first = split[split["featurizer"] == split["featurizer"].iloc[0]]
    curves = first.pivot(index="width", columns="method", values="top_100").reset_index()
    write_csv(metrics / "recovery_curves.csv", curves.to_dict("records"))
    write_text(metrics / "tables.md", markdown_tables(tables, all_seeds, one_seed))
