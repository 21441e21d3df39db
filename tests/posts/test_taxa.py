import random

import pytest

import sdmqc
from sdmqc.posts.text import Phrases, Text

TOAD, FROG, OTTER = "Bufo bufo", "Rana temporaria", "Lutra lutra"


@pytest.mark.parametrize(
    ("text", "taxon", "matched_as"),
    [
        ("COMMON TOAD\n📷 Canon R5", TOAD, "common"),
        ("#commontoad", TOAD, "common"),
        ('<p>A Common <a href="https://a.example/t">#<span>Toad</span></a></p>', TOAD, "common"),
        ("dos sapos comunes", TOAD, "common"),
        ("𝘉𝘶𝘧𝘰 𝘣𝘶𝘧𝘰", TOAD, "scientific"),
        ("Common toad (Bufo buffo)", TOAD, "common"),
        ("Bufo vulgaris", TOAD, "synonym"),
        ("R. temporaria", FROG, "abbreviated"),
        ("Bombus (Pyrobombus) pratorum", "Bombus pratorum", "scientific"),
        ("Bombus sp.", "Bombus", "genus"),
        ("gray herons", "Ardea cinerea", "common"),
        ("Canada geese", "Branta canadensis", "common"),
        ("American Robin", "Turdus migratorius", "common"),
        ("robin", "Erithacus rubecula", "common"),
        ("Green Tree Frog (Litoria caerulea)", "Litoria caerulea", "scientific"),
        ("看到山麻雀了", "Passer cinnamomeus", "common"),
        ("台湾蓝鹊", "Urocissa caerulea", "common"),
        ("Backlit fox at sunrise", "Vulpes vulpes", "common"),
        ("Sleeping Lion", "Panthera leo", "common"),
        ("Love the light on this swift #birdphotography", "Apus apus", "common"),
        ("Otter looking for lunch", OTTER, "common"),
        ("Otter, shutter speed 1/2000", OTTER, "common"),
        ("Erdkröten", TOAD, "common"),
        ("Not far from home, an otter", OTTER, "common"),
        ("American Robin. The robin pulled a worm #robin", "Turdus migratorius", "common"),
        ("Otter, probably fishing, with my new lens", OTTER, "common"),
        ("Otter gone fishing. Nothing special", OTTER, "common"),
        ("Merlin suggested otter, ha", OTTER, "common"),
        ("好久不見的魚鷹", "Pandion haliaetus", "common"),
    ],
)
def test_a_sure_name(read, text, taxon, matched_as):
    [record] = read(text)
    assert (record.scientificName, record.matched_as, record.identificationQualifier) == (taxon, matched_as, None)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Rana temporarya", "near miss"),
        ("Harlequin ladybrid", "near miss"),
        ("a big black bird", "near miss"),
        ("Bufo cf. bufo", "doubted"),
        ("Common toad?", "doubted"),
        ("Common toad. I think.", "doubted"),
        ("這是大冠鷲嗎", "doubted"),
        ("Hoping for an otter", "perhaps not seen"),
        ("My drawing of an otter", "perhaps not a wild"),
        ("Didn't expect an otter", "perhaps negated"),
        ("Never seen an otter so close", "perhaps negated"),
        ("green tree frog", "name shared by Hyla cinerea, Litoria caerulea"),
        ("Kingfisher", "taken as short"),
        ("a giant otter", "may be part of a longer name"),
        ("Otter Lake Tahoe", "may be part of a longer name"),
        ("Bombus on lavender", "a genus without"),
        ("An otter is what I was looking for", "perhaps not seen"),
        ("Robin (Petroica australis) #robin", "beside another scientific name"),
        ("No osprey chicks yet", "perhaps negated"),
        ("You don't see an otter every day", "perhaps negated"),
        ("Didn't get the osprey in focus", "perhaps negated"),
        ("是不是魚鷹", "doubted"),
        ("Bigger than an osprey", "perhaps only a comparison"),
        ("My new cane toad", "perhaps not a wild"),
        ("Did you know? Otters hold hands", "perhaps not a sighting"),
        ("Hyla cinerea/squirella", "one of two"),
    ],
)
def test_doubt_is_stated(read, text, doubt):
    [record] = read(text)
    assert record.identificationQualifier.startswith(f"? {doubt}")
    assert record.occurrenceStatus == "present"


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("No otters but a common toad", {OTTER}),
        ("Not a common frog, a common toad", {FROG}),
        ("Didn't see any otters, common frogs or common toads", {OTTER, FROG, TOAD}),
        ("Otter: 0\nCommon toad: 3", {OTTER}),
        ("No otters (Lutra lutra) today #otter", {OTTER}),
        ("2 common frogs, 0 common toads", {TOAD}),
        ("翠鳥 3、魚鷹 0", {"Pandion haliaetus"}),
        ("未見魚鷹，翠鳥2", {"Pandion haliaetus"}),
        ("No otters, common toads everywhere", {OTTER}),
        ("Went for otters. No luck, just a common toad", {OTTER}),
        ("Waited for the otter, it never showed", {OTTER}),
        ("Haven't seen an otter this year", {OTTER}),
        ("Pas de loutre d’Europe", {OTTER}),
        ("沒有看到魚鷹，只有翠鳥", {"Pandion haliaetus"}),
    ],
)
def test_denials_reach_as_far_as_their_clause(read, text, denied):
    records = read(text)
    assert {record.scientificName for record in records if record.occurrenceStatus == "absent"} == denied
    assert {record.scientificName for record in records if record.identificationQualifier} == denied


