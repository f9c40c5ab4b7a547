"""How far a ranking agrees with the truth."""

import numpy as np
from scipy.stats import spearmanr

TOPS = (10, 100, 300)


def agreement(scores: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    """Overlap of the best 10, 100 and 300, and Spearman's correlation over the truth's best 300."""
    # Features come in order of first occurrence, which hints at frequency, so ties are broken at random.
    ties = np.random.default_rng(0).random((2, len(truth)))
    found, best = np.lexsort((ties[0], -scores)), np.lexsort((ties[1], -truth))
    overlaps = {f"top_{top}": len(np.intersect1d(found[:top], best[:top])) for top in TOPS}
    compared = best[: max(TOPS)]
    varies = np.ptp(scores[compared]) > 0 and np.ptp(truth[compared]) > 0
    return {**overlaps, "spearman": float(spearmanr(scores[compared], truth[compared]).statistic) if varies else 0.0}
