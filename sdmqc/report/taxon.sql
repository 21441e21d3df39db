-- What the page of each taxon shows. Lists are capped, so that a page stays quick however many records there are.
WITH places AS (
    SELECT taxon, list({kind: kind, x: [point.x FOR point IN points], y: [point.y FOR point IN points]}) AS places
    FROM (
        SELECT taxon, kind, arg_min({x: round(x, 4), y: round(y, 4)}, hash(x, y), 5000) AS points
        FROM (
            SELECT taxon, if(role = 'opportunistic', 'accepted', 'benchmark') AS kind,
                arg_min(decimalLongitude, row_id) AS x, arg_min(decimalLatitude, row_id) AS y
            FROM records JOIN (SELECT taxon, accepted > 5000 AS summarised FROM taxa) USING (taxon)
            WHERE status = 'accepted' AND occurrenceStatus = 'present' AND square IS NOT NULL
            GROUP BY taxon, kind, if(summarised, hash(square), hash(cell))
        ) GROUP BY ALL
    ) GROUP BY ALL
),
doubted AS (
    SELECT taxon, arg_min(
        {record_id: record_id, status: status, date: date_start, reasons: reasons,
         longitude: decimalLongitude, latitude: decimalLatitude},
        coalesce(review_rank, 1e12 + row_id), 500
    ) AS doubts
    FROM records JOIN doubts USING (record_id) WHERE status <> 'accepted' GROUP BY ALL
),
months AS (
    SELECT taxon, list({month: month, accepted: accepted, review: review}) AS months FROM (
        SELECT taxon, month(date_start) AS month,
            count(*) FILTER (status = 'accepted') AS accepted, count(*) FILTER (status = 'review') AS review
        FROM records WHERE occurrenceStatus = 'present' AND date_end - date_start <= 31 GROUP BY ALL
    ) GROUP BY ALL
),
traces AS (
    SELECT taxon, {steps: list(step ORDER BY step), values: list(round(best, 3) ORDER BY step)} AS trace
    FROM (SELECT *, max(objective) OVER (PARTITION BY taxon ORDER BY step) AS best FROM annealing_trace)
    GROUP BY ALL
),
likelihoods AS (
    SELECT taxon, list({kind: kind, count: count, quantiles: quantiles} ORDER BY kind = 'other', kind) AS likelihoods
    FROM (
        SELECT taxon, count(*) AS count,
            CASE WHEN role <> 'opportunistic' THEN 'benchmark' WHEN benchmark_selected THEN 'selected' ELSE 'other' END AS kind,
            quantile_cont(ln(greatest(benchmark_likelihood, 1e-9)), [0.05, 0.25, 0.5, 0.75, 0.95]) AS quantiles
        FROM records WHERE benchmark_likelihood IS NOT NULL GROUP BY ALL
    ) GROUP BY ALL
),
selections AS (
    SELECT taxon, CASE WHEN status = 'annealed'
        THEN format('The annealing selected {:,} of {:,} records against benchmark records in {:,} cells. ',
            selected, candidates, benchmark_cells) || 'It marks the most typical records, and does not make the others wrong.'
        ELSE 'Not annealed. ' || reason END AS annealing
    FROM annealing
),
sites AS (
    SELECT taxon, count(*) FILTER (status = 'absent') AS absences,
        arg_max(
            {site: locationID, season: season, status: status, visits: visits, needed: visits_needed,
             detection: round(detection_probability, 4), longitude: round(decimalLongitude, 4), latitude: round(decimalLatitude, 4)},
            (status = 'unconfirmed', detection_probability), getvariable('sites_listed')
        ) AS sites
    FROM (
        FROM site_status QUALIFY season IS NOT DISTINCT FROM max(season) OVER (PARTITION BY locationID, taxon)
    ) WHERE status <> 'present' GROUP BY ALL
)
SELECT *, accepted > 5000 AS summarised FROM taxa
LEFT JOIN places USING (taxon) LEFT JOIN doubted USING (taxon) LEFT JOIN months USING (taxon)
LEFT JOIN traces USING (taxon) LEFT JOIN likelihoods USING (taxon) LEFT JOIN selections USING (taxon)
LEFT JOIN sites USING (taxon)
