SELECT status, count(*) AS sites FROM site_status GROUP BY status ORDER BY status
