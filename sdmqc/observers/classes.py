"""Novice, intermediate or expert, for each taxon group (Matutini et al. 2021, section 1.2.2)."""

from sdmqc.night import Night
from sdmqc.observers.roster import store_members, store_roster
from sdmqc.store import sql


def class_observers(night: Night) -> None:
    """Make the table `observers`, and measure `observer`, `observer_class` and `min_observer_class`."""
    settings = night.settings.observers
    store_roster(night)
    store_members(night)
    night.db.execute(sql.beside(__file__, "classes.sql"), settings.model_dump(exclude={"table", "min_class"}))
    night.db.execute(sql.beside(__file__, "teams.sql"))
    lowest = sql.text(settings.min_class) if settings.min_class else "NULL"
    night.measure(
        "observers",
        f"""SELECT row_id, observer, observer_class, {lowest}::VARCHAR AS min_observer_class
            FROM records LEFT JOIN observer_teams USING (observer_id, taxonGroup)""",
    )
    if not settings.min_class:
        night.cannot_measure("min_observer_class", because="the setting observers.min_class is empty")
    if not sql.scalar(night.db, "SELECT count(*) FROM observer_members"):
        night.cannot_measure("observer", "observer_class", because="no record names its observer")
