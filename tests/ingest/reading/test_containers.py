import gzip
import io
import json
import zipfile
from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest

from sdmqc.errors import InputError
from sdmqc.ingest.reading import containers

TOADS = "species,lat\nBufo bufo,47.1\n"
DWC = "http://rs.tdwg.org/dwc/terms/"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def part(tag, row_type, location, terms, attributes="", more=""):
    fields = "".join(f'<field index="{index}" term="{DWC}{term}"/>' for index, term in terms.items())
    link = "id" if tag == "core" else "coreid"
    files = f"<files><location>{location}</location></files>"
    return f'<{tag} rowType="{DWC}{row_type}" {attributes}>{files}<{link} index="0"/>{fields}{more}</{tag}>'


def meta(*parts):
    return f'<archive xmlns="http://rs.tdwg.org/dwc/text/">{"".join(parts)}</archive>'


def workbook(sheets, merge=None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(saved)
    return saved.getvalue()


def test_an_archive_is_read_as_its_descriptor_says(read, write):
    attributes = r'encoding="ISO-8859-1" fieldsTerminatedBy="\t" fieldsEnclosedBy="" linesTerminatedBy="\n"'
    defaults = f'<field term="{DWC}countryCode" default="FR"/><field index="3" term="{DWC}sex" default="male"/>'
    members = {
        "toads/meta.xml": meta(
            part("core", "Occurrence", "o.txt", {2: "scientificName", 1: "locality"}, attributes, defaults)
        ),
        "toads/o.txt": '1\t"Forêt"\tBufo\t\r\n2\t"open\tRana\tfemale\r\n'.encode("latin-1"),
        "toads/verbatim.txt": TOADS,
        "__MACOSX/toads/._o.txt": b"\0\5",
    }
    assert read(write(zipped(members), "a.zip"))[0] == [
        {"id": "1", "scientificName": "Bufo", "locality": '"Forêt"', "countryCode": "FR", "sex": "male"},
        {"id": "2", "scientificName": "Rana", "locality": '"open', "countryCode": "FR", "sex": "female"},
    ]


def event_archive(day):
    events = part("core", "Event", "e.csv", {1: "eventID", 2: "eventDate"}, 'ignoreHeaderLines="1"')
    occurrences = part("extension", "Occurrence", "o.csv", {1: "scientificName"})
    return {"meta.xml": meta(events, occurrences), "e.csv": f"a,b,c\r\n7,E1,{day}\r\n", "o.csv": "7,Bufo\n7,Rana\n"}


def test_each_event_archive_is_joined_by_its_own_ids(read, write):
    rows, _ = read(*(write(zipped(event_archive(year)), f"{year}.zip") for year in (2020, 2021)))
    assert sorted((row["eventDate"], row["eventID"], row["scientificName"]) for row in rows) == [
        (year, "E1", name) for year in ("2020", "2021") for name in ("Bufo", "Rana")
    ]


def test_an_unpacked_archive(read, write):
    [folder] = {write(content, name).parent for name, content in event_archive(2020).items()}
    assert [row["eventDate"] for row in read(folder)[0]] == ["2020", "2020"]


@pytest.mark.parametrize("packed", [True, False])
def test_an_archive_reads_nothing_outside_itself(read, write, packed):
    outside = write(TOADS, "private.csv")
    for location in ("../private.csv", outside):
        descriptor = meta(part("core", "Occurrence", location, {0: "scientificName"}))
        path = write(zipped({"meta.xml": descriptor}), "a/a.zip") if packed else write(descriptor, "a/meta.xml").parent
        with pytest.raises(InputError, match="not in the archive"):
            read(path)


def test_an_archive_writes_nothing_outside_itself(read, write, tmp_path):
    rows, _ = read(write(zipped({"../escaped.csv": TOADS, f"{tmp_path}/absolute.csv": TOADS}), "a.zip"))
    assert len(rows) == 2
    assert not [*tmp_path.rglob("*.csv"), *tmp_path.parent.glob("*.csv")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(TOADS.encode())[:-9], "cut short"),
        (zipped({"a.csv": TOADS})[:-30], "cut short"),
        (zipped({"notes.pdf": "x"}), "holds no table"),
        (zipped({"meta.xml": "<archive"}), "not a valid archive descriptor"),
        (zipped({"meta.xml": meta(part("core", "Taxon", "t.csv", {}))}), "no core of occurrences"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(TOADS.encode())))), "packed more than 3 deep"),
        (zipped({"xl/workbook.xml": "x"}), "not a readable workbook"),
        (b"PAR1\x15\x04", "damaged or cut short"),
        (b'{"data": {"sightings": [', "not valid JSON"),
        (b'{"results": []}', "not a Biolovision export"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused(read, write, content, message):
    with pytest.raises(InputError, match=message):
        read(write(content))


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.csv": content})], ids=["gzip", "zip"])
def test_expansion_is_limited(read, write, monkeypatch, pack):
    monkeypatch.setattr(containers, "FREE_EXPANSION_BYTES", 1000)
    with pytest.raises(InputError, match="expands over 200 times"):
        read(write(pack(b"\n" * 1_000_000)))


def test_a_folder_gives_its_tables_once_and_none_of_its_litter(read, write):
    for litter in (
        ".DS_Store",
        "._a.csv",
        "~$a.xlsx",
        "README.txt",
        "map.png",
        "out/warehouse.duckdb",
        "out/public/a.csv",
    ):
        write(b"\0litter", litter)
    write("code\tregion\n1\tnorth\n", "BCRCodes.txt")
    write(zipped({"b.csv.gz": gzip.compress(TOADS.encode())}), "2023/b.zip")
    named_too = write(TOADS, "a.CSV")
    rows, delivery = read(named_too.parent, named_too)
    assert [row["species"] for row in rows] == ["Bufo bufo"] * 2
    assert delivery.notes == ["in/BCRCodes.txt has no column of names or dates, and was left out."]


def test_a_workbooks_cells_become_the_text_that_it_shows(read, write):
    rows = [
        ["Toads"],
        [],
        ["site", "species", "count", "date"],
        ["pond", "Bufo", 3, date(2024, 5, 1)],
        [None, "Rana", "c. 20", datetime(2024, 5, 2, 21, 30)],
        [None, "Hyla", 0.00001, "#N/A"],
    ]
    assert read(write(workbook({"data": rows}, merge="A4:A5"), "a.xlsx"))[0] == [
        {"site": "pond", "species": "Bufo", "count": "3", "date": "2024-05-01"},
        {"site": "pond", "species": "Rana", "count": "c. 20", "date": "2024-05-02T21:30:00"},
        {"species": "Hyla", "count": "0.00001", "date": "#N/A"},
    ]


def test_sheets_of_records_are_read_and_notes_are_not(read, write):
    header = ["species", "lat", "lon"]
    sheets = {"about": [["Read me"]] * 20, "2023": [header, ["Bufo", 1, 2]], "2024": [header, ["Rana", 3, 4]]}
    path = write(workbook(sheets), "a.xlsx")
    rows, delivery = read(path)
    assert [row["species"] for row in rows] == ["Bufo", "Rana"]
    assert "left out a.xlsx/about" in delivery.notes[-1]
    assert [row["species"] for row in read(path, sheet="2024")[0]] == ["Rana"]
    with pytest.raises(InputError, match="no sheet '2025', only about, 2023, 2024"):
        read(path, sheet="2025")


def test_parquet_values_become_text(read, write):
    frame = pd.DataFrame({"species": ["Bufo", ""], "count": [3, None], "lat": [47.25, 0.5]}, index=[5, 2])
    frame["date"] = pd.to_datetime(["2024-05-01 00:00", "2024-05-02 21:30"])
    assert read(write(frame.to_parquet(), "a.parquet"))[0] == [
        {"species": "Bufo", "count": "3", "lat": "47.25", "date": "2024-05-01"},
        {"lat": "0.5", "date": "2024-05-02 21:30:00"},
    ]


def test_biolovision_sightings_inside_and_outside_forms(read, write):
    def sighting(key, **observer):
        return {
            "date": {"@timestamp": "1656021600", "@ISO8601": "2022-06-24T00:00:00+02:00"},
            "species": {"latin_name": "Bufo bufo"},
            "place": {"coord_lat": "47"},
            "observers": [{"id_sighting": key, **observer}],
        }

    form = {"@id": "9", "full_form": "1", "sightings": [sighting("2", coord_lat="47.5")]}
    rows, _ = read(write(json.dumps({"data": {"sightings": [sighting("1")], "forms": [form]}}), "a.json"))
    both = {"LATIN_SPECIES": "Bufo bufo", "DATE": "2022-06-24"}
    assert rows == [
        both | {"ID_SIGHTING": "1", "COORD_LAT": "47"},
        both | {"ID_SIGHTING": "2", "COORD_LAT": "47.5", "ID_FORM": "9", "FULL_FORM": "1"},
    ]


def test_an_archive_without_its_descriptor_gives_each_record_once(read, write):
    archive = zipped({"occurrence.txt": TOADS, "verbatim.txt": TOADS.replace("47.1", "47°06'")})
    assert read(write(archive, "download.zip"))[0] == [{"species": "Bufo bufo", "lat": "47.1"}]
