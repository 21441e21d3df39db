-- One row for each check of the latest run.
CREATE TABLE check_results (
    check_name VARCHAR, -- The check.
    family VARCHAR, -- What it looks at.
    stage VARCHAR, -- record, evidence, selection or spacing.
    effect VARCHAR, -- Its effect on taxa that have no exception.
    tested BIGINT, -- Records that had what it requires.
    flagged BIGINT, -- Records that it flagged.
    not_run VARCHAR, -- Why it tested nothing; null if it ran.
    explanation VARCHAR -- What it flags, why that matters and what to do.
);
