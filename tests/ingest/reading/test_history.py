import hashlib
import random
from collections import Counter

import pytest

from sdmqc.errors import InputError
from sdmqc.ingest.reading import files
from sdmqc.ingest.storing import delivery
from sdmqc.ingest.storing.history import current_layouts, stored_row
from sdmqc.store import sql

HEADER = "occurrenceID,scientificName\n"


def counts(night):
    [row] = sql.rows(night.db, "SELECT * EXCLUDE (source, role) FROM deliveries")
    assert row["rows_read"] == sum(row[kind] for kind in delivery.FATES)
    return {kind: count for kind, count in row.items() if count and kind not in ("rows_read", "before")}


def current(night):
    query = "SELECT record_id, scientificName FROM source_rows JOIN warehouse.versions USING (row_id)"
    pairs = night.db.execute(query).fetchall()
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def stored_contents(night):
    layouts = sql.scalar(night.db, "SELECT count(*) FROM warehouse.layouts")
    return sum(sql.scalar(night.db, f"SELECT count(*) FROM warehouse.rows_{n}") for n in range(1, layouts + 1))


def test_edits_and_withdrawals_keep_their_history_and_copy_nothing_else(nights, write):
    assert counts(nights(records=write(HEADER + "1,Bufo\n2,Rana\n3,Hyla\n"))) == {"added": 3}
    night = nights(records=write(HEADER + "4,Pelobates\n2,Bombina\n1,Bufo\n"))
    assert counts(night) == {"added": 1, "edited": 1, "withdrawn": 1, "unchanged": 1}
    assert current(night) == {"records:1": "Bufo", "records:2": "Bombina", "records:4": "Pelobates"}
    ended = night.db.execute("SELECT row_id FROM warehouse.versions WHERE ended_run = 2 ORDER BY key").fetchall()
    assert [stored_row(night.db, row_id)["scientificName"] for (row_id,) in ended] == ["Rana", "Hyla"]
    assert stored_contents(night) == 5


def test_the_same_file_under_a_new_name_is_not_read_again(nights, write, monkeypatch):
    text = HEADER + "1,Bufo\n1,Bufo\n2,Rana,extra\n3,Hyla\n"
    assert counts(nights(records=write(text, "monday.csv"))) == {"added": 2, "repeats": 1, "quarantined": 1}
    monkeypatch.delattr(delivery, "load")
    night = nights(records=write(text, "tuesday.csv"))
    assert counts(night) == {"unchanged": 2, "repeats": 1, "quarantined": 1}
    assert night.db.execute("SELECT file, line, text FROM quarantine").fetchall() == [
        ("tuesday.csv", 4, "2,Rana,extra")
    ]
    checksum = hashlib.sha256(text.encode()).hexdigest()
    assert night.db.execute("SELECT file, sha256, rows_read FROM inputs").fetchall() == [("tuesday.csv", checksum, 4)]


def test_column_order_empty_columns_and_bookkeeping_are_no_edit(nights, write):
    nights(records=write("gbifID\tscientificName\tlastInterpreted\n1\tBufo\tMay\n"))
    night = nights(records=write("scientificName\tlocality\tlastInterpreted\tgbifID\nBufo\t\tJune\t1\n"))
    assert counts(night) == {"unchanged": 1}
    assert ["locality" in layout.columns for layout in current_layouts(night.db)] == [True]
    assert stored_contents(night) == 1


def test_a_value_that_moves_to_another_column_is_an_edit(nights, write):
    nights(records=write("occurrenceID,locality,sex\n1,x,\n"))
    assert counts(nights(records=write("occurrenceID,locality,sex\n1,,x\n"))) == {"edited": 1}


def test_rows_without_a_key_are_known_by_a_hash_that_must_never_change(nights, write):
    night = nights(records=write("scientificName,Locality,sex\nBufo,pond,\nBufo,pond,\n"))
    tags = [hashlib.sha256(name).hexdigest()[:4] for name in (b"locality", b"scientificname")]
    digest = hashlib.md5(f"\x1f{tags[0]}pond\x1f{tags[1]}Bufo".encode()).hexdigest()
    assert sorted(key.replace("-", "") for key in current(night)) == [f"records:{digest}", f"records:{digest}~2"]
    assert counts(nights(records=write("Locality,scientificName\npond,Bufo\n"))) == {"unchanged": 1, "withdrawn": 1}


