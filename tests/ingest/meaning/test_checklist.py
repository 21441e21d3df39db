import pytest

from sdmqc.errors import InputError
from sdmqc.ingest.interpreting.checklist import Checklist, Entry, read_checklist
from sdmqc.ingest.interpreting.interpretation import interpret
from sdmqc.ingest.interpreting.names import read_name
from sdmqc.ingest.interpreting.taxa import Naming, identify
from sdmqc.store import sql

TAXA = [
    {
        "Scientific name": "Epidalea calamita (Laurenti, 1768)",
        "Synonyms": "Bufo calamita Laurenti, 1768; Bufo cruciatus",
        "Common name": "Natterjack Toad, Crapaud calamite, Toad",
        "Sensitive": "Yes",
        "identificationDifficulty": "3",
        "Red list": "LC",
    },
    {"Scientific name": "Bufo bufo", "Common name": "Common Toad | Toad", "Sensitive": "no", "group": "toads"},
    {"Scientific name": "Bufo bufo gredosicola", "Common name": "Gredos Toad", "Sensitive": "TRUE"},
    {"Scientific name": "Cypripedium spp.", "Sensitive": "1", "identificationDifficulty": "hard"},
    {"Scientific name": "Caretta caretta", "marine": "x"},
]


@pytest.fixture
def checklist(write_csv):
    return write_csv(TAXA, "checklist.csv")


def test_the_mark_reaches_a_taxon_however_it_is_named(read_column, checklist):
    natterjacks = ["Epidalea calamita", "EPIDALEA CALAMITA", "Bufo calamita (Laurenti, 1768)", "bufo cruciatus"]
    natterjacks += ["natterjack toad", "Crapaud Calamite", "Epidalea calamita calamita", "Bufo calamita calamita"]
    natterjacks += ["Epidalea cf. calamita", "Natterjack-Toad", "Kreuzkröte (Bufo calamita)"]
    expected = dict.fromkeys(natterjacks, ("Epidalea calamita", True, True))
    expected |= dict.fromkeys(["Bufo bufo", "Common toad", "Bufo bufo spinosus"], ("Bufo bufo", True, False))
    expected |= dict.fromkeys(["Bufo bufo subsp. gredosicola Müller", "Gredos Toad"], ("Bufo bufo", True, True))
    expected |= {name: (name, True, True) for name in ["Bufo bufo/calamita", "Epidalea calamita agg."]}
    unlisted = ["Toad", "Epidalea calamta", "Cypripedium calceolus"]
    unlisted += ["E. calamita", "Natterjack Toad (tadpoles)", "Kreuzkröte = Bufo calamita"]
    expected |= {name: (name, False, True) for name in unlisted} | {"Pica pica": ("Pica pica", False, False)}
    found = read_column("scientificName", expected, "taxon", "on_checklist", "sensitive", checklist=checklist)
    assert found == expected


def test_the_mark_reaches_a_record_through_its_other_names(read, checklist):
    records = read(
        {"scientificName": "", "vernacularName": "Natterjack Toad"},
        {"scientificName": "Anura", "verbatimScientificName": "Bufo calamita"},
        {"scientificName": "Bufo mephiticus", "acceptedNameUsage": "Epidalea calamita"},
        {"scientificName": "Bufo bufo", "vernacularName": "Toad"},
        checklist=checklist,
    )
    assert [record["sensitive"] for record in records] == [True, True, True, False]


def marked(recorded, *listed):
    """Which of some namings are sensitive under a checklist whose first row is."""
    entries = [
        Entry(read_name(name), sensitive=not n, lineage=(family, None, None)) for n, (name, family) in enumerate(listed)
    ]
    return [each.taxon for each in identify(dict.fromkeys(recorded, 1), Checklist(entries)).values() if each.sensitive]


def test_a_sensitive_family_marks_its_species_and_those_of_no_known_family(read, write_csv):
    listed = [
        {"scientificName": "Orchidaceae", "sensitive": "yes"},
        {"scientificName": "Poa annua", "family": "Poaceae"},
    ]
    families = {
        "Ophrys apifera": "ORCHIDACEAE",
        "Ophrys fusca": "",
        "Poa trivialis": "",
        "Bellis perennis": "Asteraceae",
        "Herba ignota": "",
    }
    rows = ({"scientificName": name, "family": family} for name, family in families.items())
    records = read(*rows, checklist=write_csv(listed, "checklist.csv"))
    assert [record["sensitive"] for record in records] == [True, True, False, False, True]


def test_a_genus_record_is_sensitive_if_all_its_listed_species_are():
    recorded = [Naming("Bombina sp."), Naming("Bombina"), Naming("Rana sp.")]
    assert marked(recorded, ("Bombina variegata", None), ("Rana dalmatina", None)) == ["Bombina", "Bombina"]
    assert marked(recorded, ("Bombina variegata", None), ("Bombina bombina", None)) == []


