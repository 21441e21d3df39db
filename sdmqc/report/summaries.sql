-- Tables that several parts of the report draw on.
CREATE TEMP TABLE taxa AS
    SELECT row_number() OVER (ORDER BY taxon) - 1 AS number, * FROM (
        SELECT taxon, min(vernacularName) AS vernacularName, bool_or(sensitive) AS sensitive, count(*) AS records,
            count(*) FILTER (status = 'accepted') AS accepted, count(*) FILTER (status = 'review') AS review,
            count(*) FILTER (status = 'rejected') AS rejected, count(*) FILTER (model_ready) AS model_ready,
            arg_min(decimalLongitude, abs(x_m)) FILTER (status = 'accepted') AS longitude
        FROM records WHERE taxon IS NOT NULL GROUP BY taxon
    );

CREATE TEMP TABLE atlas AS
    SELECT taxon, floor(x_m / square_m)::INTEGER AS x, floor(y_m / square_m)::INTEGER AS y, count(*) AS records
    FROM records, grid
    WHERE status = 'accepted' AND occurrenceStatus = 'present' AND x_m IS NOT NULL
        AND (year(date_end) >= getvariable('first_year') AND year(date_start) <= getvariable('last_year')) IS NOT FALSE
    GROUP BY ALL;

CREATE TEMP TABLE squares AS
    SELECT x, y, square_name(x, y) AS square, sum(records) AS records, count(*) AS taxa FROM atlas GROUP BY x, y;

CREATE TEMP TABLE doubts AS
    SELECT record_id, string_agg(reason, ' ' ORDER BY check_name) AS reasons, list(check_name ORDER BY check_name) AS checks
    FROM flags WHERE effect IN ('review', 'reject') GROUP BY record_id;

CREATE TEMP VIEW tonight AS FROM changes WHERE run_id = (SELECT max(run_id) FROM runs);

-- Many taxa get shorter lists, or thousands of rare ones would take gigabytes.
SET VARIABLE sites_listed = (SELECT least(1000, greatest(20, 300000 // (count(DISTINCT taxon) + 1))) FROM detectability);
