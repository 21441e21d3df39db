FROM quarantine ORDER BY file, line LIMIT 200
