# The export of the synthèse, and those under SINP's long or short field names, with labels or codes.
name: GeoNature
extends: darwin_core
recognised_by: [[id_synthese], [cd_nom, date_debut], [cd_nom, nom_cite], [cd_nom, nomScientifiqueRef]]
keys: [id_synthese, uuid_perm_sinp, id_perm_sinp, idSINPOccTax, permId, identifiantPermanent]
volatile: [date_modification, dEEDateDerniereModification, dEEDateTransformation, meta_update_date, lastact]
day_first: true
observer_separator: "[,|;]"
terms:
  occurrenceID: [uuid_perm_sinp, id_perm_sinp, idSINPOccTax, permId, identifiantPermanent]
  scientificName: ["coalesce({nom_valide?}, {nomScientifiqueRef?}, {nom_cite?})"]
  verbatimScientificName: [nom_cite]
  vernacularName: [nom_vernaculaire, nom_vern]
  taxonRank: [rang_taxo]
  identificationVerificationStatus: [niveau_validation]
  # The centroid of a line or a polygon is not a place to the metre: the shape gives the uncertainty.
  decimalLatitude:
    - CASE WHEN coalesce({geometrie_wkt_4326?}, {wkt_4326?}, 'POINT') ILIKE 'POINT%' THEN {y_centroid_4326} END
  decimalLongitude:
    - CASE WHEN coalesce({geometrie_wkt_4326?}, {wkt_4326?}, 'POINT') ILIKE 'POINT%' THEN {x_centroid_4326} END
  footprintWKT: [geometrie_wkt_4326, wkt_4326, geometrie]
  coordinateUncertaintyInMeters:
    - precision_geographique
    - coalesce({precisionGeometrie?}, {precision?}, {precisionLocalisation?})
  locality: ["coalesce({nom_lieu?}, {communes?})"]
  hidden:
    - >-
      coalesce(lower(coalesce({floutage_dee?}, {dEEFloutage?}, {dEEFlou?})) = 'oui'
        OR NOT regexp_matches(
          coalesce({niveau_sensibilite?}, {sensiNiveau?}, {sensiNiv?}), '(?i)^(0|non sensible|maximale|pr.cis)')
        OR NOT regexp_matches(
          coalesce({niveau_precision_diffusion?}, {precision_diffusion?}, {diffusionNiveauPrecision?}, {difNivPrec?}),
          '(?i)^(0|5|standard|pr.cis|nsp)'), false)
  eventDate: [date_debut, date_min, jourDateDebut]
  endDate: [date_fin, date_max, jourDateFin]
  recordedBy: [observateurs, identiteObservateur]
  occurrenceStatus: [statut_observation, statObs]
  individualCount:
    - coalesce(nullif({nombre_min?}, '0'), {nombre_max?}, {nombre_min?})
    - coalesce(nullif({denombrementMin?}, '0'), {denombrementMax?}, {denombrementMin?})
    - coalesce(nullif({denbrMin?}, '0'), {denbrMax?}, {denbrMin?})
  captive: ["regexp_matches(coalesce({naturalite?}, {occNaturalite?}, {ocNat?}), '(?i)^(cultiv|plant|[23]$)')"]
  occurrenceRemarks: [comment_occurrence, obsDescription, obsDescr]
  dataset: [jdd_uuid, jdd_nom, jdd_id, idSINPJdd]
  eventID: [uuid_perm_grp_sinp, idSINPRegroupement, permIdGrp]
  samplingProtocol: [technique_observation]
values:
  # OpenObs says what a point stands for. The radius of a commune is sdmqc's own estimate.
  coordinateUncertaintyInMeters: {XY point: "", XY centroïde commune: 5000, XY centroïde maille: 7071}
  taxonRank: {ES: species, SSES: species, VAR: species, FO: species, AGES: aggregate, GN: genus, SSGN: genus,
              TR: higher, SBFM: higher, FM: higher, OR: higher, CL: higher, PH: higher, KD: higher}
  occurrenceStatus: {Pr: present, NSP: doubtful, Ne Sait Pas: doubtful}
  identificationVerificationStatus:
    {0: unconfirmed, 1: accepted, 2: accepted, 3: doubtful, 4: rejected, 5: unconfirmed, 6: unconfirmed,
     En attente de validation: unconfirmed, Certain - très probable: accepted, Probable: accepted, Douteux: doubtful,
     Invalide: rejected, Non réalisable: unconfirmed, Inconnu: unconfirmed}
