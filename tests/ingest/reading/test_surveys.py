import pytest

from sdmqc.errors import InputError

EVENTS = """id,eventID,parentEventID,eventDate,locality,samplingProtocol
1,scheme,,,,point count
2,site,scheme,,pond,
3,may,site,2024-05-01,NA,
4,june,site,2024-06-01,,
5,may:1,may,,,
6,july,site,2024-07-01,,
7,july:1,july,,,
"""
OCCURRENCES = "eventID,scientificName,locality\nmay,Bufo,\nmay,Rana,north bank\nlost,Hyla,\n"


def cells(rows, *columns):
    return sorted(tuple(row.get(column, "") for column in columns) for row in rows)


def test_occurrences_inherit_what_they_lack_from_their_events_ancestors(read, write):
    rows, delivery = read(write(EVENTS, "events.csv"), write(OCCURRENCES))
    assert cells(rows, "scientificName", "eventDate", "locality", "samplingProtocol", "id", "eventMissing") == [
        ("Bufo", "2024-05-01", "pond", "point count", "", ""),
        ("Hyla", "", "", "", "", "true"),
        ("Rana", "2024-05-01", "north bank", "point count", "", ""),
    ]
    assert delivery.notes[0].startswith("1 rows of records.csv have no match")


def test_a_survey_keeps_visits_without_occurrences_but_not_their_parents_or_details(read, write):
    rows, _ = read(write(EVENTS, "events.csv"), write(OCCURRENCES), role="survey")
    assert cells([row for row in rows if "scientificName" not in row], "eventID", "locality") == [("june", "pond")]


def test_repeated_events_and_cycles_of_parents_multiply_nothing(read, write):
    events = "eventID,parentEventID,eventDate\na,b,\nb,a,2024\na,b,\nb,a,2025\n"
    rows, delivery = read(write(events, "events.csv"), write("eventID,scientificName\na,Bufo\n"))
    assert cells(rows, "scientificName", "eventDate") == [("Bufo", "2024")]
    assert delivery.notes == ["1 events of events.csv have no ID, or another event's, and were left out."]


def test_ebird_files_are_joined_by_checklist_not_by_group(read, write):
    shared = "SAMPLING EVENT IDENTIFIER\tGROUP IDENTIFIER\t"
    checklists = write(f"{shared}ALL SPECIES REPORTED\nS1\tG1\t1\nS2\tG1\t0\nS3\t\t1\n", "sampling.txt")
    observations = write(f"{shared}SCIENTIFIC NAME\nS1\tG1\tPica pica\nS9\t\tPica pica\n", "ebd.txt")
    rows, _ = read(checklists, observations, role="survey")
    assert cells(rows, "SAMPLING EVENT IDENTIFIER", "SCIENTIFIC NAME", "ALL SPECIES REPORTED", "eventMissing") == [
        ("S1", "Pica pica", "1", ""),
        ("S2", "", "0", ""),
        ("S3", "", "1", ""),
        ("S9", "Pica pica", "", "true"),
    ]


WIDE = "site,date,visit,BUBO,RATE,HYAR,temperature\nA,2024-05-01,1,0,12,x,14\nB,2024-05-01,2,1,0,NA,9\n"


def test_a_wide_table_gives_a_row_for_each_cell(read, write):
    rows, delivery = read(write(WIDE), role="survey")
    assert cells(rows, "site", "scientificName", "individualCount", "complete_list") == [
        ("A", "BUBO", "0", ""),
        ("A", "HYAR", "X", ""),
        ("A", "RATE", "12", ""),
        ("B", "BUBO", "1", "false"),
        ("B", "RATE", "0", "false"),
    ]
    assert len(set(cells(rows, "site", "eventID"))) == len(set(cells(rows, "eventID"))) == 2
    assert "these taxa: BUBO, RATE, HYAR." in delivery.notes[0]


def test_a_wide_tables_ids_survive_reordering_and_corrected_counts(read, write):
    header, first, second = WIDE.splitlines()
    before, _ = read(write(WIDE), role="survey")
    after, _ = read(write("\n".join([header, second, first.replace("12", "13")])), role="survey")
    assert cells(before, "site", "occurrenceID") == cells(after, "site", "occurrenceID")


def test_identical_and_blank_rows_of_a_wide_table_are_visits_of_their_own(read, write):
    rows, _ = read(write("site,Bufo bufo,Rana temporaria\nA,1,\nA,1,\nA,,\n"), role="survey")
    assert cells(rows, "scientificName") == [("",), ("Bufo bufo",), ("Bufo bufo",)]
    assert len(set(cells(rows, "eventID"))) == 3


def test_named_taxon_columns(read, write):
    rows, _ = read(write(WIDE), taxon_columns=["bubo"])
    assert cells(rows, "scientificName", "RATE") == [("BUBO", "0"), ("BUBO", "12")]
    with pytest.raises(InputError, match=r"no column 'RATA'\. Did you mean 'RATE'"):
        read(write(WIDE), taxon_columns=["BUBO", "RATA"])
    with pytest.raises(InputError, match="no table has the column 'toad'"):
        read(write(WIDE), taxon_columns=["toad"])
