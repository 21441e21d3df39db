"""Suitability at sites, or as maps, from a publication's model set."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sdmqc import terminal
from sdmqc.environment.layers import open_environment
from sdmqc.environment.tables import variables
from sdmqc.errors import InputError
from sdmqc.prediction.ensemble import fit_ensembles
from sdmqc.prediction.outputs import check_target, read_sites, tabulate, write_table
from sdmqc.prediction.training import read_training
from sdmqc.settings.loading import load_settings
from sdmqc.store.folder import Folder

if TYPE_CHECKING:
    import pandas as pd


def predict(
    sites: "str | Path | pd.DataFrame | None" = None,
    to: str | Path | None = None,
    *,
    out: str | Path = "sdmqc-out",
    taxa: str | Iterable[str] = (),
    **settings: Any,
) -> "pd.DataFrame":
    """Predict from the folder's latest publication, as `sdmqc predict` does. Other keywords are settings.

    With sites, gives `locationID` and `taxon` as categories, and `suitability`; and writes CSV if `to` is named.
    Without, writes each taxon's GeoTIFF of the study region into the folder `to`, and gives `taxon` and `path`.
    Raises InputError for bad input, or if the publication has no environment.
    """
    folder = Folder(Path(out))
    loaded = load_settings(settings, stored=folder.latest_settings())
    if sites is None and to is None:
        raise InputError("Name the sites to predict at, or a folder for the maps.")
    if to is not None:
        check_target(Path(to), sites)
    with folder.open_curated() as db:
        training = read_training(db, [taxa] if isinstance(taxa, str) else list(taxa), loaded.seed)
        environment = open_environment(loaded)
        if environment.variables != variables(db)[0]:
            raise InputError("The environment's variables have changed since the latest run. Run `sdmqc run` again.")
        if training.too_few:
            terminal.console.print(training.too_few)
        ensembles = fit_ensembles(training, loaded)
        if sites is None:
            from sdmqc.environment.maps import map_grid
            from sdmqc.prediction.maps import write_maps

            return write_maps(ensembles, environment, map_grid(environment, db, loaded), Path(str(to)))
        table = tabulate(ensembles, read_sites(sites, environment))
        if to is not None:
            write_table(table, db, Path(to))
        return table
