# Faune-France and the ornitho portals: the JSON export, flattened, and the flat one.
name: Biolovision
extends: darwin_core
recognised_by: [[species.latin_name], [ID_SIGHTING]]
keys: [observers.id_universal, observers.id_sighting, ID_UNIVERSAL, ID_SIGHTING]
volatile:
  [observers.is_exported, observers.export_date.@timestamp, observers.export_date.@offset, observers.export_date.@notime,
   observers.export_date.@ISO8601, "observers.export_date.#text", UPDATE_DATE, EXPORT_DATE]
day_first: true
terms:
  scientificName: [species.latin_name, LATIN_SPECIES]
  vernacularName: [species.name, NAME_SPECIES]
  taxonGroup: [TAXONOMY_NAME]
  class: ["CASE WHEN {species.taxonomy} = '1' THEN 'Aves' END"]
  identificationVerificationStatus:
    - >-
      coalesce({observers.admin_hidden_type?}, {ADMIN_HIDDEN_TYPE?},
        CASE WHEN coalesce({observers.admin_hidden?}, {ADMIN_HIDDEN?}) <> '0' THEN 'question' END)
  decimalLatitude: ["coalesce({observers.coord_lat?}, {place.coord_lat?}, {COORD_LAT?})"]
  decimalLongitude: ["coalesce({observers.coord_lon?}, {place.coord_lon?}, {COORD_LON?})"]
  coordinateUncertaintyInMeters: [observers.precision, PRECISION]
  countryCode: [place.country]
  locality: [place.name]
  hidden: [observers.hidden, HIDDEN]
  eventDate: [date.@ISO8601]
  recordedBy:
    - CASE WHEN coalesce({observers.anonymous?}, '0') = '0' THEN {observers.name} END
    - CASE WHEN coalesce({ANONYMOUS?}, '0') = '0' THEN nullif(concat_ws(' ', {NAME}, {SURNAME?}), '') END
  recordedByID: [observers.@uid, observers.@id, ID_OBSERVER]
  # A count of 0 with NO_VALUE is a presence that nobody counted.
  individualCount:
    - CASE WHEN {observers.estimation_code?} IS DISTINCT FROM 'NO_VALUE' THEN {observers.count} END
    - CASE WHEN coalesce({ESTIMATION_CODE?}, '') NOT IN ('NO_VALUE', '×', 'x') THEN {TOTAL_COUNT} END
  occurrenceRemarks: [observers.comment, COMMENT]
  eventID: ["nullif(coalesce({observers.id_form?}, {form.@id?}, {ID_FORM?}), '0')"]
  locationID: [place.@id, ID_PLACE]
  complete_list: [form.full_form, FULL_FORM]
values:
  identificationVerificationStatus: {incomplete: doubtful, question: doubtful, refused: rejected}
  # Precision is a category. These radii are sdmqc's own estimates; a precise point has no stated uncertainty.
  coordinateUncertaintyInMeters:
    {precise: "", subplace_precise: "", object_precise: "", polygone_precise: "", transect_precise: "",
     garden: 100, object: 100, subplace: 500, square: 707, place: 750, imprecise: 1000, water: 1000, polygone: 1000,
     transect: 1000, municipality: 5000}
