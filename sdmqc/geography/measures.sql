-- `places` holds what measures.py found for each record. This adds each record's allowance and draws the conclusions.
WITH placed AS NOT MATERIALIZED (
    SELECT places.*, taxon, taxonGroup, marine, decimalLatitude, decimalLongitude,
        -- Half the diagonal of the box of places that round to these digits.
        CASE WHEN on_earth THEN
            111195 / 2 / pow(10, coordinate_decimals) * sqrt(1 + pow(cos(radians(decimalLatitude)), 2))
        END AS rounding_m,
        CASE WHEN on_earth THEN
            least(greatest(0, coordinateUncertaintyInMeters, rounding_m, lattice_m / sqrt(2)), 2e7)
        END AS place_error_m,
        distance_from_home_m > coalesce(place_error_m, 0)
            + if(home = 'country' AND country_at_place IS NOT NULL, {map_error_m}, {waters_m}) AS stray,
        stray AND slip >= 0 AS surely_slipped
    FROM places JOIN records USING (row_id)
),

-- Which taxa go to sea. A record just off the map's coast may be on the shore, so it counts as half wet.
wet_places AS (
    SELECT taxon, count(*) AS off_land, sum(if(distance_from_land_m > {map_error_m}, 1, 0.5)) AS wet
    FROM placed WHERE distance_from_land_m > 0 AND NOT surely_slipped
    GROUP BY taxon, decimalLatitude, decimalLongitude
),
wet_taxa AS (
    SELECT taxon, sum(off_land) AS off_land, sum(wet) AS wet, max(wet) AS wettest FROM wet_places GROUP BY ALL
),
taxa AS (
    FROM (SELECT taxon, taxonGroup, count(decimalLatitude) AS total FROM records GROUP BY ALL)
    LEFT JOIN wet_taxa USING (taxon)
),
-- The wettest place is left out, so that one wrong place cannot vouch for itself, unless there is no land at all.
taxon_groups AS (
    SELECT taxonGroup,
        if(sum(off_land) = sum(total), 1, (sum(wet) - max(wettest)) / (sum(total) - max(wettest) + 5)) AS wet_share
    FROM taxa GROUP BY ALL
),
-- The group weighs as much as five records, so it decides for a rare taxon.
seagoing AS (
    SELECT taxon, (wet - wettest + 5 * wet_share) / (total - wettest + 5) >= {marine_share} AS goes_to_sea
    FROM taxa JOIN taxon_groups USING (taxonGroup)
),

landmarks AS (
    SELECT row_id, unnest(arg_min(struct_pack(kind, name, distance_m, chance), (distance_m, kind, name)))
    FROM by_landmark GROUP BY row_id
)

SELECT row_id,
    rounding_m::INTEGER AS rounding_m, -- How far the rounding of the degrees may have moved the place.
    lattice_m::INTEGER AS lattice_m, -- The side of the grid that the place lies on; 0 if on none.
    place_error_m::INTEGER AS place_error_m, -- The larger of the uncertainty and what those two imply.
    distance_from_land_m::INTEGER AS distance_from_land_m,
    NOT coalesce(marine, goes_to_sea, false) AS land_taxon,
    CASE WHEN on_earth AND home = 'country' THEN distance_from_home_m::INTEGER END AS distance_from_country_m,
    country_at_place, -- Null at sea.
    stray, -- Far from its stated country, else the study region, else the bulk of the records.
    -- In a country's own waters a slip is likely only for a land taxon.
    CASE WHEN surely_slipped OR (slip >= 0 AND land_taxon AND distance_from_land_m > place_error_m + {map_error_m})
        THEN concat(
            remedy, ' gives ', north * if(swap, decimalLongitude, decimalLatitude) + 0,
            ', ', east * if(swap, decimalLatitude, decimalLongitude) + 0,
            ', in the ', if(home = 'country', 'stated country', home), '.'
        )
    END AS likely_fix,
    CASE WHEN on_earth AND distance_from_home_m IS NOT NULL THEN likely_fix IS NOT NULL END AS transposed,
    landmarks.name AS landmark, -- The nearest centroid or capital, if one is within 10 km.
    CASE WHEN kind = 'centroid' THEN landmarks.distance_m::INTEGER END AS distance_to_centroid_m,
    CASE WHEN kind = 'capital' THEN landmarks.distance_m::INTEGER END AS distance_to_capital_m,
    landmarks.chance::FLOAT AS landmark_chance -- How many of the places around it chance would put this close.
FROM placed LEFT JOIN seagoing USING (taxon) LEFT JOIN slips USING (slip) LEFT JOIN landmarks USING (row_id)
