SELECT source, role, count(*) AS records, count(*) FILTER (status = 'accepted') AS accepted,
    count(*) FILTER (status = 'review') AS review, count(*) FILTER (status = 'rejected') AS rejected,
    count(*) FILTER (model_ready) AS model_ready, min(date_start) FILTER (status = 'accepted') AS first_day,
    max(date_end) FILTER (status = 'accepted') AS last_day
FROM records GROUP BY ALL ORDER BY ALL
