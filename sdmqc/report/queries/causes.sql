SELECT cause, count(*) AS records FROM tonight GROUP BY cause ORDER BY records DESC, cause
