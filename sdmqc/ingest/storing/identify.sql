-- Give each row of `arrived` (layout, key, content) its record_id. Of rows with the same key and content, one is kept.
-- Most identities occur once, so only the crowded ones are sorted.
CREATE OR REPLACE TEMP TABLE delivered AS
WITH
    rows AS NOT MATERIALIZED (SELECT layout, key, content, coalesce(key, content::VARCHAR) AS identity FROM arrived),
    crowded AS MATERIALIZED (
        SELECT hash(identity) AS crowd FROM rows GROUP BY ALL HAVING count(*) > 1
        UNION
        SELECT hash(key) FROM still_shared
    ),
    numbered AS (
        SELECT
            *,
            row_number() OVER (PARTITION BY identity, content ORDER BY layout) AS ordinal,
            key IS NOT NULL AND (
                min(content) OVER same_key <> max(content) OVER same_key OR key IN (SELECT key FROM still_shared)
            ) AS shares_key
        FROM rows SEMI JOIN crowded ON hash(identity) = crowd
        WINDOW same_key AS (PARTITION BY key)
    )
SELECT $source || ':' || identity AS record_id, key, false AS shares_key, layout, content
FROM rows ANTI JOIN crowded ON hash(identity) = crowd
UNION ALL
SELECT
    $source || ':' || identity || CASE
        WHEN shares_key THEN '~' || left(replace(content::VARCHAR, '-', ''), 12)
        WHEN ordinal > 1 THEN '~' || ordinal
        ELSE ''
    END,
    key,
    shares_key,
    layout,
    content
FROM numbered
WHERE ordinal = 1 OR key IS NULL
