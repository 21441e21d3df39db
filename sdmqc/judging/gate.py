"""The gate: Great Expectations suites that decide whether tonight's batch may be published."""

from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa

from sdmqc.bundled import CHECKS
from sdmqc.errors import InputError
from sdmqc.judging.verdicts import CLAIM
from sdmqc.night import Night
from sdmqc.settings.loading import read_yaml
from sdmqc.store import sql

RESULTS = pa.schema({"suite": pa.string(), "expectation": pa.string(), "passed": pa.bool_(), "reason": pa.string()})
EXAMPLES = 5


class Gate:
    def __init__(self, night: Night) -> None:
        # Imported late: it takes longer than all the checks of a small night, and `sdmqc.check` has no gate.
        import great_expectations as gx
        from great_expectations.data_context.types.base import ProgressBarsConfig

        self.db, self.suite = night.db, gx.ExpectationSuite
        self.parameters = night.settings.gate.model_dump(exclude={"suites"})
        self.parameters |= {"run_id": night.run_id, "blur_m": night.settings.privacy.square_m}
        context = gx.get_context(mode="ephemeral")
        context.variables.progress_bars = ProgressBarsConfig(globally=False)
        # Great Expectations cannot read DuckDB, so each expectation gets the frame that it needs.
        asset = context.data_sources.add_pandas("night").add_dataframe_asset("rows")
        self.batches = asset.add_batch_definition_whole_dataframe("tonight")

    def run_suite(self, path: Path) -> list[dict[str, Any]]:
        """A suite that cannot run stops the night as bad settings: it says nothing about the data."""
        declared = read_yaml(path)
        try:
            suite = self.suite(name=declared.get("name", path.stem), expectations=declared["expectations"])
            return [{"suite": suite.name} | self._test(expectation) for expectation in suite.expectations]
        except (duckdb.OutOfMemoryException, duckdb.IOException):
            raise
        except Exception as error:
            if sql.is_ctrl_c(error):
                raise
            cause = f"{error} is missing" if isinstance(error, KeyError) else sql.first_line(error)
            raise InputError(f"The gate suite {path.name} cannot run, which is no fault of the data: {cause}") from None

    def _test(self, expectation: Any) -> dict[str, Any]:
        meta = expectation.meta or {}
        query = meta.get("query") or _records_for(expectation)
        rows = self.db.execute(query, {key: n for key, n in self.parameters.items() if f"${key}" in query}).df()
        column = getattr(expectation, "column", "")
        title = expectation.description or f"{expectation.expectation_type} {column}".strip()
        if rows.empty and column in rows and hasattr(expectation, "mostly"):  # It tests each row, and there is none.
            return {"expectation": title, "passed": True}
        result = self.batches.get_batch({"dataframe": rows}).validate(
            expectation, expectation_parameters=self.parameters, result_format="SUMMARY"
        )
        for fault in [result.exception_info, *result.exception_info.values()]:
            if isinstance(fault, dict) and fault.get("raised_exception"):
                raise RuntimeError(fault["exception_message"])
        reason = None if result.success else self._reason(title, meta.get("reason"), rows, result.result)
        return {"expectation": title, "passed": bool(result.success), "reason": reason}

    def _reason(self, title: str, template: str | None, rows: pd.DataFrame, found: dict[str, Any]) -> str:
        offenders = rows.loc[found.get("partial_unexpected_index_list", [])[:EXAMPLES]].to_dict("records")
        if template and offenders:
            return " ".join(template.format_map(self.parameters | row) for row in offenders)
        if "unexpected_count" in found:
            examples = ", ".join(map(str, found["partial_unexpected_list"][:EXAMPLES]))
            return f"{title}: {found['unexpected_count']:,} of {len(rows):,} rows fail, such as {examples}."
        return f"{title}: found {found.get('observed_value')}."


def run_gate(night: Night) -> None:
    night.store("edits", sql.beside(__file__, "edits.sql").format(run_id=night.run_id, claim=CLAIM))
    gate = Gate(night)
    suites = [*sorted((CHECKS / "gate").glob("*.yaml")), *night.settings.gate.suites]
    night.store("gate", pa.Table.from_pylist([row for suite in suites for row in gate.run_suite(suite)], RESULTS))


def _records_for(expectation: Any) -> str:
    one_column = getattr(expectation, "column", None) and not getattr(expectation, "row_condition", None)
    return f"SELECT {sql.name(expectation.column) if one_column else '*'} FROM measured"
