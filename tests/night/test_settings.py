import pytest

from sdmqc.errors import InputError
from sdmqc.settings.loading import chosen, from_assignments, load_settings


def test_what_is_typed_outranks_the_file_which_outranks_the_preset(tmp_path):
    config = tmp_path / "sdmqc.yaml"
    config.write_text("preset: matutini2021\nseed: 3\ngrid: {square_m: 5000}\nvalidation: {min_visits: 2}")
    settings = load_settings(from_assignments(["seed=4"]), config=config)
    assert (settings.seed, settings.validation.min_visits) == (4, 2)
    assert (settings.grid.square_m, settings.grid.cell_m) == (5000, 500)


def test_a_new_preset_replaces_a_stored_one_but_not_the_users_own_values():
    stored = chosen(load_settings({"preset": "lin2017", "evaluation": {"pca_axes": 2}}))
    settings = load_settings({"preset": "matutini2021"}, stored=stored)
    assert settings == load_settings({"preset": "matutini2021", "evaluation": {"pca_axes": 2}})
    assert load_settings(stored=stored).evaluation.replicates == 1000


def test_words_that_yaml_reads_as_false_stay_words():
    settings = load_settings(from_assignments(["benchmark_where=false", "posts.countries=NO"]))
    assert (settings.benchmark_where, settings.posts.countries) == ("false", ["no"])


def test_paths_in_a_file_are_relative_to_it(tmp_path):
    (tmp_path / "sdmqc.yaml").write_text("records: a.csv\nsources: {atlas: {paths: [b.csv]}}")
    sources = load_settings(config=tmp_path / "sdmqc.yaml").all_sources()
    assert [sources[name].paths for name in ("records", "atlas")] == [[tmp_path / "a.csv"], [tmp_path / "b.csv"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("enviroment: x", "no key 'enviroment'. Did you mean 'environment'?"),
        ("grid: {cel_m: 5}", "grid: there is no key 'cel_m'. Did you mean 'cell_m'?"),
        ("grid: {cell_m: -5}", "grid.cell_m: Input should be greater than 0, not -5"),
        ("period: {first_year: 2025, last_year: 2000}", "first_year 2025 is after last_year 2000"),
        ("seed: [", "is not valid YAML"),
        ("- a list", "Input should be a valid dictionary"),
        ("preset: lin", "The presets are lin2017, matutini2021"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    (tmp_path / "sdmqc.yaml").write_text(text)
    with pytest.raises(InputError) as error:
        load_settings(config=tmp_path / "sdmqc.yaml")
    assert message in str(error.value)
