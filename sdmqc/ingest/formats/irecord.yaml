# iRecord and other Indicia sites.
name: iRecord
extends: darwin_core
recognised_by: [[RecordKey, Taxon], [TaxonVersionKey, Taxon], [Output map ref]]
keys: [RecordKey, ID]
volatile: [Last edited on date, Automated checks]
day_first: true
terms:
  scientificName: [Taxon]
  identificationQualifier: ["CASE WHEN {Recorder certainty} ILIKE 'uncertain' THEN {Recorder certainty} END"]
  identificationVerificationStatus:
    - >-
      CASE WHEN {Verification status 1} ILIKE 'unconfirmed' AND {Query?} IN ('Q', 'Queried') THEN 'Queried'
      ELSE {Verification status 1} || coalesce(' - ' || {Verification status 2?}, '') END
  gridReference: ["coalesce({Output map ref?}, {Original map ref?})"]
  coordinateUncertaintyInMeters: [Precision]
  hidden:
    - >-
      coalesce(lower({Sensitive?}) NOT IN ('false', 'f', 'no', '0'), false)
        OR {Sensitive output map ref?} IS NOT NULL OR {Sensitive site?} IS NOT NULL
  eventDate: [Date from, Date interpreted]
  occurrenceStatus: ["CASE WHEN lower({Zero abundance}) IN ('true', 't', 'yes', '1') THEN 'absent' END"]
  individualCount: [Count of sex or stage]
  dataset: [Source]
  samplingProtocol: [Sample method]
values:
  identificationVerificationStatus:
    {V: accepted, V1: accepted, V2: accepted, C: unconfirmed, C3: unconfirmed, R: rejected, R4: rejected, R5: rejected}
