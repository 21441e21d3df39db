# MyEBirdData.csv, from "Download my data". A list's rows have no key of their own.
name: eBird personal export
extends: darwin_core
recognised_by: [[Submission ID, All Obs Reported]]
volatile: [Taxonomic Order, ML Catalog Numbers]
terms:
  class: ["CASE WHEN {Scientific Name} IS NOT NULL THEN 'Aves' END"]
  coordinateUncertaintyInMeters: ["nullif(round(1000 * number({Distance Traveled (km)})), 0)"]
  countryCode: ["left({State/Province}, 2)"]
  link: ["'https://ebird.org/checklist/' || {Submission ID}"]
  occurrenceRemarks: [Observation Details]
  eventID: [Submission ID]
  complete_list: [All Obs Reported]
