import json

import pandas as pd
import pytest
from click.testing import CliRunner

import sdmqc
from sdmqc.cli import main
from sdmqc.errors import InputError
from sdmqc.store.folder import Folder

TEXTS = [
    "Osprey\n📍 51.4567, -0.9712",
    "No otters in Reading today",
    "Rana temporarya in Reading",
    '=1+1, "hoopoe"',
    "Nice weather",
]


@pytest.fixture
def posts(write_csv):
    rows = [
        {"ID": n, "Text": text, "Author": "observer 1", "Date posted": "2024-06-12"} for n, text in enumerate(TEXTS)
    ]
    return write_csv([*rows, rows[0]], "posts.csv")


def test_the_command_writes_records_and_reasons(posts, checklist, gazetteer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(
        main, f"extract posts.csv --checklist {checklist} --gazetteer {gazetteer} --to found.csv"
    )
    assert result.exit_code == 0, result.output
    records = pd.read_csv("found.csv")
    assert list(records.occurrenceID) == ["0:Pandion_haliaetus", "1:Lutra_lutra", "2:Rana_temporaria", "3:Upupa_epops"]
    assert records.occurrenceRemarks[3].startswith("'=")
    assert list(pd.read_csv("found.skipped.csv").post_id) == [4]


def test_a_nightly_source_of_posts(posts, checklist, gazetteer, tmp_path):
    sources = {"social": {"paths": posts, "posts": True}}
    sdmqc.run(sources=sources, checklist=checklist, posts={"gazetteer": gazetteer}, out=tmp_path / "out", force=True)
    with Folder(tmp_path / "out").open_curated() as db:
        statuses = db.sql("SELECT status FROM records ORDER BY occurrenceID").fetchall()
    assert statuses == [("accepted",), ("review",), ("review",), ("rejected",)]


def test_a_polygon_gives_its_size(posts, checklist, tmp_path):
    square = {"type": "Polygon", "coordinates": [[[0, 0], [0.2, 0], [0.2, 0.2], [0, 0.2], [0, 0]]]}
    layer = tmp_path / "parks.geojson"
    layer.write_text(json.dumps({"type": "Feature", "properties": {"name": "Reading"}, "geometry": square}))
    record = sdmqc.extract(posts, checklist, gazetteer=layer).records.iloc[1]
    assert record.coordinateUncertaintyInMeters == pytest.approx((11_132**2 + 11_057**2) ** 0.5, rel=0.001)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([{"id": 1, "words": "Osprey"}], {}, "no column named 'text'"),
        ([{"text": "Osprey", "posted": "June 2024"}], {}, "line 2: 'June 2024' is not a day"),
        ([{"text": "Osprey", "posted": "03/04/2024"}], {}, "posts.day_first"),
        ([{"id": 1, "text": "Osprey"}], {"countries": "Taiwn"}, "Did you mean 'Taiwan'"),
    ],
)
def test_bad_input_is_named(write_csv, checklist, rows, options, message):
    with pytest.raises(InputError, match=message):
        sdmqc.extract(write_csv(rows), checklist, **options)


def test_the_input_is_never_overwritten(posts, checklist):
    with pytest.raises(InputError, match="one of the inputs"):
        sdmqc.extract(posts, checklist, to=posts)


def test_a_real_checklist_with_chinese_names(real_data, write_csv, gazetteer):
    posts = write_csv([{"id": 1, "text": "關渡有小白額雁和 Bar-headed Geese"}])
    records = sdmqc.extract(posts, real_data / "checklists" / "taiwan_birds.csv", gazetteer=gazetteer).records
    assert list(records.scientificName) == ["Anser erythropus", "Anser indicus"]
