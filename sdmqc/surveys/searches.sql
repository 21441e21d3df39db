-- Which visits looked for which taxa.

-- "Triturus sp." cannot be absent.
CREATE OR REPLACE TABLE survey_taxa AS
WITH recorded AS (
    SELECT taxon, min(taxonGroup) AS taxonGroup FROM survey_rows
    WHERE visit IS NOT NULL AND outcome IN ('detected', 'zero')
        AND (coalesce(taxonRank, 'species') IN ('species', 'aggregate') OR outcome = 'zero')
    GROUP BY taxon
), listed AS (
    SELECT taxon, coalesce(min(known.taxonGroup), (SELECT min(taxonGroup) FROM recorded), 'all') AS taxonGroup
    FROM unnest(getvariable('survey_taxa')::VARCHAR[]) AS given(taxon)
    LEFT JOIN (SELECT DISTINCT taxon, taxonGroup FROM records) AS known USING (taxon)
    GROUP BY taxon
)
SELECT *, (row_number() OVER (ORDER BY taxon) - 1)::INTEGER AS taxon_id
FROM (FROM listed UNION ALL FROM recorded WHERE NOT EXISTS (FROM listed));

CREATE OR REPLACE TABLE survey_outcomes AS
SELECT taxon_id, visit, protocol, bool_or(outcome = 'detected') AS detected,
    bool_or(outcome = 'unsettled') AND NOT detected AS unsettled,
    sum(individualCount) FILTER (outcome = 'detected' AND individualCount > 0) AS individuals
FROM survey_rows JOIN survey_taxa USING (taxon)
WHERE visit IS NOT NULL AND outcome IN ('detected', 'unsettled', 'zero')
GROUP BY taxon_id, visit, protocol;

-- A bat transect does not look for birds, so each method answers only for the taxa that it has recorded.
-- A complete list answers for all of its survey's taxa.
CREATE OR REPLACE TABLE survey_scopes AS
WITH protocols AS (
    SELECT DISTINCT protocol, source, method, complete FROM survey_visits WHERE states_zeros IS NOT TRUE
), recorded AS (
    SELECT DISTINCT taxon_id, source, method FROM survey_outcomes JOIN protocols USING (protocol) WHERE NOT unsettled
)
SELECT taxon_id, protocol FROM recorded JOIN protocols
ON recorded.source = protocols.source AND (complete OR recorded.method IS NOT DISTINCT FROM protocols.method)
UNION
SELECT taxon_id, protocol FROM survey_taxa, protocols WHERE len(getvariable('survey_taxa')::VARCHAR[]) > 0;
