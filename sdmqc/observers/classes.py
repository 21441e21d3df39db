"""Observer classes."""

from sdmqc.night import Night


def class_observers(night: Night) -> None:
    night.measure("observers", "SELECT row_id, observer_id AS observer, NULL::VARCHAR AS observer_class, NULL::VARCHAR AS min_observer_class FROM records")
