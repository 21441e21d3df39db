import random

import pytest

from sdmqc.ingest.interpreting.names import read_name

NAMES = {
    ("Bufo bufo", "species"): [
        *("Bufo bufo", "Bufo bufo (Linnaeus, 1758)", "Bufo bufo L.", "bufo bufo", "BUFO BUFO", "Bufo Bufo"),
        *(" Bufo\xa0 bufo ", "Bufo_bufo", "Bufo.bufo", "<i>Bufo bufo</i>", "Bufo (Bufo) bufo", "Bufo cf. bufo"),
        *("Bufo bufo spinosus", "Bufo bufo ssp. spinosus Daudin, 1803", "BUFO BUFO SPINOSUS", "Bufo bufo ?"),
        *("Bufo bufo de Vries", "Bufo bufo d'Orbigny, 1840", "Bufo bufo auct. non L.", "BUFO BUFO (LINNAEUS, 1758)"),
        *("bufo bufo (linnaeus, 1758)", "Bufo bufo s.str.", "bufo bufo linnaeus, 1758", "Bufo bufo Linnaeus 1758"),
        *("Bufo bufo [spinosus Group]", "Bufo bufo bufo/spinosus", "Bufo bufo ♂", "Bufo bufo ssp."),
    ],
    ("Poa annua", "species"): ["Poa annua L. subsp. exilis (Tomm.) Asch.", "Poa annua var. reptans", "Poa annua L.f."],
    ("Acer platanoides", "species"): ["Acer platanoides 'Crimson King'"],
    ("Sus scrofa domestica", "species"): ["Sus scrofa domestica", "Sus scrofa f. domestica Erxleben, 1777"],
    ("Columba livia", "species"): ["Columba livia domestica", "Columba livia (Feral Pigeon)"],
    ("Anser anser (Domestic type)", "species"): ["Anser anser (Domestic type)"],
    ("Passer domesticus", "species"): ["Passer domesticus domesticus"],
    ("Cerastium gnaphalodes", "species"): ["Cerastium gnaphalodes Fenzl"],
    ("Polygonia c-album", "species"): ["Polygonia c-album (Linnaeus, 1758)"],
    ("Pelophylax esculentus", "species"): ["Pelophylax kl. esculentus (Linnaeus, 1758)"],
    ("Isoetes lacustris", "species"): ["Isoëtes lacustris L."],
    ("Carex", "genus"): ["Carex", "Carex L.", "Carex sp.", "carex spp", "Carex sect. Vignea"],
    ("Bufo", "genus"): ["Bufo Garsault, 1764", "Bufo indet."],
    ("crayfish indet", "higher"): ["crayfish indet"],
    ("Bufonidae", "higher"): ["Bufonidae", "Bufonidae Gray, 1825", "Bufonidae sp."],
    ("Rubus fruticosus agg.", "aggregate"): [
        "Rubus fruticosus agg.",
        "Rubus fruticosus L. s.l.",
        "Rubus fruticosus complex",
        "Rubus fruticosus-group",
    ],
    ("Larus argentatus/fuscus", "aggregate"): ["Larus argentatus/fuscus", "Larus argentatus / fuscus"],
    ("Mentha × piperita", "hybrid"): ["Mentha x piperita L.", "Mentha ×piperita", "Mentha × piperita"],
}
AS_WRITTEN = ["BUBO", "45", "nsw14", "BOLD:AAA1234", "Great crested newt", "Great Crested Grebe", "Great blue heron"]
AS_WRITTEN += [
    "Common Toad",
    "Otter",
    "Pic de Sharpe",
    "Carex sp. 1",
    "白頭翁",
    "Lesser horseshoe bat",
    "Green Toad (juv.)",
]


@pytest.mark.parametrize(("text", "expected"), [(text, name) for name, texts in NAMES.items() for text in texts])
def test_scientific_names(text, expected):
    name = read_name(text)
    assert (name.taxon, name.rank) == expected


@pytest.mark.parametrize("text", AS_WRITTEN)
def test_codes_and_common_names_stay_as_written(text):
    assert read_name(text)[:4] == (text, text, None, None)


def test_reading_a_taxon_again_changes_nothing():
    draw = random.Random(3)
    words = [word for texts in NAMES.values() for text in texts for word in text.split()]
    for _ in range(2000):
        name = read_name(" ".join(draw.choices(words, k=draw.randint(1, 5))))
        if name and name.rank == "species":
            assert read_name(name.taxon).taxon == name.taxon


def test_taxa_of_records(read_column):
    expected = {"Common Toad": "Common toad", "common toad": "Common toad", "unknown": None, "NA": None, "": None}
    expected |= {"None seen": None, "No amphibians": None, "Nothing found": None, "Noctua pronuba": "Noctua pronuba"}
    assert read_column("scientificName", expected, "taxon") == expected
    ranks = {"Bufo": "genus", "Bufo bufo": "species", "Otter": None, "Unidentified frog": "higher"}
    assert read_column("scientificName", ranks, "taxonRank") == ranks


def test_only_real_qualifiers_are_doubt(read_column):
    expected = {"cf.": "cf.", "aff. bufo": "aff. bufo", "?": "?", "cert": None, "Original": None, "": None}
    assert read_column("identificationQualifier", expected, "identification_doubt") == expected


def test_a_respelling_is_offered_and_not_applied(read):
    *usual, odd = read(*[{}] * 10, {"scientificName": "Bufo buffo"})
    assert (odd["taxon"], odd["suggested_name"], usual[0]["suggested_name"]) == ("Bufo buffo", "Bufo bufo", None)


def test_a_taxon_has_one_group(read):
    others = [{"scientificName": "Pica pica", "class": "Aves"}, {"scientificName": "Poa annua"}]
    records = read({"taxonGroup": "toads"}, {"class": "Amphibia"}, {"class": "Amphibia"}, *others)
    assert [record["taxonGroup"] for record in records] == ["toads", "toads", "toads", "Aves", "all"]