def test_different_rows_with_one_key_are_both_kept(nights, write):
    night = nights(records=write(HEADER + "1,Bufo\n1,Rana\n1,Rana\n2,Hyla\n"))
    assert counts(night) == {"added": 3, "repeats": 1}
    shared = night.db.execute("SELECT key, shares_key FROM warehouse.versions ORDER BY key").fetchall()
    assert shared == [("1", True), ("1", True), ("2", False)]
    assert counts(nights(records=write(HEADER + "2,Hyla\n1,Rana\n1,Bufo\n"))) == {"unchanged": 3}


def test_appending_withdraws_nothing_until_a_whole_delivery_comes(nights, write):
    nights(records=write(HEADER + "1,Bufo\n2,Rana\n5,Alytes\n5,Salamandra\n"))
    update = write(HEADER + "2,Bombina\n3,Hyla\n5,Alytes\n")
    night = nights(records=update, append=True)
    assert counts(night) == {"added": 1, "edited": 1, "unchanged": 1}
    assert sorted(current(night).values()) == ["Alytes", "Bombina", "Bufo", "Hyla", "Salamandra"]
    assert sorted(current(nights(records=update)).values()) == ["Alytes", "Bombina", "Hyla"]


def test_appending_a_twin_does_not_double_the_stored_row(nights, write):
    nights(records=write(HEADER + "1,Bufo\n"))
    assert sorted(current(nights(records=write(HEADER + "1,Bufo\n1,Rana\n"), append=True)).values()) == ["Bufo", "Rana"]


def test_a_source_that_is_not_named_stays_as_stored(nights, write):
    museum = {"paths": write(HEADER + "1,Bufo\n", "museum.csv"), "role": "benchmark", "day_first": True}
    nights(sources={"museum": museum})
    night = nights(records=write(HEADER + "1,Rana\n"), sources={"museum": {"crs": "EPSG:2154"}})
    assert current(night) == {"museum:1": "Bufo", "records:1": "Rana"}
    kept = current_layouts(night.db)[0].settings
    assert (kept.role, kept.day_first, kept.crs) == ("benchmark", True, "EPSG:2154")
    assert sql.scalar(nights().db, "SELECT count(*) FROM deliveries") == 0


def test_columns_named_like_the_warehouses_own(nights, write):
    header = 'scientificName,rowid,row_id,key,content,cells,version,stored,layout,@content,"a""\'{b}"\n'
    nights(records=write(header + ("Bufo" + ",0" * 10 + "\n") * 2))
    night = nights(records=write(header + ("Bufo" + ",0" * 10 + "\n") + ("Rana" + ",0" * 10 + "\n") * 2))
    assert sorted(current(night).values()) == ["Bufo", "Rana", "Rana"]


@pytest.mark.parametrize("stored_before", [False, True])
def test_a_fault_late_in_a_large_file_is_quarantined(nights, write, monkeypatch, stored_before):
    monkeypatch.setattr(files, "LARGE_BYTES", 0)
    text = HEADER + "".join(f"{key},Bufo\n" for key in range(5000))
    if stored_before:
        nights(records=write(text))
    night = nights(records=write(text + "a,Rana,\nb,Hyla\nc"))
    assert counts(night) == {"quarantined": 2} | ({"unchanged": 5000, "added": 1} if stored_before else {"added": 5001})
    assert night.db.execute("SELECT line FROM quarantine").fetchall() == [(5002,), (5004,)]
    assert sql.scalar(night.db, "SELECT ends_mid_row FROM inputs")


def test_a_folders_files_that_have_another_purpose_are_not_its_records(nights, write):
    folder = write(HEADER + "1,Bufo\n").parent
    checklist, museum = write("scientificName\nBufo\n", "checklist.csv"), write(HEADER + "2,Rana\n", "museum/a.csv")
    night = nights(records=folder, checklist=checklist, benchmark=museum.parent)
    assert current(night) == {"records:1": "Bufo", "benchmark:2": "Rana"}


def test_posts_are_stored_as_the_records_found_in_them(nights, write):
    checklist = write("scientificName,vernacularName\nBufo bufo,common toad\n", "checklist.csv")
    posts = write('id,date,text\n1,2024-05-01,"Saw a common toad today at 47.15787, 1.33997"\n2,2024-05-02,Rain\n')
    night = nights(sources={"forum": {"paths": posts, "posts": True}}, checklist=checklist, posts={"countries": "LU"})
    assert list(current(night).values()) == ["Bufo bufo"]
    assert counts(nights(sources={"forum": {"paths": posts, "posts": True}}, posts={"countries": "LU"})) == {
        "unchanged": 1
    }


