"""Settings of the plausibility score and of prediction."""

from pydantic import Field, PositiveFloat

from sdmqc.settings.section import Section


class Plausibility(Section):
    """How evidence is weighed, and suitability predicted. The check `implausible_record` holds the limit for review."""

    min_records: int = Field(default=10, ge=3)
    """A taxon with fewer independent records is not judged: its plausibility is null."""
    repeat_radius_m: float = Field(default=10_000, ge=100)
    """Within this distance, an observer's records do not vouch for each other."""
    novice_odds: PositiveFloat = 2
    """Multiplies the odds that a novice's record is wrong. The default is ours, not an estimate."""
    expert_odds: PositiveFloat = 0.5
    """Multiplies the odds that an expert's record is wrong. The default is ours, not an estimate."""
    trusted_odds: PositiveFloat = 0.1
    """Multiplies the odds that a benchmark or survey record is wrong, and that a record which its source has verified
    is misnamed. The default is ours, not an estimate."""
    benchmark_weight: float = Field(default=4, ge=1)
    """In `sdmqc predict`, a benchmark record counts as this many others."""
    effort_correction: float = Field(default=0.95, ge=0, lt=1)
    """In `sdmqc predict`, the share of the background that follows other taxa's records. 0 turns the correction off."""
