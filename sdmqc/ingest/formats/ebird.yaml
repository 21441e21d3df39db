# The basic data set and its sampling file, also with the underscores that auk writes.
name: eBird
extends: darwin_core
recognised_by: [[SAMPLING EVENT IDENTIFIER]]
keys: [GLOBAL UNIQUE IDENTIFIER]
volatile: [LAST EDITED DATE, TAXONOMIC ORDER]
terms:
  verbatimScientificName: [SUBSPECIES SCIENTIFIC NAME]
  taxonRank: [CATEGORY]
  class: ["CASE WHEN {SCIENTIFIC NAME} IS NOT NULL THEN 'Aves' END"]
  identificationVerificationStatus:
    - >-
      CASE
        WHEN lower({APPROVED}) IN ('1', 'true') THEN 'approved'
        WHEN {REASON?} ILIKE '%exotic%' THEN 'unconfirmed'
        WHEN lower({REVIEWED?}) IN ('1', 'true') THEN 'not accepted'
        WHEN {APPROVED} IS NOT NULL THEN 'queried'
      END
  # A travelling count has one point for its whole route.
  coordinateUncertaintyInMeters: ["nullif(round(1000 * try_cast({EFFORT DISTANCE KM} AS DOUBLE)), 0)"]
  eventDate: [OBSERVATION DATE]
  recordedBy: [OBSERVER ID]
  individualCount: [OBSERVATION COUNT]
  captive: ["coalesce({EXOTIC CODE} = 'X', false)"]
  link: ["'https://ebird.org/checklist/' || {SAMPLING EVENT IDENTIFIER}"]
  occurrenceRemarks: [SPECIES COMMENTS]
  # The copies of a shared list are one visit.
  eventID: ["coalesce({GROUP IDENTIFIER?}, {SAMPLING EVENT IDENTIFIER})"]
  locationID: [LOCALITY ID]
  samplingProtocol: [PROTOCOL NAME, PROTOCOL TYPE, OBSERVATION TYPE]
  sampleSizeValue: [DURATION MINUTES]
values:
  taxonRank: {spuh: genus, slash: aggregate, issf: species, domestic: species, intergrade: species}
