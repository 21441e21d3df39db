"""The one step that everything in `public/` passes through."""

import secrets

import pyarrow as pa

from sdmqc.geography.grid import Grid
from sdmqc.judging.declarations import load_checks
from sdmqc.night import Night
from sdmqc.store import sql


def mark_withheld(night: Night) -> None:
    """Measure `withheld` for the records whose exact place must not leave."""
    night.measure("privacy", sql.beside(__file__, "withheld.sql"))


def make_shareable(night: Night) -> None:
    """Define the tables and views named `shared_*`, which hold all that may leave."""
    privacy = night.settings.privacy
    private = [check.name for check in load_checks(night.settings.checks) if check.mentions("observer_class")]
    macros = {
        "pseudonym(value)": f"sha256({sql.text(_secret_key(night))} || value)",
        "private_checks()": f"[{', '.join(map(sql.text, private))}]::VARCHAR[]",
        "credit_observers()": privacy.credit_observers,
        "publish_remarks()": privacy.publish_remarks,
        "blur_m()": f"{privacy.square_m}::DOUBLE",
    }
    night.db.execute(";".join(f"CREATE OR REPLACE MACRO {macro} AS {value}" for macro, value in macros.items()))
    if sql.scalar(night.db, "SELECT count(*) FROM measured_privacy"):
        night.remember("blur_m", str(privacy.square_m))
    night.store("blurred", _square_centres(night))
    night.db.execute(sql.beside(__file__, "privacy.sql"))


def _secret_key(night: Night) -> str:
    """Made once and kept in the warehouse, so that pseudonyms last and nobody can recompute them."""
    key = night.recall("pseudonym_key") or secrets.token_hex(32)
    night.remember("pseudonym_key", key)
    return key


def _square_centres(night: Night) -> pa.Table:
    """The same point every night: random ones would average out to the true place."""
    centres = night.db.sql(
        """SELECT row_id, (floor(x_m / blur_m()) + 0.5) * blur_m() AS x, (floor(y_m / blur_m()) + 0.5) * blur_m() AS y
           FROM measured_privacy JOIN measured_grid USING (row_id)"""
    ).fetchnumpy()
    longitude, latitude = Grid.of(night.db).unproject(centres["x"], centres["y"])
    return pa.table({"row_id": centres["row_id"], "longitude": longitude.round(5), "latitude": latitude.round(5)})
