CREATE OR REPLACE MACRO plain(x) AS CASE WHEN x = try_cast(x AS BIGINT) THEN x::BIGINT::VARCHAR ELSE x::VARCHAR END;

CREATE OR REPLACE MACRO metres(x) AS
    CASE WHEN x < 10 THEN plain(round(x, 1)) || ' m'
         -- Whole metres up to 10 km, so that a value just over a limit does not read as equal to it.
         WHEN x < 10000 AND (x < 1000 OR x % 1000 <> 0) THEN plain(round(x)) || ' m'
         ELSE plain(round(x / 1000, if(x < 100000, 1, 0))) || ' km' END;

CREATE TABLE IF NOT EXISTS flags (row_id BIGINT, record_id VARCHAR, check_name VARCHAR, effect VARCHAR, reason VARCHAR);

CREATE TABLE IF NOT EXISTS check_results (
    check_name VARCHAR, family VARCHAR, stage VARCHAR, effect VARCHAR,
    tested BIGINT, flagged BIGINT, not_run VARCHAR, explanation VARCHAR
);
