WITH placed AS NOT MATERIALIZED (
    SELECT places.*, taxon, taxonGroup, marine, decimalLatitude, decimalLongitude,
        -- Half the diagonal of the box of places that round to these digits.
        CASE WHEN on_earth THEN
            111195 / 2 / pow(10, coordinate_decimals) * sqrt(1 + pow(cos(radians(decimalLatitude)), 2))
        END AS rounding_m,
        CASE WHEN on_earth THEN
            greatest(0, coordinateUncertaintyInMeters, rounding_m, lattice_m / sqrt(2))
        END AS place_error_m,
        -- In a country's own waters a slip is likely only for a land taxon.
        slip >= 0 AND distance_from_home_m
            > coalesce(place_error_m, 0) + if(country_at_place IS NULL, {waters_m}, {map_error_m}) AS surely_slipped
    FROM places JOIN records USING (row_id)
),

-- Each cell counts once for a taxon. One just off the map's coast may be on the shore, so it counts as half at sea.
taxon_cells AS (
    SELECT taxon, taxonGroup,
        max(CASE WHEN distance_from_land_m > {map_error_m} THEN 1 WHEN distance_from_land_m > 0 THEN 0.5 ELSE 0 END) AS wet
    FROM placed
    WHERE on_earth AND NOT surely_slipped AND EXISTS (FROM places WHERE distance_from_land_m > 0)
    GROUP BY taxon, taxonGroup, round(decimalLatitude * 100)::INTEGER, round(decimalLongitude * 100)::INTEGER
),
taxa AS (SELECT taxon, taxonGroup, count(*) AS cells, sum(wet) AS wet FROM taxon_cells GROUP BY ALL),
taxon_groups AS (
    SELECT taxonGroup, if(sum(wet) = sum(cells), 1, greatest(sum(wet) - 1, 0) / (sum(cells) + 5)) AS wet_share
    FROM taxa GROUP BY ALL
),
-- One place at sea is left out, so that it cannot vouch for itself. The group weighs as much as five places.
seagoing AS (
    SELECT taxon, (greatest(wet - 1, 0) + 5 * wet_share) / (cells - 1 + 5) >= {marine_share} AS goes_to_sea
    FROM taxa JOIN taxon_groups USING (taxonGroup)
)

SELECT row_id, rounding_m, lattice_m, place_error_m,
    distance_from_land_m, country_at_place,
    CASE WHEN on_earth THEN distance_from_country_m END AS distance_from_country_m,
    distance_from_region_m,
    NOT coalesce(marine, goes_to_sea, false) AS land_taxon,
    CASE WHEN surely_slipped OR (slip >= 0 AND land_taxon AND distance_from_land_m > place_error_m + {map_error_m})
        THEN concat(
            remedy, ' gives ', north * if(swap, decimalLongitude, decimalLatitude) + 0,
            ', ', east * if(swap, decimalLatitude, decimalLongitude) + 0, ', ', home, '.'
        )
    END AS likely_fix,
    CASE WHEN on_earth AND distance_from_home_m IS NOT NULL THEN likely_fix IS NOT NULL END AS transposed,
    centroid AS centroid_of, distance_to_centroid_m, centroid_chance,
    capital, distance_to_capital_m,
    gazetteer_place, CASE WHEN on_earth THEN gazetteer_place IS NOT NULL END AS in_gazetteer
FROM placed LEFT JOIN seagoing USING (taxon) LEFT JOIN slips USING (slip)
