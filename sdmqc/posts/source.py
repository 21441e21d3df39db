"""A source of free-text posts, read as the records that are extracted from them."""

from pathlib import Path, PurePosixPath

from sdmqc.ingest.interpreting.checklist import stored_checklist
from sdmqc.ingest.reading import Delivery, outermost
from sdmqc.ingest.reading.containers import files_in, may_be_table
from sdmqc.ingest.reading.table import File, Row, spool
from sdmqc.night import Night
from sdmqc.settings.sources import Source


def read_posts(source: Source, night: Night, scratch: Path) -> Delivery:
    # Imported late, since most nights have no posts and the matchers are slow to load.
    from sdmqc.posts.extraction import extract_file

    checklist, tables = stored_checklist(night), []
    for given in outermost(source.paths):
        for path in files_in(given):
            if path == given or may_be_table(PurePosixPath(path.name)):
                records = extract_file(path, night.settings, checklist).records.astype("str").fillna("")
                rows = (Row(line, cells) for line, cells in enumerate(records.to_numpy().tolist(), start=1))
                tables.append(spool(File(path, path.name, path), list(records.columns), rows, scratch))
    return Delivery(tables, tables, [])
