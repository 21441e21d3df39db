from dataclasses import replace
from datetime import date

import pytest

from sdmqc.posts.reading import Post


@pytest.mark.parametrize(
    ("text", "locality", "radius_m"),
    [
        ("Osprey 📍 Kruger N.P.", "Kruger National Park", 180_000),
        ("Osprey, RMNP", "Rocky Mountain National Park", 25_000),
        ("Osprey\nSkukuza, Kruger", "Skukuza", 2_000),
        ("Osprey near skukuza", "Skukuza", 12_000),
        ("Osprey 25 km north of Skukuza", "Skukuza", 27_000),
        ("Osprey at Dartford", "Dartford", 5_000),
        ("在关渡看到魚鷹", "關渡", 800),
        ("Osprey in Reading", "Reading", 6_000),
        ("Reading about an osprey", None, None),
        ("Dartford Warbler", None, None),
        ("Osprey at Milton", None, None),
    ],
)
def test_own_places(read, text, locality, radius_m):
    [record] = read(text)
    assert (record.locality, record.coordinateUncertaintyInMeters) == (locality, radius_m)


def test_the_circle_covers_near_namesakes(read):
    [record] = read("Osprey at Newton")
    assert (record.decimalLatitude, record.decimalLongitude) == pytest.approx((52.1, 0), abs=0.001)
    assert record.coordinateUncertaintyInMeters == pytest.approx(11_127 + 1_000, rel=0.005)


def test_each_taxon_takes_its_own_place_and_date(read):
    records = read("An osprey at Skukuza on 3 May and an otter in Reading. Hoopoe at Guandu yesterday.")
    assert [record.locality for record in records] == ["Skukuza", "Reading", "關渡"]
    assert [records[0].eventDate, records[2].eventDate] == ["2024-05-03", "2024-06-11"]


@pytest.mark.parametrize(
    ("words", "town"),
    [
        ("Cambridge, UK", ("Cambridge", "GB")),
        ("Cambridge, MA", ("Cambridge", "US")),
        ("Ithaca, New York", ("Ithaca", "US")),
        ("in London", ("London", "GB")),
        ("在埔里", ("Puli", "TW")),
        ("南投埔里", ("Puli", "TW")),
        ("missoula, montana", ("Missoula", "US")),
        ("Halifax NS", ("Halifax", "CA")),
        ("Perth WA", ("Perth", "AU")),
        ("20km S of Ljubljana", ("Ljubljana", "SI")),
        *[(words, None) for words in ("Montana, USA", "drove up from Boston", "an hour north of London", "從台北出發")],
        *[(words, None) for words in ("Monteverde, Costa Rica", "Springfield", "Jack London", "Oxford Road")],
        *[(words, None) for words in ("in Norfolk", "in Scotland", "Canon, Olympus", "Reading. Surprise!")],
    ],
)
def test_towns(read_with_towns, words, town):
    [record] = read_with_towns(f"Osprey\n{words}")
    assert ((record.locality, record.countryCode) if record.decimalLatitude else None) == town


@pytest.mark.parametrize(
    ("words", "latitude"), [("Perth, Tasmania", -41.6), ("Windsor, Nova Scotia", 45.0), ("Newport, Wales", 51.6)]
)
def test_a_state_outranks_a_larger_namesake(read_with_towns, words, latitude):
    [record] = read_with_towns(f"Osprey\n{words}")
    assert record.decimalLatitude == pytest.approx(latitude, abs=0.1)


def test_a_county_is_wider_than_its_seat(read_with_towns):
    [county], [city] = read_with_towns("魚鷹 宜蘭"), read_with_towns("魚鷹 宜蘭市")
    assert city.coordinateUncertaintyInMeters < 10_000 < 50_000 < county.coordinateUncertaintyInMeters


