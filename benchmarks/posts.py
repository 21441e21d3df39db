"""Precision, recall and speed of `sdmqc extract` on invented, model-labelled posts, with the world's towns.

python benchmarks/posts.py [--errors] [--localities FILE] [--checklists FOLDER]

FILE is a Darwin Core table. Its localities are read as posts and compared with its coordinates.
FOLDER holds AmphibiaWeb's amphibiaweb.txt and the Taiwanese list taiwan_birds.csv, which the messy posts need.
"""

import argparse
import random
import time
from collections import defaultdict
from datetime import date
from pathlib import Path

import pandas as pd
import yaml

from sdmqc.ingest.interpreting.checklist import read_checklist
from sdmqc.ingest.tables import read_table
from sdmqc.posts.circles import Circle, apart_m
from sdmqc.posts.extraction import Extractor
from sdmqc.posts.gazetteer import open_gazetteer
from sdmqc.posts.names import Kind, Names, names_of
from sdmqc.posts.reading import Post
from sdmqc.settings.loading import load_settings

DATA = Path(__file__).with_name("posts_data")
POSTED = date(2024, 6, 12)
MESSY_POSTED = date(2025, 5, 14)
MESSY_GROUPS = {
    "amphibians": ("amphibiaweb.txt", []),
    "world_birds": ("taiwan_birds.csv", []),
    "taiwan_birds": ("taiwan_birds.csv", ["TW"]),
}
SYLLABLES = [consonant + vowel for consonant in "bcdglmnprstv" for vowel in "aeiou"]


def labelled(name):
    return yaml.safe_load((DATA / f"{name}.yaml").read_bytes())


def facts(name, extractor):
    """For each measure, what was found and what is true, as sets of (text, value)."""
    rows = labelled(name)
    records = extractor.extract([Post(text, text, posted=POSTED) for text, *_ in rows]).records
    taxa = [(text, label.rstrip("~?!"), label) for text, labels, *_ in rows for label in labels.split("; ") if label]

    def found(rows, values):
        return {(text, value) for text, value in zip(rows.post_id, values[rows.index], strict=True)}

    names, doubted = records.scientificName, records.identificationQualifier.notna()
    in_full = records[records.matched_as.isin(["scientific", "synonym", "common", "genus"])]
    return {
        "all names": (found(records, names), {(text, taxon) for text, taxon, _ in taxa}),
        "spelt-out names": (found(in_full, names), {(text, taxon) for text, taxon, label in taxa if "~" not in label}),
        "presences not in doubt": (
            found(records[~doubted], names),
            {(text, taxon) for text, taxon, label in taxa if label[-1] not in "?!"},
        ),
        "negations": (
            found(records[records.occurrenceStatus == "absent"], names),
            {(text, taxon) for text, taxon, label in taxa if "!" in label},
        ),
        "towns": (
            found(records[records.locality.notna()], records.locality + " " + records.countryCode),
            {(text, town) for text, _, town, _ in rows if town},
        ),
        "dates": (
            found(records[records.eventDate.notna() & records.verbatimEventDate.notna()], records.eventDate),
            {(text, str(day)) for text, _, _, day in rows if day},
        ),
    }


def report_accuracy(name, extractor, errors):
    print(f"{name}: {len(labelled(name))} posts")
    for measure, (found, true) in facts(name, extractor).items():
        right = len(found & true)
        print(f"  {measure:<24} precision {right}/{len(found)}, recall {right}/{len(true)}")
        for fact in sorted(found ^ true, key=str) if errors else ():
            print("     ", "wrong" if fact in found else "missed", fact)


