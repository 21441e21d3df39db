FROM deliveries ORDER BY source
