CREATE OR REPLACE TABLE observers AS
WITH counted AS NOT MATERIALIZED (
    FROM records JOIN measured_verdict USING (row_id) WHERE status <> 'rejected'
), years AS (
    SELECT observer_id, taxonGroup, year(date_start) AS year, count(*) AS records FROM counted GROUP BY ALL
), finds AS (
    -- A name without a rank is a code, which stands for a species.
    SELECT observer_id, taxonGroup, hash(taxon) AS taxon FROM counted
    WHERE status = 'accepted' AND occurrenceStatus = 'present' AND coalesce(taxonRank, 'species') = 'species'
), groups AS (
    SELECT taxonGroup, count(DISTINCT taxon) AS group_species
    FROM (SELECT DISTINCT taxonGroup FROM years)
    LEFT JOIN (SELECT DISTINCT taxonGroup, taxon FROM finds) USING (taxonGroup)
    GROUP BY ALL
), experience AS (
    FROM (
        SELECT observer, taxonGroup, sum(records) AS records, count(DISTINCT year) AS years_active
        FROM years JOIN observer_members USING (observer_id) GROUP BY ALL
    ) LEFT JOIN (
        SELECT observer, taxonGroup, count(DISTINCT taxon) AS species
        FROM finds JOIN observer_members USING (observer_id) GROUP BY ALL
    ) USING (observer, taxonGroup)
), listed AS (
    -- A row for one group outranks a row for all groups.
    SELECT observer, groups.taxonGroup, bool_or(permit) AS permit,
        arg_max(level, roster.taxonGroup IS NOT NULL) AS fixed
    FROM observer_roster AS roster
    JOIN groups ON coalesce(lower(roster.taxonGroup) = lower(groups.taxonGroup), true)
    WHERE observer IN (SELECT observer FROM observer_members)
    GROUP BY ALL
), levels AS (
    SELECT observer, taxonGroup, coalesce(records, 0) AS records, coalesce(years_active, 0) AS years_active,
        coalesce(species, 0) AS species, group_species, coalesce(permit, false) AS permit, fixed,
        CASE WHEN species >= least($expert_species, $expert_share * group_species) THEN 2
             WHEN species >= least($intermediate_species, $intermediate_share * group_species) THEN 1
             ELSE 0 END AS by_species,
        CASE WHEN years_active >= $expert_years THEN 2 WHEN years_active >= $intermediate_years THEN 1
             ELSE 0 END AS by_years,
        -- An expert's list makes a newcomer intermediate, unless the group is so small that any list would.
        greatest(least(by_species, by_years), (by_species = 2 AND species >= 5)::INTEGER) AS earned
    FROM experience FULL JOIN listed USING (observer, taxonGroup) JOIN groups USING (taxonGroup)
)
SELECT * EXCLUDE (fixed, by_species, by_years, earned),
    coalesce(fixed, least(earned + permit::INTEGER, 2)) AS level,
    ['novice', 'intermediate', 'expert'][level + 1] AS observer_class,
    CASE WHEN fixed IS NOT NULL THEN 'fixed' WHEN permit AND earned < 2 THEN 'permit' ELSE 'experience' END AS basis
FROM levels
ORDER BY observer, taxonGroup
