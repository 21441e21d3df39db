from datetime import date
from pathlib import Path

import pytest

from sdmqc.ingest.interpreting.checklist import read_checklist
from sdmqc.posts.extraction import Extractor
from sdmqc.posts.gazetteer import open_gazetteer
from sdmqc.posts.names import names_of
from sdmqc.posts.reading import Post
from sdmqc.settings.loading import load_settings

GAZETTEER = """name,latitude,longitude,radius_m,aliases
Kruger National Park,-24.0,31.5,180000,
Skukuza,-24.99,31.59,2000,
Rocky Mountain National Park,40.35,-105.7,25000,
Dartford,51.44,0.21,,
Newton,52.0,0.0,1000,
Newton,52.2,0.0,1000,
Milton,52.0,1.0,1000,
Milton,57.0,-4.0,1000,
Reading,51.45,-0.97,6000,
關渡,25.12,121.47,800,Guandu
"""


@pytest.fixture(scope="session")
def checklist():
    return Path(__file__).parents[2] / "benchmarks" / "posts_data" / "checklist.csv"


@pytest.fixture(scope="session")
def gazetteer(tmp_path_factory):
    path = tmp_path_factory.mktemp("posts") / "places.csv"
    path.write_text(GAZETTEER, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def extractor(checklist):
    def with_settings(**posts):
        settings = load_settings({"posts": posts})
        return Extractor(names_of(read_checklist(checklist)), open_gazetteer(settings), settings.posts)

    return with_settings


def reader(extractor):
    def read(text, posted=date(2024, 6, 12)):
        records = extractor.extract([Post("1", text, posted=posted)]).records.astype(object)
        return list(records.where(records.notna(), None).itertuples())

    return read


@pytest.fixture(scope="session")
def read(extractor, gazetteer):
    """The records of one text, posted on Wednesday 12 June 2024."""
    return reader(extractor(gazetteer=gazetteer))


@pytest.fixture(scope="session")
def with_towns(extractor):
    return extractor(countries=["GB", "IT", "TW", "CR", "US", "AR", "SI", "IL", "AU", "CA"])


@pytest.fixture(scope="session")
def read_with_towns(with_towns):
    return reader(with_towns)
