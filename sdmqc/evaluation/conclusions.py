"""What the common test says about a taxon, in plain words."""

from typing import Any

from sdmqc.evaluation.common import CommonTest
from sdmqc.evaluation.design import ANNEALED, RANDOM
from sdmqc.evaluation.holdout import BLOCKS, MIN_BLOCKS

Comparison = dict[str, Any]
OPENINGS = {"helped": "Curation helped", "harmed": "Curation did harm", "unclear": "Curation did not measurably help"}
RIVALS = {RANDOM: "as many records picked at random"}
RANKS = {"helped": "better than", "harmed": "worse than", "unclear": "indistinguishable from"}


def verdict_on(comparison: Comparison) -> str:
    """A gain counts only if its whole interval, as printed, lies to one side of zero.

    >>> verdict_on({"gain_low": -0.01, "gain_high": 0.09})
    'unclear'
    """
    low, high = round(comparison["gain_low"], 3), round(comparison["gain_high"], 3)
    return "helped" if low > 0 else "harmed" if high < 0 else "unclear"


def conclude(comparisons: list[Comparison], test: CommonTest) -> tuple[str, str]:
    """The verdict and its reasons, from a taxon's rows of `evaluation_comparisons`."""
    settings = test.study.settings.evaluation
    if not test.folds:
        return "untested", (
            "No conclusion: there is no independent test. It takes surveys with "
            f"{settings.min_test_presences} presences and as many absences, or benchmark records in "
            f"{settings.min_presence_cells} cells that are spread over {MIN_BLOCKS} blocks."
        )
    if ("model_set", 0) not in test.trials:
        apart = "the held-out blocks" if test.folds[0].test_set == BLOCKS else "the surveys, which are the test"
        return "untested", f"No conclusion: the model set has too few records to learn from outside {apart}."
    curated = next((row for row in comparisons if row["training_set"] == "model_set"), None)
    if not curated:
        return "untested", "No conclusion: the fits failed. The table evaluation_fits gives the reasons."
    verdict, blocks = verdict_on(curated), curated["test_set"] == BLOCKS
    places = (
        f"{curated['presences']:,} benchmark cells in held-out blocks"
        if blocks
        else f"{curated['presences'] + curated['absences']:,} survey sites ({curated['presences']:,} occupied)"
    )
    sentences = [
        f"{OPENINGS[verdict]}: on {places}, the model set scored an AUC of {curated['auc']:.3f} "
        f"and all the records {curated['baseline_auc']:.3f} ({_gain(curated)})."
    ]
    annealed = [
        f"{RANKS[verdict_on(row)]} {RIVALS.get(row['baseline'], 'all the records')} ({row['gain']:+.3f})"
        for row in comparisons
        if row["training_set"] == ANNEALED
    ]
    if annealed:
        sentences.append(f"Lin et al.'s annealed selection was {', and '.join(annealed)}.")
    sentences += [
        f"The benchmark alone was better than all the records ({row['gain']:+.3f})."
        for row in comparisons
        if row["training_set"] == "benchmark" and verdict_on(row) == "helped"
    ]
    return verdict, " ".join(sentences)


def _gain(row: Comparison) -> str:
    return f"{row['gain']:+.3f}, 95% interval {row['gain_low']:+.3f} to {row['gain_high']:+.3f}"
