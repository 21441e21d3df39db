"""The order in which a coordinator should look at doubtful records."""

from sdmqc.night import Night
from sdmqc.store import sql


def rank_queue(night: Night) -> None:
    """New squares first, and among them the rarest taxa."""
    night.measure("queue", sql.beside(__file__, "queue.sql"))
