FROM inputs ORDER BY source, file
