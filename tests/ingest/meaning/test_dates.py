import random
from datetime import date, timedelta

import pytest

from sdmqc.errors import InputError

DAYS = {
    "2019-08-25": [
        *("2019-08-25", "2019-8-25", "2019/08/25", "2019.08.25", "20190825", "43702", "43702.75", " 2019-08-25 "),
        *("25/08/2019", "25/8/19", "25.08.2019", "25. 8. 2019", "25-08-2019", "25-Aug-19", "25 August 2019"),
        *("August 25, 2019", "Sunday, 25th of August 2019", "dimanche 25 août 2019", "25 de agosto de 2019"),
        *(
            "25.VIII.2019",
            "25AUG2019",
            "2019年8月25日",
            "２０１９－０８－２５",
            "2019-08-25Z",
            "2019-08-25T14",
            "20190825T1404",
        ),
        *("2019-08-25T14:04Z", "2019-08-25 14:04:00 UTC", "25/08/2019 2:04 PM", "2019-08-25 00:00:00.0"),
        *("2019-08-25T13:00/15:30", "2019-08-25 10:00 - 11:30", "25/08/2019 14h30", "2019-08-25/2019-08-25"),
        *("Sonntag, 25. August 2019", "25 Aug '19", "2019-08-25 6:01:00 p. m."),
        # In UTC, these are the next day and the day before.
        *("2019-08-25T23:30:00-06:00", "2019-08-25 23:30:00 -0600", "2019-08-25T00:00:00+02:00"),
    ],
    "2004-01-01 2004-12-31": ["2004", "2004.0", "2004-00-00", "00/00/2004", "??/??/2004", "xx.xx.2004"],
    "1980-01-01 1989-12-31": ["1980s", "1980-89", "1980/89"],
    "2020-02-01 2020-02-29": ["2020-02", "2020/02", "02/2020", "Feb 2020", "2020-02-00", "2020-02-01/2020-02-29"],
    "2017-09-10 2017-09-15": [
        *("2017-09-10/15", "2017-09-10/09-15", "2017-09-10/2017-09-15", "2017-09-10T08:00Z/2017-09-15T09:00Z"),
        *("10/09/2017 - 15/09/2017", "10/09/2017 to 15/09/2017", "10-15 September 2017", "10/09/2017-15/09/2017"),
        "10 Sep - 15 Sep 2017",
    ],
    "2009-01-01 2010-12-31": ["2009/2010", "2009-2010", "2009–2010", "2009-01/2010-12"],
    "2009-05-01 2009-06-30": ["2009-05/06", "2009-05/2009-06", "May-June 2009"],
    "None": [
        *("2021-02-30", "2021-13-01", "2021-13", "2010/2009", "31/04/2021", "2021-02-30/2021-03-01", "epoch"),
        *("spring", "#VALUE!", "12", "25/08", "2021-00-05", "2021-05-32", "0000-01-01", "1" * 200, "-1980"),
    ],
}


def test_each_way_to_write_a_date(read_column):
    expected = {text: (days.split()[0], days.split()[-1]) for days, texts in DAYS.items() for text in texts}
    found = read_column("eventDate", expected, "date_start", "date_end")
    assert {text: tuple(map(str, days)) for text, days in found.items()} == expected


def test_a_placeholder_is_no_date_but_an_impossible_date_is_kept(read_column):
    expected = {"": None, "NA": None, "unknown": None, "n.d.": None, "0000-00-00": None, "2021-02-30": "2021-02-30"}
    assert read_column("eventDate", expected, "verbatimEventDate") == expected


def test_parts_give_a_date_only_where_there_is_none(read):
    records = read(
        {"year": "2020", "month": "2", "day": "3"},
        {"year": "2020.0", "month": "Feb"},
        {"year": "2020", "day": "3"},
        {"eventDate": "2019-05-30/2019-06-02", "year": "2019"},
        {"eventDate": "2019-05", "endDate": "2019-07"},
    )
    assert [f"{record['date_start']} {record['date_end']}" for record in records] == [
        "2020-02-03 2020-02-03",
        "2020-02-01 2020-02-29",
        "2020-01-01 2020-12-31",
        "2019-05-30 2019-06-02",
        "2019-05-01 2019-07-31",
    ]


@pytest.mark.parametrize("pattern", ["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y %I:%M %p", "%d-%m-%Y %H:%M"])
def test_the_whole_column_has_one_order(read_column, pattern):
    draw = random.Random(1)
    days = [date(1990, 1, 1) + timedelta(draw.randrange(11_000)) for _ in range(200)]
    expected = {day.strftime(pattern): day for day in days}
    assert read_column("eventDate", expected, "date_start") == expected


@pytest.mark.parametrize("texts", [["03/04/2021", "05/06/2021"], ["13/04/2021", "04/13/2021"]])
def test_an_ambiguous_column_names_the_setting(read_column, texts):
    with pytest.raises(InputError, match=r"sources\.records\.day_first"):
        read_column("eventDate", texts, "date_start")


def test_the_setting_or_a_month_column_settles_the_order(read):
    [by_setting] = read({"eventDate": "03/04/2021"}, source={"day_first": False})
    [by_month] = read({"eventDate": "03/04/2021", "month": "3"})
    assert by_setting["date_start"] == by_month["date_start"] == date(2021, 3, 4)


def test_one_slip_is_unreadable_and_does_not_stop_the_column(read_column):
    found = read_column("eventDate", [*(f"{day}/05/2021" for day in range(1, 31)), "05/25/2021"], "date_start")
    assert (found["1/05/2021"], found["05/25/2021"]) == (date(2021, 5, 1), None)