def messy_outcomes(extractor, text, labels, where, when):
    """For each measure, whether each thing that was found is right, or each thing that is true was found."""
    records = extractor.extract([Post("1", text, posted=MESSY_POSTED)]).records
    marks = {label.lstrip("?-~"): label[0] if label[0] in "?-~" else "" for label in labels}
    for record in records.itertuples():
        yield "precision of names", record.scientificName in marks
        if pd.isna(record.identificationQualifier):
            yield "precision of presences not in doubt", marks.get(record.scientificName) == ""
    present = set(records.scientificName[records.occurrenceStatus == "present"])
    yield from (("recall of presences", taxon in present) for taxon, mark in marks.items() if mark in "?")
    if records.empty or set(marks.values()) <= {"~"}:
        return
    first = records.iloc[0]
    if placed := pd.notna(first.decimalLatitude):
        off_m = where and apart_m(Circle(*where[::-1]), Circle(first.decimalLongitude, first.decimalLatitude))
        placed = bool(where) and off_m <= max(25_000, first.coordinateUncertaintyInMeters)
        yield "precision of places", placed
    dated = first.eventDate == str(when)
    yield from [("precision of dates", dated)] * pd.notna(first.eventDate)
    yield from [("recall of places", placed)] * bool(where) + [("recall of dates", dated)] * bool(when)


def report_messy(folder, errors):
    outcomes = defaultdict(list)
    for group, (checklist, countries) in MESSY_GROUPS.items():
        settings = load_settings({"posts": {"countries": countries}})
        extractor = Extractor(names_of(read_checklist(folder / checklist)), open_gazetteer(settings), settings.posts)
        for name in "messy", "messy_later":
            for row in labelled(name)[group]:
                for measure, right in messy_outcomes(extractor, *row):
                    outcomes[name, measure].append((row[0], right))
    for (name, measure), found in sorted(outcomes.items()):
        print(f"{name}: {measure:<36} {sum(right for _, right in found)}/{len(found)}")
        for text in (text for text, right in found if errors and not right):
            print("     ", repr(text))


def report_localities(path, extractor, errors):
    rows = read_table(path).dropna(subset=["locality", "decimalLatitude"]).drop_duplicates("locality")
    truth = {row.locality: Circle(float(row.decimalLongitude), float(row.decimalLatitude)) for row in rows.itertuples()}
    posts = [Post(locality, f"Bufo bufo\n{locality}") for locality in truth]
    for label, batches in ("together", [posts]), ("one by one", [[post] for post in posts]):
        records = pd.concat(extractor.extract(batch).records for batch in batches)
        placed = records.dropna(subset="decimalLatitude").drop_duplicates("post_id")
        far = [
            (row.post_id, row.locality, row.countryCode)
            for row in placed.itertuples()
            if apart_m(truth[row.post_id], Circle(row.decimalLongitude, row.decimalLatitude)) > 100_000
        ]
        print(f"{len(posts)} localities, {label}: {len(placed)} placed, {len(far)} over 100 km off", *far * errors)


def report_speed(settings, gazetteer, count=100_000, taxa=5_000):
    """Labelled posts, each with one of 10,000 simulated names and a word never seen before, which no cache holds."""
    draw = random.Random(0)

    def word():
        return "".join(draw.choices(SYLLABLES, k=draw.randint(3, 5)))

    binomials = [f"{word().title()} {word()}" for _ in range(taxa)]
    entries = [(taxon, taxon, Kind.SCIENTIFIC) for taxon in binomials]
    entries += [(taxon, f"{word().title()} {draw.choice(['Frog', 'Moth', 'Owl'])}", Kind.COMMON) for taxon in binomials]
    texts = [text for text, *_ in labelled("development")]
    posts = [
        Post(str(number), f"{draw.choice(entries)[1]}\n{draw.choice(texts)} #{word()}", posted=POSTED)
        for number in range(count)
    ]
    start = time.process_time()
    records = Extractor(Names(entries), gazetteer, settings.posts).extract(posts).records
    print(
        f"{count:,} posts, {len(entries):,} names: {len(records):,} records in {time.process_time() - start:.1f} CPU s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--localities", type=Path)
    parser.add_argument("--checklists", type=Path)
    arguments = parser.parse_args()
    settings = load_settings()
    start = time.process_time()
    gazetteer = open_gazetteer(settings)
    print(f"Indexing the world's towns: {time.process_time() - start:.1f} CPU s")
    extractor = Extractor(names_of(read_checklist(DATA / "checklist.csv")), gazetteer, settings.posts)
    for name in "development", "traps", "held_out":
        report_accuracy(name, extractor, arguments.errors)
    if arguments.localities:
        report_localities(arguments.localities, extractor, arguments.errors)
    if arguments.checklists:
        report_messy(arguments.checklists, arguments.errors)
    report_speed(settings, gazetteer)
