"""Train one LightGBM model on one seed's buckets."""

from pathlib import Path

from hashlang.features.dataset import Dataset
from hashlang.files import write_text
from hashlang.models.boosting import train_booster
from stages.running import read_params, run


def main(hashed: Path, output: Path) -> None:
    settings = read_params("train", "lightgbm") or {}
    write_text(output, train_booster(Dataset.load(hashed), settings, title=hashed.stem))


if __name__ == "__main__":
    run(main)
