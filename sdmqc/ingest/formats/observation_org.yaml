# Observation.org, Waarneming.nl and Waarnemingen.be, exported in English or Dutch.
name: Observation.org
extends: darwin_core
recognised_by: [[is certain, validation status], [is escape, lat], [obscurity, lat], [validatiestatus, lat]]
keys: [id]
day_first: true
terms:
  vernacularName: [species name, naam]
  taxonRank: [species type]
  identificationQualifier: ["CASE WHEN NOT is_yes(coalesce({is certain?}, {is zeker?})) THEN 'uncertain' END"]
  hidden:
    - >-
      coalesce(lower(coalesce({obscurity?}, {vervaging?})) NOT IN ('0', '0.0', 'false'), false)
        OR coalesce(
          try(strptime(coalesce({embargo date?}, {embargo datum?}), '%Y-%m-%d')) >= current_date,
          coalesce({embargo date?}, {embargo datum?}) IS NOT NULL)
  captive: [is escape]
values:
  taxonRank: {multispecies: aggregate, synonym: ""}
  identificationVerificationStatus:
    {A: accepted, J: accepted, P: accepted, O: unconfirmed, I: doubtful, U: unconfirmed, N: rejected}
