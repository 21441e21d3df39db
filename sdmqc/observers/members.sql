-- Where a source identifies people by number, the user's table may still name them as they are written.
CREATE OR REPLACE TABLE observer_members AS
WITH written AS (
    SELECT DISTINCT observer_id, recordedBy FROM records UNION SELECT DISTINCT observer_id, recordedBy FROM empty_visits
), members AS (
    SELECT observer_id, unnest(string_split(observer_id, ' | ')) AS member,
        CASE WHEN NOT contains(observer_id, ' | ') THEN recordedBy END AS name
    FROM written
)
SELECT DISTINCT observer_id, coalesce(min(by_id.person), min(by_name.person), member) AS observer
FROM members
LEFT JOIN observer_aliases AS by_id ON by_id.key = observer_key(member)
LEFT JOIN observer_aliases AS by_name ON by_name.key = observer_key(members.name)
GROUP BY observer_id, member
