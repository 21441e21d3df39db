FROM gate ORDER BY passed
