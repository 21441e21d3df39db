# Darwin Core in any letter case. A term that is not listed here is looked for under its own name.
name: Darwin Core
extends: plain
recognised_by:
  - [decimalLatitude]
  - [occurrenceID]
  - [eventID, eventDate]
  - [scientificName, eventDate]
keys: [occurrenceID]
volatile: [modified]
terms:
  scientificName:
    - coalesce({scientificName}, nullif(concat_ws(' ', {genus}, {specificEpithet}, {infraspecificEpithet?}), ''))
    - scientificName
    - nullif(concat_ws(' ', {genus}, {specificEpithet}, {infraspecificEpithet?}), '')
    - verbatimScientificName
  verbatimScientificName: ["coalesce({verbatimScientificName?}, {verbatimIdentification?})"]
  decimalLatitude: ["coalesce({decimalLatitude}, {verbatimLatitude?})", verbatimLatitude]
  decimalLongitude: ["coalesce({decimalLongitude}, {verbatimLongitude?})", verbatimLongitude]
  countryCode: ["coalesce({countryCode?}, {country?})"]
  locality: ["coalesce({locality?}, {verbatimLocality?})"]
  hidden:
    - hidden
    - >-
      regexp_matches(concat_ws(' ', {informationWithheld?}, {dataGeneralizations?}),
        '(?i)coordinat|coordonn|coorden|locat|localit|locali[sz]a|georef|sensitiv|obscur|blur|grid|generali[sz]ed')
  eventDate: [eventDate, earliestDateCollected]
  endDate: [eventDateEnd, endDate, latestDateCollected]
  individualCount:
    - >-
      coalesce({individualCount?}, CASE
        WHEN {organismQuantityType?} ILIKE 'individ%' OR try_cast({organismQuantity} AS DOUBLE) = 0
        THEN {organismQuantity} END)
    - individualCount
  captive:
    - captive
    - >-
      regexp_matches(concat_ws(' ', {degreeOfEstablishment?}, {establishmentMeans?}, {captive_cultivated?}),
        '(?i)\b(captive|cultivated|managed|planted|true)\b')
  dataset: ["coalesce({datasetKey?}, {datasetID?}, {datasetName?})"]
  link: ["coalesce({references?}, {link?}, {url?})"]
values:
  geodeticDatum:
    {NAD27: "EPSG:4267", ED50: "EPSG:4230", OSGB36: "EPSG:4277", AGD66: "EPSG:4202",
     AGD84: "EPSG:4203", TWD67: "EPSG:3821"}
