from sdmqc.store import sql
from sdmqc.store.spreadsheet import write_csv


def test_a_large_csv_keeps_the_order_of_its_query(tmp_path):
    with sql.connect(threads=4) as db:
        write_csv(db, "SELECT 'r' || range AS id FROM range(1_000_000) ORDER BY range DESC", tmp_path / "ids.csv")
    assert (tmp_path / "ids.csv").read_text().split()[1:] == [f"r{number}" for number in reversed(range(1_000_000))]
