"""Biolovision's JSON (Faune-France, ornitho), flattened to the columns of its spreadsheet export."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sdmqc.errors import InputError
from sdmqc.ingest.reading.table import File, Row, Table, spool

FIELDS = {
    "ID_SIGHTING": "observer.id_sighting",
    "ID_UNIVERSAL": "observer.id_universal",
    "ID_SPECIES": "species.@id",
    "NAME_SPECIES": "species.name",
    "LATIN_SPECIES": "species.latin_name",
    "ID_TAXONOMY": "species.taxonomy",
    "RARITY": "species.rarity",
    "DATE": "date",
    "TIMING": "observer.timing",
    "ID_FORM": "form.@id",
    "TIME_START": "form.time_start",
    "TIME_STOP": "form.time_stop",
    "FULL_FORM": "form.full_form",
    "PROTOCOL": "form.protocol.protocol_name",
    "ID_PLACE": "place.@id",
    "PLACE": "place.name",
    "MUNICIPALITY": "place.municipality",
    "COUNTY": "place.county",
    "COUNTRY": "place.country",
    "COORD_LAT": "observer.coord_lat",
    "COORD_LON": "observer.coord_lon",
    "PRECISION": "observer.precision",
    "ALTITUDE": "observer.altitude",
    "GRID_NAME": "observer.atlas_grid_name",
    "ESTIMATION_CODE": "observer.estimation_code",
    "TOTAL_COUNT": "observer.count",
    "ATLAS_CODE": "observer.atlas_code",
    "HIDDEN": "observer.hidden",
    "ADMIN_HIDDEN": "observer.admin_hidden",
    "ADMIN_HIDDEN_TYPE": "observer.admin_hidden_type",
    "SECOND_HAND": "observer.second_hand",
    "ANONYMOUS": "observer.anonymous",
    "ID_OBSERVER": "observer.@id",
    "OBSERVER": "observer.name",
    "COMMENT": "observer.comment",
    "PROJECT_CODE": "observer.project_code",
    "INSERT_DATE": "observer.insert_date",
    "UPDATE_DATE": "observer.update_date",
}


def read_biolovision(file: File, scratch: Path) -> Table:
    """One row for each observer of each sighting, inside a form or not."""
    try:
        data = json.loads(file.path.read_bytes())["data"]
        if not {"sightings", "forms"} & data.keys():
            raise KeyError
        rows = (Row(number, _cells(sighting)) for number, sighting in enumerate(_sightings(data), start=1))
        return spool(file, list(FIELDS), rows, scratch)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not valid JSON, and may be cut short ({error}). Export it again.") from None
    except (KeyError, TypeError, AttributeError):
        raise InputError(f"{file.name} is JSON, but not a Biolovision export. Export the records as CSV.") from None


def _sightings(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for form in [{"sightings": data.get("sightings")}, *(data.get("forms") or [])]:
        for sighting in form.get("sightings") or []:
            place = {key: sighting.get("place", {}).get(key) for key in ("coord_lat", "coord_lon")}
            for observer in sighting.get("observers") or [{}]:
                yield sighting | {"observer": place | observer, "form": {"@id": observer.get("id_form")} | form}


def _cells(sighting: dict[str, Any]) -> list[str]:
    cells = {column: _value(sighting, path) for column, path in FIELDS.items()}
    # The date is the local midnight, which in UTC would be the day before.
    return list((cells | {"DATE": cells["DATE"].partition("T")[0]}).values())


def _value(node: Any, path: str) -> str:
    for step in path.split("."):
        node = node.get(step) if isinstance(node, dict) else None
    if isinstance(node, dict):
        node = node.get("@ISO8601") or node.get("#text")
    return "" if node is None else str(node)
