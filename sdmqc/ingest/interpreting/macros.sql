-- Readers of one cell, for the format declarations and records.sql.

-- The text without the space around it, or null where it stands for a missing value. Few cells need the costly trim.
CREATE OR REPLACE TEMP MACRO cell(text) AS CASE
    WHEN text IN ('', 'NA') THEN NULL
    WHEN strlen(text) <= 4 AND text IN ('N/A', 'n/a', '#N/A', 'NULL', 'null', 'NaN', 'nan', 'None', '<NA>', '\N')
        THEN NULL
    WHEN text < '!' OR suffix(text, ' ') OR prefix(text, chr(160)) OR suffix(text, chr(160))
        THEN nullif(nullif(trim(text, ' ' || chr(9) || chr(10) || chr(13) || chr(160)), ''), 'NA')
    ELSE text
END;

-- A finite number, with a point or a comma for its decimals.
CREATE OR REPLACE TEMP MACRO finite(x) AS CASE WHEN isfinite(x) THEN x END;
CREATE OR REPLACE TEMP MACRO number(text) AS finite(CASE
    WHEN NOT contains(text, '_') THEN coalesce(try_cast(text AS DOUBLE), try_cast(replace(text, ',', '.') AS DOUBLE))
END);

-- Beside a latitude of 47,5 a point sets off thousands.
CREATE OR REPLACE TEMP MACRO with_decimal_point(text, latitude) AS CASE
    WHEN contains(latitude, ',') THEN replace(regexp_replace(text, '\.(\d{3})\b', '\1', 'g'), ',', '.') ELSE text
END;

CREATE OR REPLACE TEMP MACRO negative(text) AS if(regexp_full_match(text, '\d[^A-Z]*'), '-' || text, text);

-- One number of a pair such as "53.59, -2.52".
CREATE OR REPLACE TEMP MACRO half_of_pair(text, half) AS
    nullif(regexp_extract(text, '^(\S*?\d[.,]\d\S*?)(?:[;,]? +|[;,])(\S*\d[.,]\d\S*)$', half), '');

CREATE OR REPLACE TEMP MACRO decimals_of(text) AS
    coalesce(strlen(text) - coalesce(nullif(strpos(text, '.'), 0), nullif(strpos(text, ','), 0)), 0);

-- As much of an ISO date as separate columns give. A day without its month says nothing.
CREATE OR REPLACE TEMP MACRO date_part_of(text) AS regexp_replace(regexp_replace(text, '\.0$', ''), '^(\d)$', '0\1');
CREATE OR REPLACE TEMP MACRO date_of_parts(y, m, d) AS
    date_part_of(y) || coalesce('-' || date_part_of(m) || coalesce('-' || date_part_of(d), ''), '');

CREATE OR REPLACE TEMP MACRO stated_date(text) AS CASE
    WHEN text BETWEEN '1' AND ':' THEN text
    WHEN NOT regexp_full_match(text, '(?i)[-?0/.: ]*|unknown|undated|no ?date|none|[ns]\.? ?d\.?|inconnue?|not recorded')
        THEN text
END;

-- Without the time of day and its offset, so the day stays the local one and few distinct values are left.
CREATE OR REPLACE TEMP MACRO day_of(text) AS CASE
    WHEN strlen(text) <= 10 THEN text
    WHEN text LIKE '____-__-__T%' AND NOT contains(text, '/') THEN text[:10]
    ELSE regexp_replace(
        text,
        '(T\d\d(:\d\d)?|(\s+(at|à|to|-)\s+|[\s,/-]+)\d\d?[:h]\d\d)(\d\d){0,2}(:\d\d([.,]\d+)?)?' -- The time,
            || '(\s*[AaPp]\.? ?[Mm]\.?)?(\s*(Z|[A-Z]{2,4}T|UTC))?(\s*[+-]\d\d(:?\d\d)?\b)?( \(.*\))?', -- its zone.
        '', 'g'
    )
END;

-- Numbers with at most a month's name among them. Such a text that cannot be read is no date; any other may be one.
CREATE OR REPLACE TEMP MACRO written_as_date(text) AS regexp_matches(day_of(text), '\d\D+\d|\d{5}')
    AND regexp_full_match(day_of(text), '[\d\s/.,-]*(\pL{3,}[\d\s/.,-]*\d)?');

CREATE OR REPLACE TEMP MACRO is_yes(text) AS CASE
    WHEN text = 'false' OR text IS NULL THEN text::BOOLEAN
    WHEN strip_accents(lower(text)) IN {yes} OR try_cast(text AS DOUBLE) > 0 THEN true
    WHEN strip_accents(lower(text)) IN {no} OR try_cast(text AS DOUBLE) = 0 THEN false
END;

-- The code of a row's datum or projection, unless it is WGS84 or has none.
CREATE OR REPLACE TEMP MACRO epsg_code(text) AS CASE
    WHEN text NOT IN ('WGS84', 'EPSG:4326')
        THEN 'EPSG:' || nullif(nullif(regexp_extract(text, '(?i)^(?:epsg\W*)?(\d{4,5})$', 1), ''), '4326')
END;

-- Whether a row's place needs more than reading two numbers.
CREATE OR REPLACE TEMP MACRO needs_locating(latitude, longitude, crs, grid_reference, shape) AS
    crs IS NOT NULL OR grid_reference IS NOT NULL OR (
        (number(latitude) IS NULL OR number(longitude) IS NULL) AND coalesce(latitude, longitude, shape) IS NOT NULL
    );
