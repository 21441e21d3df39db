-- A team has the class of its best member. Someone who is known, but has no record in the group, is a novice in it.
CREATE OR REPLACE TABLE observer_teams AS
WITH teams AS (
    SELECT DISTINCT observer_id, taxonGroup FROM records
    UNION
    SELECT observer_id, taxonGroup FROM (SELECT DISTINCT source, observer_id FROM empty_visits)
    JOIN (SELECT DISTINCT source, taxonGroup FROM records WHERE source IN (SELECT source FROM empty_visits))
    USING (source)
)
SELECT observer_id, taxonGroup, array_to_string(list_sort(list(observer)), ' | ') AS observer,
    coalesce(max(observers.level), 0) AS level,
    ['novice', 'intermediate', 'expert'][coalesce(max(observers.level), 0) + 1] AS observer_class
FROM teams JOIN observer_members USING (observer_id) LEFT JOIN observers USING (observer, taxonGroup)
GROUP BY observer_id, taxonGroup
