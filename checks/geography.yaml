transposed_coordinates:
  effect: review
  requires: [transposed]
  when: transposed
  reason: >-
    Latitude {plain(decimalLatitude)}, longitude {plain(decimalLongitude)} is out of place. {likely_fix}
  explanation: >-
    Flags a place that is far from where it should be, and gets there when the axes are swapped or a sign is changed.
    It should be in its stated country, else in the study region, else among the bulk of the records. The fix is
    offered, never applied: check it against the locality and correct the source.
  bdq: AMENDMENT_COORDINATES_TRANSPOSED

outside_country:
  effect: review
  requires: [distance_from_country_m]
  thresholds: {map_error_m: 5000, waters_m: 370400}
  when: distance_from_country_m > place_error_m + if(country_at_place IS NULL, waters_m, map_error_m)
  reason: >-
    The place is {coalesce('in ' || country_at_place, 'at sea')}, {metres(distance_from_country_m)} from the stated
    country, {countryCode}; {metres(place_error_m + if(country_at_place IS NULL, waters_m, map_error_m))} is allowed.
  explanation: >-
    Flags a place in another country than the record states, by more than its own uncertainty and the map's error.
    A country includes its overseas territories and 200 nautical miles of sea. Either the country or the coordinates
    are wrong; the locality usually tells which.
  bdq: VALIDATION_COORDINATES_COUNTRYCODE_CONSISTENT

unknown_country:
  effect: note
  requires: [verbatimCountry]
  when: countryCode IS NULL AND upper(verbatimCountry) NOT IN ('XZ', 'ZZ')
  reason: The country "{verbatimCountry}" is not a known name or code.
  explanation: >-
    Flags a country that cannot be recognised, so that the place is not compared with it. Write its ISO code, such
    as FR. XZ (high seas) and ZZ (unknown) pass.

outside_region:
  effect: exclude
  requires: [distance_from_region_m]
  thresholds: {map_error_m: 500}
  when: distance_from_region_m > place_error_m + map_error_m
  reason: >-
    The place is {metres(distance_from_region_m)} outside the study region;
    {metres(place_error_m + map_error_m)} is allowed.
  explanation: >-
    Flags a place outside the polygons of the setting `region`, by more than its own uncertainty and the outline's
    error. The record may be true, but the model has no background there. To use it, widen the region.

at_sea:
  effect: review
  requires: [distance_from_land_m, land_taxon]
  thresholds: {map_error_m: 5000}
  when: land_taxon AND distance_from_land_m > place_error_m + map_error_m
  reason: >-
    The place is at sea, {metres(distance_from_land_m)} from land; {metres(place_error_m + map_error_m)} is allowed for
    a land taxon.
  explanation: >-
    Flags a land taxon offshore by more than the record's uncertainty and the map's error. Lakes count as land. The
    checklist's `marine` column says which taxa go to sea; without it, the other records of the taxon and its group do.
    Correct the place, accept a migrant seen from a ship, or mark the taxon as marine.
  bdq: VALIDATION_COORDINATES_TERRESTRIALMARINE

country_centroid:
  effect: review
  requires: [place_error_m]
  thresholds: {exact_m: 20, max_m: 5000, max_chance: 0.01}
  when: distance_to_centroid_m <= exact_m OR (distance_to_centroid_m <= max_m AND landmark_chance <= max_chance)
  reason: >-
    The place is {metres(distance_to_centroid_m)} from the centre of {landmark}, closer than chance explains.
  explanation: >-
    Flags a place at the centre of a country, where geocoders put a record that names only the country. People also
    live there, so the more places are recorded around the centre, the closer a record must be. Reject it unless the
    locality confirms it.
  bdq: ISSUE_COORDINATES_CENTEROFCOUNTRY

capital_point:
  effect: review
  requires: [place_error_m]
  thresholds: {exact_m: 10, max_m: 100}
  when: distance_to_capital_m <= greatest(exact_m, least(max_m, coordinateUncertaintyInMeters))
  reason: The place is {metres(distance_to_capital_m)} from the point that gazetteers give for {landmark}.
  explanation: >-
    Flags the very point that stands for a capital, where geocoders put a record that names only the city or its
    museum. The rest of the city passes, as does a precise record beside the point. Reject it unless the locality
    confirms it.

listed_place:
  effect: review
  requires: [in_gazetteer]
  when: in_gazetteer
  reason: The place is at {listed_as}, which the gazetteer lists.
  explanation: >-
    Flags a place listed in `geography.gazetteer`, such as a zoo, a botanical garden or a museum. The record may be of
    a captive, or give the address of a collection. Accept it if it is of a wild visitor.