def test_an_order_a_class_or_the_checklists_families_carry_the_mark():
    bat = Naming("Myotis myotis", taxon_order="Chiroptera", taxon_class="Mammalia")
    toad = Naming("Bufo bufo", taxon_order="Anura", taxon_class="Amphibia")
    assert marked([bat, toad], ("Chiroptera", None)) == marked([bat, toad], ("Mammalia", None)) == ["Myotis myotis"]
    listed = ("Bufonidae", None), ("Bufo spinosus", "Bufonidae"), ("Rana dalmatina", "Ranidae")
    assert marked([Naming("Bufo bufo"), Naming("Rana temporaria")], *listed) == ["Bufo bufo"]
    assert marked([Naming("Myotis myotis"), Naming("Bufo bufo")], ("Myotis", None)) == ["Myotis myotis"]


@pytest.mark.parametrize(
    ("name", "advice"), [("Vespertilionidae", "`family`"), ("Chiroptera", "`Chiroptera spp.`"), ("Myotinae", "genera")]
)
def test_a_sensitive_higher_taxon_whose_species_are_unknown_is_refused(name, advice):
    with pytest.raises(InputError, match=advice):
        marked([Naming("Myotis myotis")], (name, None))


def test_a_listed_common_name_resolves_an_old_genus_and_only_suggests_another_species():
    listed = {"Spilopelia chinensis": "Spotted Dove", "Pica serica": "Magpie", "Pica hudsonia": "Black-billed Magpie"}
    checklist = Checklist(Entry(read_name(name), common_names=[common]) for name, common in listed.items())
    recorded = {"Streptopelia chinensis": "Spotted Dove", "Pica pica": "Magpie", "Pica serica/hudsonia": None}
    identities = identify({Naming(name, vernacularName=common): 1 for name, common in recorded.items()}, checklist)
    assert [(each.taxon, each.on_checklist, each.suggested_name) for each in identities.values()] == [
        ("Spilopelia chinensis", True, None),
        ("Pica pica", False, "Pica serica"),
        ("Pica serica/hudsonia", True, None),
    ]


def test_what_the_checklist_adds(read, checklist):
    names = ["Bufo calamita", "Bufo buffo", "Bufo bufo", "Caretta caretta"]
    natterjack, misspelt, toad, turtle = read(*({"scientificName": name} for name in names), checklist=checklist)
    assert (natterjack["vernacularName"], natterjack["identificationDifficulty"]) == ("Natterjack Toad", "intermediate")
    assert (misspelt["taxon"], misspelt["suggested_name"]) == ("Bufo buffo", "Bufo bufo")
    assert (toad["taxonGroup"], toad["marine"], turtle["marine"]) == ("toads", None, True)


def test_the_checklist_stays_when_it_is_not_named(interpreted, checklist):
    night = interpreted([{"species": "Natterjack toad", "lat": "47", "lon": "1"}], checklist=checklist)
    night.settings = night.settings.model_copy(update={"checklist": None})
    checklist.unlink()
    interpret(night)
    assert sql.scalar(night.db, "SELECT sensitive FROM records")
    assert night.db.execute('SELECT taxon, sensitive, "Red list" FROM checklist').fetchall() == [
        ("Bufo bufo", False, None),
        ("Caretta caretta", False, None),
        ("Cypripedium", True, None),
        ("Epidalea calamita", True, "LC"),
    ]


@pytest.mark.parametrize("header", ["is_sensitive", "Sensitve", "Sensitive species?", "Espèce sensible"])
def test_the_mark_is_found_under_other_headers(write_csv, header):
    rows = [{"genus": "Bufo", "species": "bufo", header: mark} for mark in ("oui", "non")]
    assert read_checklist(write_csv(rows)).taxa["Bufo bufo"].sensitive


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"scientificName": "Bufo bufo", "sensitive": "breeding only"}, "line 2: sensitive is 'breeding only'"),
        ({"scientificName": "Bufo bufo", "sensitive": "?"}, r"sensitive is '\?'"),
        ({"scientificName": "", "sensitive": "yes"}, "names no taxon"),
        ({"scientificName": "Bufo bufo", "difficulty": "7"}, "novice or intermediate or expert"),
        ({"beast": "Bufo bufo", "sensitive": "yes"}, "needs a column scientificName"),
    ],
)
def test_a_checklist_that_cannot_be_trusted_is_refused(write_csv, row, message):
    with pytest.raises(InputError, match=message):
        read_checklist(write_csv([row]))


def test_real_checklists(real_data):
    amphibians = read_checklist(real_data / "checklists/amphibiaweb.txt")
    birds = read_checklist(real_data / "checklists/taiwan_birds.csv")
    assert len(amphibians.taxa) == 8926
    assert [entry.taxon for entry in amphibians.find("triturus alpestris")] == ["Ichthyosaura alpestris"]
    assert birds.taxa["Anser anser"].names == ["Anser anser", "灰雁", "Graylag Goose"]
