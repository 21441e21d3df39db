missing_coordinates:
  effect: reject
  when: (decimalLatitude IS NULL OR decimalLongitude IS NULL) AND NOT (role = 'survey' AND locationID IS NOT NULL)
  reason: >-
    {CASE WHEN coalesce(verbatimLatitude, verbatimLongitude) IS NOT NULL
    THEN concat('Latitude "', verbatimLatitude, '" and longitude "', verbatimLongitude, '" cannot be read as a place.')
    WHEN hidden THEN 'The source hides the place and gives no public coordinates.'
    ELSE 'The record has no coordinates.' END}
  explanation: >-
    Flags a record whose latitude or longitude is absent or unreadable, even if its source withholds them on purpose.
    It cannot be put on a map. Add the coordinates at the source; if every record is flagged, map the columns in the
    settings.
  bdq: [VALIDATION_DECIMALLATITUDE_NOTEMPTY, VALIDATION_DECIMALLONGITUDE_NOTEMPTY]

unplaced_site:
  effect: exclude
  when: (decimalLatitude IS NULL OR decimalLongitude IS NULL) AND role = 'survey' AND locationID IS NOT NULL
  reason: Survey site {locationID} has no readable coordinates.
  explanation: >-
    Flags a survey record from a named site without coordinates. It still serves for detectability and absences, but a
    distribution model needs a place. Add the site's coordinates.

impossible_coordinates:
  effect: reject
  requires: [decimalLatitude, decimalLongitude]
  when: abs(decimalLatitude) > 90 OR abs(decimalLongitude) > 180
  reason: >-
    Latitude {plain(decimalLatitude)}, longitude {plain(decimalLongitude)} is past the limits of 90 and 180
    degrees.{coalesce(' ' || likely_fix, '')}
  explanation: >-
    Flags coordinates that are not on Earth. The axes are swapped, a decimal mark is lost, or the numbers are metres.
    Correct the record; if every record is flagged, give the source's projection in the settings.
  bdq: [VALIDATION_DECIMALLATITUDE_INRANGE, VALIDATION_DECIMALLONGITUDE_INRANGE]

zero_coordinates:
  effect: reject
  requires: [decimalLatitude, decimalLongitude]
  when: decimalLatitude = 0 AND decimalLongitude = 0
  reason: Latitude and longitude are both 0, which stands for no place.
  explanation: >-
    Flags the point 0, 0 in the Gulf of Guinea, which software writes when it has no position. The equator and the
    Greenwich meridian pass elsewhere. Find the real place.
  bdq: VALIDATION_COORDINATES_ZERO

equal_coordinates:
  effect: review
  requires: [decimalLatitude, decimalLongitude]
  thresholds: {min_decimals: 4}
  when: >-
    abs(decimalLatitude) = abs(decimalLongitude) AND decimalLatitude <> 0
    AND (coordinate_decimals >= min_decimals OR coalesce(stray, true))
  reason: Latitude {plain(decimalLatitude)} and longitude {plain(decimalLongitude)} have the same digits.
  explanation: >-
    Flags a latitude and longitude that differ at most in sign: one was probably copied over the other. In the stated
    country or among the other records, rounded coordinates may agree by chance and pass. Find the lost coordinate.
