# Observation.org, Waarneming.nl and Waarnemingen.be, exported in English.
name: Observation.org
extends: darwin_core
recognised_by: [[is certain, validation status], [is escape, lat], [obscurity, lat]]
keys: [id]
day_first: true
terms:
  vernacularName: [species name]
  taxonRank: [species type]
  identificationQualifier: ["CASE WHEN lower({is certain}) IN ('false', '0', 'no') THEN 'uncertain' END"]
  hidden:
    - >-
      coalesce(lower({obscurity?}) NOT IN ('0', '0.0', 'false'), false)
        OR ({embargo date?} IS NOT NULL AND coalesce(try(strptime({embargo date?}, '%Y-%m-%d')) >= current_date, true))
  captive: [is escape]
values:
  taxonRank: {multispecies: aggregate, synonym: ""}
  identificationVerificationStatus:
    {A: accepted, J: accepted, P: accepted, O: unconfirmed, I: doubtful, U: unconfirmed, N: rejected}
