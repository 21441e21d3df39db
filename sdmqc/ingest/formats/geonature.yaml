# The export of the synthèse, with SINP's labels or codes.
name: GeoNature
extends: darwin_core
recognised_by: [[id_synthese], [cd_nom, date_debut], [cd_nom, nom_cite]]
keys: [id_synthese, uuid_perm_sinp]
volatile: [date_modification]
day_first: true
observer_separator: "[,|;]"
terms:
  occurrenceID: [uuid_perm_sinp]
  scientificName: ["coalesce({nom_valide?}, {nom_cite?})"]
  verbatimScientificName: [nom_cite]
  vernacularName: [nom_vernaculaire, nom_vern]
  taxonRank: [rang_taxo]
  identificationVerificationStatus: [niveau_validation]
  # The centroid of a line or a polygon is not a place to the metre: the shape gives the uncertainty.
  decimalLatitude: ["CASE WHEN coalesce({geometrie_wkt_4326?} ILIKE 'POINT%', true) THEN {y_centroid_4326} END"]
  decimalLongitude: ["CASE WHEN coalesce({geometrie_wkt_4326?} ILIKE 'POINT%', true) THEN {x_centroid_4326} END"]
  footprintWKT: [geometrie_wkt_4326]
  coordinateUncertaintyInMeters: [precision_geographique]
  locality: ["coalesce({nom_lieu?}, {communes?})"]
  hidden:
    - >-
      coalesce(lower({floutage_dee?}) = 'oui'
        OR NOT regexp_matches({niveau_sensibilite?}, '(?i)^(0|non sensible|maximale|pr.cis)')
        OR NOT regexp_matches({niveau_precision_diffusion?}, '(?i)^(0|5|standard|pr.cis)'), false)
  eventDate: [date_debut, date_min]
  endDate: [date_fin, date_max]
  occurrenceStatus: [statut_observation]
  individualCount: ["coalesce(nullif({nombre_min?}, '0'), {nombre_max?}, {nombre_min?})"]
  captive: ["regexp_matches({naturalite}, '(?i)^(cultiv|plant|[23]$)')"]
  occurrenceRemarks: [comment_occurrence]
  dataset: [jdd_uuid, jdd_nom]
  eventID: [uuid_perm_grp_sinp]
  samplingProtocol: [technique_observation]
values:
  taxonRank: {ES: species, SSES: species, VAR: species, FO: species, AGES: aggregate, GN: genus, SSGN: genus,
              TR: higher, SBFM: higher, FM: higher, OR: higher, CL: higher, PH: higher, KD: higher}
  occurrenceStatus: {Pr: present, NSP: doubtful, Ne Sait Pas: doubtful}
  identificationVerificationStatus:
    {0: unconfirmed, 1: accepted, 2: accepted, 3: doubtful, 4: rejected, 5: unconfirmed, 6: unconfirmed,
     En attente de validation: unconfirmed, Certain - très probable: accepted, Probable: accepted, Douteux: doubtful,
     Invalide: rejected, Non réalisable: unconfirmed, Inconnu: unconfirmed}
