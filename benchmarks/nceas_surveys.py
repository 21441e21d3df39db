"""Turn an NCEAS region's independent surveys (Elith et al. 2020) into a file for `sdmqc run --surveys`.

usage: python benchmarks/nceas_surveys.py REGION_FOLDER SURVEYS.csv

The folder holds sites.csv and answers/presence.csv.gz. Each site becomes one visit, with a row for each taxon that was
looked for and the site's environmental variables. The data have no dates, so every visit gets the same nominal one.
"""

import sys
from pathlib import Path

import pandas as pd


def surveys(region: Path) -> pd.DataFrame:
    found = pd.read_csv(region / "answers/presence.csv.gz").merge(pd.read_csv(region / "sites.csv"), on="locationID")
    return found.assign(
        occurrenceID=found.locationID + ":" + found.scientificName,
        eventID=found.locationID,
        eventDate="2000-06-15",
        occurrenceStatus=found.pop("present").map({1: "present", 0: "absent"}),
    )


if __name__ == "__main__":
    surveys(Path(sys.argv[1])).to_csv(sys.argv[2], index=False)