@pytest.mark.parametrize(
    "text",
    [
        "Taylor Swift",
        "my hobby is chess",
        "Otter Creek",
        "Fox News",
        "Otter NWR",
        "a sea otter",
        "a fox moth",
        "A sea otter. This otter had a crab #otter",
        "an osprey-like bird",
        "Merlin says it was a vireo",
        "麻雀雖小，五臟俱全",
        "黑面琵鷺生態展示館",
        "Bought an Osprey",
        "gusts 20 knots",
        "Don't badger him",
        "We took the Puffin Express home",
        "Robin said hello",
        "#blue #tit",
        "a.example.org/osprey @osprey",
        "Iris and Veronica",
        "Bufo japonicus",
        "pottery",
        "p minor",
        "A muscaria",
        "",
        "(((",
        "\u0301",
    ],
)
def test_no_taxon(read, text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "taxa"),
    [
        ("Early bumblebee on a wall in the garden #Bombus #birds", ["Bombus pratorum"]),
        ("A Wall in the garden", ["Lasiommata megera"]),
        ("wall", ["Lasiommata megera"]),
        ("an elk", ["Cervus canadensis"]),
        ("elk jaar is het warmer", []),
    ],
)
def test_a_checklist_of_plain_words_and_higher_taxa(write_csv, gazetteer, text, taxa):
    names = {"Bombus": "", "Bombus pratorum": "Early Bumblebee", "Aves": "Birds"}
    names |= {"Lasiommata megera": "Wall", "Cervus canadensis": "Elk"}
    checklist = write_csv([{"scientificName": key, "vernacularName": name} for key, name in names.items()], "taxa.csv")
    records = sdmqc.extract(write_csv([{"id": 1, "text": text}]), checklist, gazetteer=gazetteer).records
    assert list(records.scientificName) == taxa


@pytest.mark.parametrize(
    ("text", "in_doubt"),
    [
        ("Osprey #birds #mallard", [False, True]),
        ("Osprey and a #mallard", [False, False]),
        ("#osprey #mallard", [False, False]),
        ("Osprey x2 Mallard x3", [False, False]),
        ("Mallard x Wood Duck", [True, True]),
        ("Thought it was an adder but it's a grass snake", [True, False]),
    ],
)
def test_doubt_falls_on_the_right_taxon(read, text, in_doubt):
    assert [bool(record.identificationQualifier) for record in read(text)] == in_doubt


def test_a_shared_name_is_not_guessed(read):
    [record] = read("green tree frog")
    assert record.scientificName == "Green Treefrog"


def test_phrases_agree_with_brute_force():
    draw = random.Random(1)
    for _ in range(200):
        words = ["".join(draw.choices("xy", k=draw.randint(1, 3))) for _ in range(8)]
        keys = {"".join(draw.choices("xy", k=draw.randint(1, 5))) for _ in range(6)}
        runs = {(i, j) for i in range(8) for j in range(i + 1, 9) if "".join(words[i:j]) in keys}
        assert {span for span, _ in Phrases(dict.fromkeys(keys)).find(Text(" ".join(words)))} == runs


PIECES = (
    "Osprey|otter|Robin|Bufo|bufo|sp.|cf.|no|or|in|near|May|3|31|0|2023|00/00/00|0/5/2020|ago|yesterday|Reading|Newton|UK|"
    "Oxford|CA|de|Milton|📍|#|(|)|,|:|-|'|?|.|\n|52°|N|1.2345|-0.5555|魚鷹|在|13月|年|²|٣|\u0301|<|&amp;|ß|İ|ǅ|12 km"
)


def test_any_jumble_gives_sound_records(read, read_with_towns):
    draw = random.Random(2)
    for _ in range(300):
        text = "".join(piece + draw.choice(["", " ", " "]) for piece in draw.choices(PIECES.split("|"), k=12))
        records = draw.choice([read, read_with_towns])(text)
        assert len({record.occurrenceID for record in records}) == len(records)
        for record in records:
            assert (record.decimalLatitude is None) == (record.coordinateUncertaintyInMeters is None)
            assert record.eventDate is None or record.eventDate[:10] <= "2024-06-13"
