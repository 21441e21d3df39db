# Simple downloads of every age, and the occurrence table of an archive.
name: GBIF
extends: darwin_core
recognised_by: [[gbifID]]
# Real downloads repeat occurrenceID.
keys: [gbifID]
volatile:
  [lastInterpreted, lastParsed, lastCrawled, crawlId, issue, isInCluster, taxonKey, acceptedTaxonKey, kingdomKey,
   phylumKey, classKey, orderKey, familyKey, genusKey, subgenusKey, speciesKey]
terms:
  # `species` is the accepted name in GBIF's backbone, where scientificName may be a synonym.
  acceptedNameUsage: [species]
  # GBIF has already converted the coordinates, and drops those that it cannot trust.
  decimalLatitude: [decimalLatitude]
  decimalLongitude: [decimalLongitude]
  geodeticDatum: []
  footprintWKT: []