def test_a_missing_path_is_named(nights, tmp_path):
    with pytest.raises(InputError, match=r"no file or folder .*gone\.csv"):
        nights(records=tmp_path / "gone.csv")


@pytest.mark.parametrize("seed", range(3))
def test_current_records_depend_on_the_last_delivery_alone(nights, write, seed):
    draw = random.Random(seed)
    for _ in range(5):
        rows = [(draw.choice(["", "", *"123456"]), draw.choice(["Bufo", "Rana"])) for _ in range(draw.randrange(1, 12))]
        spare = draw.choice(["", ",sex"])
        path = write(HEADER.strip() + spare + "\n" + "".join(f"{key},{name}{spare[:1]}\n" for key, name in rows))
        night = nights(records=path)
        counts(night)
        expected = Counter({row: count if not row[0] else 1 for row, count in Counter(rows).items()})
        found = night.db.execute("SELECT coalesce(occurrenceID, ''), scientificName FROM source_rows").fetchall()
        assert Counter(found) == expected
    records = current(nights(sources={"fresh": {"paths": path}}))
    assert {key.partition(":")[2] for key in records if key.startswith("records")} == {
        key.partition(":")[2] for key in records if key.startswith("fresh")
    }


EXPORTS = {
    "gbif_2019_brussels.csv": 724,
    "gbif_archive_crayfish.zip": 8965,
    "event_archive_grouse.zip": 7442,
    "archive_in_subfolder.zip": 1534,
    "inaturalist.csv": 901,
    "ebird_observations.txt": 283,
    "ebird_checklists.txt": 729,
    "biolovision_sightings.json": 7,
    "biolovision_form.json": 48,
    "observation_org.csv": 80,
    "nbn_atlas.csv": 1496,
    "grid_references.csv": 1457,
    "uk_recorders.csv": 10_000,
    "edited_spreadsheet.csv": 2347,
    "pond_surveys_wide.csv": 177,
    "geonature_invented_rows.csv": 6,
}


@pytest.mark.parametrize("name", EXPORTS)
def test_real_exports_load_whole(nights, real_data, name):
    assert counts(nights(records=real_data / "exports" / name)) == {"added": EXPORTS[name]}


def test_a_record_is_withdrawn_while_its_row_is_unreadable_and_returns_as_itself(nights, write):
    nights(records=write(HEADER + "1,Bufo\n2,Rana\n3,Hyla\n"))
    night = nights(records=write(HEADER + "1,Bufo\n2,Rana,or not\n3,Hyla\n"))
    assert counts(night) == {"unchanged": 2, "quarantined": 1, "withdrawn": 1}
    assert current(nights(records=write(HEADER + "1,Bufo\n2,Rana\n3,Hyla\n")))["records:2"] == "Rana"


def test_a_filtered_source_counts_and_loses_only_its_own_rows(nights, write):
    def deliver(rows):
        return nights(sources={"records": {"paths": write(HEADER + rows), "where": "scientificName = 'Bufo'"}})

    assert counts(deliver("1,Bufo\n2, Bufo\n3,Hyla\n")) == {"added": 2, "filtered": 1}
    night = deliver("1,Rana\n2, Bufo\n3,Hyla\n")
    assert counts(night) == {"unchanged": 1, "withdrawn": 1, "filtered": 2}
    assert current(night) == {"records:2": " Bufo"}
    with pytest.raises(InputError, match="Name the source's files"):
        nights(sources={"records": {"where": "true"}})


def test_a_header_alone_is_refused_unless_there_are_other_records(nights, write):
    with pytest.raises(InputError, match=r"records\.csv has a header but no rows"):
        nights(records=write(HEADER))
    nights(records=write(HEADER + "1,Bufo\n"))
    assert current(nights(records=write(HEADER), append=True)) == {"records:1": "Bufo"}


def test_a_key_that_gains_a_decimal_point_is_the_same_key(nights, write):
    assert set(current(nights(records=write(HEADER + "101.0,Bufo\n1.10,Rana\nv1.0,Hyla\n")))) == {
        "records:101",
        "records:1.10",
        "records:v1.0",
    }
