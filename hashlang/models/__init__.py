"""The two kinds of model: training, storage and scoring."""
