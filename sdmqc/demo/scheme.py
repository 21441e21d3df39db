"""Simulated observers, their records and their mistakes."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdmqc.demo.landscape import CELL_DEGREES, SPECIES, Landscape, Species, draw_cells

OBSERVERS, LAST_YEAR, SEASON_SPREAD_DAYS = 240, 2025, 22
BENCHMARK_RECORDS, SURVEY_SITES, SURVEY_DAYS = 45, 120, (80, 105, 130, 155)
ERRORS_OF_EACH_KIND = 12


class Scheme:
    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.landscape = Landscape(self.rng)
        self.suitability = np.column_stack([self.landscape.suitability(species) for species in SPECIES])

    def checklist(self) -> pd.DataFrame:
        columns = ["scientificName", "vernacularName", "identificationDifficulty", "sensitive"]
        return pd.DataFrame([(s.name, s.common_name, s.difficulty, s.sensitive) for s in SPECIES], columns=columns)

    def benchmark(self) -> pd.DataFrame:
        parts = [
            self._sightings(species, draw_cells(self.rng, suitability, BENCHMARK_RECORDS), years=10)
            for species, suitability in zip(SPECIES, self.suitability.T, strict=True)
        ]
        return _numbered(pd.concat(parts), "museum").assign(basisOfRecord="PRESERVED_SPECIMEN")

    def surveys(self) -> pd.DataFrame:
        """Four visits to each site, with a row for every species, found or not."""
        cells = self.rng.choice(len(self.suitability), SURVEY_SITES, replace=False)
        occupied = self.rng.random((SURVEY_SITES, len(SPECIES))) < 0.9 * self.suitability[cells]
        rows = [
            {
                "eventID": f"pond-{site}-{day}",
                "locationID": f"pond-{site}",
                "decimalLongitude": f"{self.landscape.longitude[cell]:.5f}",
                "decimalLatitude": f"{self.landscape.latitude[cell]:.5f}",
                "coordinateUncertaintyInMeters": 20,
                "eventDate": np.datetime64(f"{LAST_YEAR}-01-01") + day,
                "recordedBy": f"surveyor {site % 8 + 1}",
                "samplingProtocol": "night search",
                "scientificName": species.name,
                "individualCount": int(there and self.rng.random() < species.detectability),
            }
            for site, cell in enumerate(cells)
            for day in SURVEY_DAYS[: 2 + site % 3]
            for species, there in zip(SPECIES, occupied[site], strict=True)
        ]
        return pd.DataFrame(rows)

    def records(self) -> pd.DataFrame:
        """Opportunistic records. The column `planted` names each one's error, if it has one."""
        parts = [self._outings(observer) for observer in range(1, OBSERVERS + 1)]
        records = pd.concat(parts).sort_values("eventDate", kind="stable")
        return _numbered(self._spoiled(records.reset_index(drop=True)), "sim")

    def _outings(self, observer: int) -> pd.DataFrame:
        """A few keen people make most of the records, travel furthest and misname the fewest."""
        keenness = self.rng.beta(0.5, 2)
        reach = self.landscape.reach(self.rng.choice(self.landscape.towns), 0.04 + 0.25 * keenness)
        chances = (reach[:, None] * self.suitability * [species.detectability for species in SPECIES]).ravel()
        cells, kinds = np.divmod(draw_cells(self.rng, chances, 2 + int(180 * keenness)), len(SPECIES))
        years = 1 + int(9 * keenness)
        seen = pd.concat(self._sightings(species, cells[kinds == kind], years) for kind, species in enumerate(SPECIES))
        misnamed = self.rng.random(len(seen)) < 0.04 * (1 - keenness) ** 3
        names = np.where(misnamed, self.rng.choice([s.name for s in SPECIES], len(seen)), seen.scientificName)
        planted = np.where(names != seen.scientificName, "wrong species", "")
        return seen.assign(scientificName=names, recordedBy=f"observer {observer}", planted=planted)

    def _sightings(self, species: Species, cells: NDArray[np.intp], years: int) -> pd.DataFrame:
        count = len(cells)
        year = (LAST_YEAR - 1970 - self.rng.integers(0, years, count)).astype("datetime64[Y]")
        day = self.rng.normal(species.peak_day, SEASON_SPREAD_DAYS, count).clip(0, 364).astype("timedelta64[D]")
        east, north = self.rng.uniform(-CELL_DEGREES / 2, CELL_DEGREES / 2, (2, count))
        return pd.DataFrame(
            {
                "scientificName": species.name,
                "decimalLongitude": (self.landscape.longitude[cells] + east).round(5),
                "decimalLatitude": (self.landscape.latitude[cells] + north).round(5),
                "coordinateUncertaintyInMeters": self.rng.choice([5, 10, 30, 100, 250], count),
                "countryCode": "ES",
                "eventDate": pd.Series((year + day).astype(str), dtype=str),
                "individualCount": self.rng.geometric(0.45, count),
            }
        )

    def _spoiled(self, records: pd.DataFrame) -> pd.DataFrame:
        anywhere = self.rng.integers(0, len(self.suitability), len(records))
        errors = {
            "no name": {"scientificName": None},
            "misspelt name": {"scientificName": records.scientificName.str[:-1]},
            "no place": {"decimalLongitude": np.nan, "decimalLatitude": np.nan},
            "swapped place": {"decimalLongitude": records.decimalLatitude, "decimalLatitude": records.decimalLongitude},
            "at sea": {"decimalLatitude": records.decimalLatitude / 10 + 39.75},
            "wrong place": {
                "decimalLongitude": self.landscape.longitude[anywhere].round(5),
                "decimalLatitude": self.landscape.latitude[anywhere].round(5),
            },
            "vague place": {"coordinateUncertaintyInMeters": 5000},
            "impossible date": {"eventDate": records.eventDate.str[:4] + "-02-30"},
            "wrong season": {"eventDate": records.eventDate.str[:4] + "-11-15"},
            "huge count": {"individualCount": 4000},
            "duplicate": {},
        }
        sound = self.rng.permutation(records.index[records.planted == ""])
        victims = sound[: len(errors) * ERRORS_OF_EACH_KIND].reshape(len(errors), -1)
        spoiled = [
            records.assign(**changes, planted=kind).loc[rows]
            for (kind, changes), rows in zip(errors.items(), victims, strict=True)
        ]
        # The originals of the duplicates stay.
        return pd.concat([records.drop(victims[:-1].ravel()), *spoiled]).sort_index(kind="stable")


def _numbered(records: pd.DataFrame, prefix: str) -> pd.DataFrame:
    identifiers = pd.Index([f"{prefix}-{number}" for number in range(1, len(records) + 1)], name="occurrenceID")
    return records.set_index(identifiers).reset_index()
