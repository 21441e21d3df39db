SELECT review_rank, review_stake, record_id, taxon, number, date_start, date_end, locality, square, recordedBy, link,
    decimalLatitude, decimalLongitude, reasons, checks
FROM records JOIN doubts USING (record_id) LEFT JOIN taxa USING (taxon)
WHERE review_rank <= 1000 ORDER BY review_rank
