import csv
import gzip
import io
import random

import duckdb
import pytest

from sdmqc.errors import InputError
from sdmqc.ingest.reading import files
from sdmqc.ingest.tables import read_table

CLEAN = """\
species,lat,lon,place
Bufo bufo,47.1,1.3,Forêt
Rana dalmatina,47.2,1.4,
Hyla arborea,47.3,1.5,Mare #3 – l’étang
"""
ROWS = [
    {"species": "Bufo bufo", "lat": "47.1", "lon": "1.3", "place": "Forêt"},
    {"species": "Rana dalmatina", "lat": "47.2", "lon": "1.4"},
    {"species": "Hyla arborea", "lat": "47.3", "lon": "1.5", "place": "Mare #3 – l’étang"},
]
HEADER, BODY = CLEAN.split("\n", 1)
GBIF = "gbifID\tspecies\tlocality\toccurrenceRemarks\n"
SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaced": CLEAN.replace(",", ", "),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.rstrip(),
    "title": "Toads, spring 2024\n\n" + CLEAN,
    "padded title": "Toads,,,\nExported:,2024-05-01,,\n,,,\n" + CLEAN,
    "title with commas over semicolons": "Toads, frogs, newts\n" + CLEAN.replace(",", ";"),
    "comment": "# made by, and for, the atlas\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separator on the header": f"{HEADER},\n{BODY}",
    "trailing separators on the rows": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "units": f"{HEADER}\n,deg,deg,\n{BODY}",
    "totals": CLEAN + "Total,141.6,4.2,\n",
    "repeated header": CLEAN.replace("Hyla", HEADER + "\nHyla"),
    "gzip": gzip.compress(CLEAN.encode()),
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "cp1252", "utf-16")},
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
}


@pytest.fixture
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(files, "LARGE_BYTES", 0)


def faults(delivery):
    return [(row.line, row.text, row.fault) for table in delivery.as_read for row in table.quarantined]


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, write, form):
    rows, delivery = read(write(SAVED_AS[form]))
    assert rows == ROWS
    assert not faults(delivery)
    assert not delivery.as_read[0].ends_mid_row


@pytest.mark.parametrize("form", SAVED_AS)
def test_the_fast_reader_agrees_or_fails(read, write, form, every_file_is_large):
    try:
        assert read(write(SAVED_AS[form]), trusting=True)[0] == ROWS
    except duckdb.InvalidInputException:
        assert form in ("mixed line ends", "blank rows", "totals", "repeated header")


@pytest.mark.parametrize("seed", range(12))
def test_whatever_a_csv_writer_writes_is_read_back(read, write, seed, every_file_is_large):
    draw = random.Random(seed)
    pieces = ["a", "é", "7", " b", ",", ";", "\t", '"', "\n", "#", "\\", "'"]
    table = [[f"r{row}", *("".join(draw.choices(pieces, k=draw.randrange(4))) for _ in range(5))] for row in range(30)]
    header, text = ["id", "species", "lat", "lon", "place", "notes"], io.StringIO()
    csv.writer(text, delimiter=draw.choice(",;\t"), lineterminator="\n").writerows([header, *table])
    expected = [{column: cell for column, cell in zip(header, row, strict=True) if cell} for row in table]
    assert read(write(text.getvalue()))[0] == expected
    assert read(write(text.getvalue()), trusting=True)[0] == expected


def test_decimal_commas_do_not_outvote_semicolons(read, write):
    rows, _ = read(write("species;lat;lon\n" + "Bufo bufo (L., 1758);47,1;1,3\n" * 5))
    assert rows[0] == {"species": "Bufo bufo (L., 1758)", "lat": "47,1", "lon": "1,3"}


def test_blank_and_repeated_headers_lose_no_column(read, write):
    rows, _ = read(write(",species,date,Date,row_id\n1,Bufo,a,b,c\n"))
    assert rows == [{"column_1": "1", "species": "Bufo", "date": "a", "Date_2": "b", "row_id_2": "c"}]


def test_a_file_that_always_leaves_out_empty_last_cells(read, write):
    rows, _ = read(write("species,lat,lon,notes\nBufo,1,2\nRana,3,4,calling\nHyla,5,6\n"))
    assert [row.get("notes") for row in rows] == [None, "calling", None]


def test_rows_that_lost_a_middle_cell_are_not_taken_for_that_habit(read, write):
    rows, delivery = read(write("species,lat,lon,observer\n" + "Bufo,1,2,observer 1\nRana,4,observer 2\n" * 3))
    assert len(rows) == len(faults(delivery)) == 3


@pytest.mark.parametrize("trusting", [False, True])
def test_quotation_marks_in_a_gbif_download_are_text(read, write, trusting, every_file_is_large):
    localities = ['"Big" pond by the "mill"', '"open', "between", 'shut"', '"whole"']
    text = GBIF + "".join(f"{key}\tBufo\t{locality}\t\n" for key, locality in enumerate(localities))
    assert [row["locality"] for row in read(write(text), trusting=trusting)[0]] == localities


def test_stray_quotation_marks_in_other_tab_files_swallow_no_row(read, write, every_file_is_large):
    path = write('id\tspecies\tplace\n1\tBufo\t"open\n2\tRana\tbetween\n3\tHyla\tshut"\n')
    assert [row["place"] for row in read(path)[0]] == ['"open', "between", 'shut"']
    with pytest.raises(duckdb.InvalidInputException):
        read(path, trusting=True)


def test_an_unclosed_quotation_mark_costs_one_row(read, write):
    rows, delivery = read(write('id,species,place\n1,Bufo,"open\n2,Rana,"a, b"\n3,Hyla,5" deep\n'))
    assert [row["place"] for row in rows] == ["a, b", '5" deep']
    assert faults(delivery) == [(2, '1,Bufo,"open', "A quotation mark is never closed.")]