@pytest.mark.parametrize(
    ("words", "point"),
    [
        ("-33.9249, 18.4241 near Skukuza", (-33.9249, 18.4241)),
        ("51°30'36\"N 0°07'30\"W", (51.51, -0.125)),
        ("S 12.5, E 130.25", (-12.5, 130.25)),
        ("lat: 51.5 lon: -0.12", (51.5, -0.12)),
        ("https://maps.example/?q=51.5074,-0.1278", (51.5074, -0.1278)),
        *[(words, (None, None)) for words in ("f/5.6, 1.4x", "95.1234, 10.1234", "51°75'N 1°10'W", "1,000, 2,000")],
    ],
)
def test_coordinates(read, words, point):
    [record] = read(f"Osprey {words}")
    assert (record.decimalLatitude, record.decimalLongitude) == point


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("March 2021", "2021-03"),
        ("May '23", "2023-05"),
        ("Z8 May 2023", "2023-05"),
        ("3-5 May 2023", "2023-05-03/2023-05-05"),
        ("on December 24th", "2023-12-24"),
        ("3 May last year", "2023-05-03"),
        ("3 de febrero de 2021", "2021-02-03"),
        ("112年5月6日", "2023-05-06"),
        ("25/12/23", "2023-12-25"),
        ("03/04/2024", "2024-03-04/2024-04-03"),
        ("hier", "2024-06-11"),
        ("last Wednesday", "2024-06-05"),
        ("last week", "2024-06-03/2024-06-09"),
        ("2 years ago", "2022"),
        ("mai 2021", "2021-05"),
        ("май 2021", "2021-05"),
        ("05.2022", "2022-05"),
        ("12.II.2019", "2019-02-12"),
        ("Jan-Feb 2023", "2023-01-01/2023-02-28"),
        *[(words, "2024-05-03") for words in ("20240503", "113/5/3", "2024:05:03 10:12", "五月三日", "公鳥 5/3")],
        ("二〇二二年三月", "2022-03"),
        ("is today's bird.\nTaken May 2019", "2019-05"),
        *[(words, None) for words in ("I'll be back on Saturday", "快門1/30", "3/4 grown", "v2.10.23")],
        ("Pandion haliaetus Smith & Jones, 1957", None),
        ("ISO 2000, 3 may be nesting, first since 2019, 2000+ fish", None),
        ("for today, from the archives", None),
        *[(words, None) for words in ("30 February 2023", "1 July 2024", "from the archives")],
    ],
)
def test_dates(read, words, days):
    [record] = read(f"Osprey {words}")
    assert record.eventDate == days


@pytest.mark.parametrize("words", ["yesterday", "3 May", ""])
def test_no_day_without_a_day_of_posting(read, words):
    [record] = read(f"Osprey {words}", posted=None)
    assert record.eventDate is None


@pytest.mark.parametrize(("assume", "day"), [({}, ""), ({"assume_posting_day": True}, "2024-06-12")])
def test_the_day_of_posting_dates_a_record_only_on_request(extractor, gazetteer, assume, day):
    posts = [Post("1", "Osprey", posted=date(2024, 6, 12))]
    record = extractor(gazetteer=gazetteer, **assume).extract(posts).records.fillna({"eventDate": ""}).iloc[0]
    assert (record.eventDate, record.posted) == (day, "2024-06-12")


@pytest.fixture(scope="module")
def country_in_world(with_towns):
    """Where the last of some posts is put, in a world of a few countries, which is quick to index."""
    world = replace(with_towns, gazetteer=with_towns.gazetteer._replace(is_worldwide=True))

    def country(*places):
        posts = [Post(str(number), f"Osprey {number}\n{words}") for number, words in enumerate(places)]
        record = world.extract(posts).records.iloc[-1]
        return record.countryCode if record.notna().decimalLatitude else None

    return country


@pytest.mark.parametrize(
    ("words", "country"),
    [
        ("in London", "GB"),
        ("near Ljubljana", "SI"),
        ("Las Cruces, New Mexico", "US"),
        ("in Quepos #CostaRica", "CR"),
        *[(words, None) for words in ("Buenos Aires", "in Quepos", "Zion", "on Phoenix palm")],
    ],
)
def test_a_town_of_the_world_needs_something_to_vouch_for_it(country_in_world, words, country):
    assert country_in_world(words) == country


def test_the_other_posts_say_which_country_is_meant(country_in_world):
    at_home = ["Costa Rica"] * 10
    assert country_in_world(*at_home, "in Quepos") == "CR"
    assert country_in_world(*at_home, "in London") is None
    assert country_in_world(*at_home, "London, UK") == "GB"
    assert country_in_world(*at_home, *["Kenya"] * 5, "in Quepos") is None
