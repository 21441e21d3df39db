SELECT observers.*, coalesce(review, 0) AS review
FROM (FROM observers ORDER BY records DESC, observer, taxonGroup LIMIT 500) AS observers
LEFT JOIN (SELECT observer, taxonGroup, count(*) AS review FROM records WHERE status = 'review' GROUP BY ALL)
    USING (observer, taxonGroup)
ORDER BY records DESC, observer