def test_a_separator_in_an_unquoted_comment_shifts_nothing(read, write, every_file_is_large):
    path = write('species;notes;count\nBufo;"two\nlines";1\nRana;cold; windy;\nHyla;;2\nBufo;;3\nRana\n')
    rows, delivery = read(path)
    assert [row["count"] for row in rows] == ["1", "2", "3"]
    assert faults(delivery) == [
        (4, "Rana;cold; windy;", "The row has 4 cells, and the header has 3."),
        (7, "Rana", "The row has 1 cells, and the header has 3."),
    ]
    with pytest.raises(duckdb.InvalidInputException):
        read(write("species;notes;count\nBufo;;1\nRana;cold; windy;\nHyla;;2\n"), trusting=True)


def test_a_header_with_one_tab_too_many_is_diagnosed(read, write):
    with pytest.raises(InputError, match="Line 2: The row has 4 cells, and the header has 5"):
        read(write(GBIF.replace("\t", "\t\t", 1) + "1\tBufo\tpond\tx\n2\tRana\tpond\ty\n"))


@pytest.mark.parametrize("ending", ["Bufo bufo,47", 'Bufo bufo,47.1,1.3,"Blois, pr', 'Bufo bufo,47.1,1.3,"two\nlin'])
def test_a_file_that_ends_in_mid_row(read, write, ending):
    rows, delivery = read(write(CLEAN + ending))
    assert rows == ROWS
    assert delivery.as_read[0].ends_mid_row


def test_a_foreign_byte_late_in_a_utf8_file_costs_one_row(read, write):
    filler = f"Bufo,1,2,{'près de la mare ' * 60}\n" * 1100
    rows, delivery = read(write(f"{HEADER}\n{filler}".encode() + b"Rana,1,2,For\xeat\n"))
    assert len(rows) == 1100
    assert faults(delivery) == [(1102, "Rana,1,2,For\ufffdt", "The row has bytes that are not utf-8.")]


@pytest.mark.parametrize("rows_between", [0, 1100])
def test_a_foreign_byte_early_in_a_utf8_file_spoils_no_other_accent(read, write, rows_between):
    filler = f"Bufo,1,2,{'pond ' * 200}\n" * rows_between
    rows, delivery = read(write(f"{HEADER}\n".encode() + b"Rana,1,2,For\xeat\n" + f"{filler}Hyla,1,2,Forêt\n".encode()))
    assert (rows[-1]["place"], [line for line, *_ in faults(delivery)]) == ("Forêt", [2])


def test_ebirds_personal_export_leaves_out_empty_last_cells(read, write):
    rows, _ = read(
        write(
            "Submission ID,Scientific Name,All Obs Reported,Breeding Code,Details\nS1,Pica pica,1\nS2,Pica pica,0,H\n"
        )
    )
    assert [row["All Obs Reported"] for row in rows] == ["1", "0"]


def test_an_accent_late_in_a_windows_file(read, write):
    filler = f"Bufo,1,2,{'pond ' * 200}\n" * 1100
    rows, _ = read(write(f"{HEADER}\n{filler}Rana,1,2,Forêt\n".encode("cp1252")))
    assert rows[-1]["place"] == "Forêt"


def test_a_stated_encoding(read, write):
    assert read(write("species,place\nBufo,台南\n".encode("big5")), encoding="big5")[0][0]["place"] == "台南"
    with pytest.raises(InputError, match="cannot be read as klingon"):
        read(write(CLEAN), encoding="klingon")


def test_pattern_characters_in_a_name_match_no_other_file(read, write, every_file_is_large):
    write("species,lat,lon,place\nwrong,1,2,3\n", "year=2024/b1.csv")
    assert read(write(CLEAN, "year=2024/b[1].csv"), trusting=True)[0] == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\n \n", "is empty"),
        (b"<!DOCTYPE html><title>Sign in</title>", "web page"),
        (random.Random(0).randbytes(5000), "not a table"),
        (b"species\n" + b"x" * 2_000_001, "Line 2 .* over the limit"),
        (b",".join(b"c%d" % n for n in range(10_001)), "the limit is 10,000"),
    ],
    ids=["nothing", "blank", "web page", "binary", "long line", "many columns"],
)
def test_what_is_no_table_is_refused(read, write, content, message):
    with pytest.raises(InputError, match=message):
        read(write(content))


def test_a_users_table_is_trimmed_text_indexed_by_line(write):
    frame = read_table(write('Our list\n\nname ,code,empty,\n Bufo ,007,,\n\n"Rana\nsp.", ,,\nNA,1,,\n'))
    assert list(frame.index) == [4, 6, 8]
    assert frame.fillna("?").to_dict("list") == {
        "name": ["Bufo", "Rana\nsp.", "NA"],
        "code": ["007", "?", "1"],
        "empty": ["?"] * 3,
    }


def test_a_users_table_of_one_column_or_no_rows(write):
    assert list(read_table(write("scientificName\nBufo bufo\nRana\n")).scientificName) == ["Bufo bufo", "Rana"]
    assert list(read_table(write('text\n"a, b\nc"\n' + "d\n" * 300 + "e\tf\n")).text[[2, 304]]) == ["a, b\nc", "e\tf"]
    assert list(read_table(write("name,code\n"))) == ["name", "code"]


def test_a_users_table_with_a_bad_row_is_refused(write):
    with pytest.raises(InputError, match="line 3: The row has 3 cells"):
        read_table(write("name,code\nBufo,1\nRana,2,3\nHyla,4\n"))
