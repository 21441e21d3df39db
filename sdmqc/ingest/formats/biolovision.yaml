# Faune-France and the ornitho portals. Their JSON export is flattened to these headers.
name: Biolovision
extends: darwin_core
recognised_by: [[ID_SIGHTING]]
keys: [ID_UNIVERSAL, ID_SIGHTING]
volatile: [UPDATE_DATE, EXPORT_DATE, IS_EXPORTED]
day_first: true
terms:
  scientificName: [LATIN_SPECIES]
  vernacularName: [NAME_SPECIES]
  taxonGroup: [TAXONOMY_NAME]
  family: [FAMILY_NAME]
  identificationVerificationStatus:
    - coalesce({ADMIN_HIDDEN_TYPE?}, CASE WHEN is_yes({ADMIN_HIDDEN?}) THEN 'question' END)
  decimalLatitude: [COORD_LAT]
  decimalLongitude: [COORD_LON]
  coordinateUncertaintyInMeters: [PRECISION]
  recordedBy:
    - >-
      CASE WHEN is_yes({ANONYMOUS?}) IS NOT TRUE
      THEN coalesce({OBSERVER?}, nullif(concat_ws(' ', {NAME?}, {SURNAME?}), '')) END
  recordedByID: [ID_UNIVERSAL_OBSERVER, ID_OBSERVER]
  # A count of 0 with NO_VALUE is a presence that nobody counted.
  individualCount:
    - CASE WHEN coalesce(lower({ESTIMATION_CODE?}), '') NOT IN ('no_value', '×', 'x') THEN {TOTAL_COUNT} END
  eventID: ["nullif({ID_FORM}, '0')"]
  locationID: [ID_PLACE]
  complete_list: [FULL_FORM]
values:
  identificationVerificationStatus: {incomplete: doubtful, question: doubtful, refused: rejected}
  # Precision is a category. These radii are sdmqc's own estimates; a precise point has no stated uncertainty.
  coordinateUncertaintyInMeters:
    {precise: "", subplace_precise: "", object_precise: "", polygone_precise: "", transect_precise: "",
     garden: 100, object: 100, subplace: 500, square: 707, place: 750, imprecise: 1000, water: 1000, polygone: 1000,
     transect: 1000, municipality: 5000,
     # Spreadsheets give the category in the portal's language.
     jardin: 100, garten: 100, lieu-dit: 750, ort: 750, commune: 5000, gemeinde: 5000}
