# The user picks the columns. The private_* ones hold the true places of obscured records, and are never read.
name: iNaturalist
extends: darwin_core
recognised_by: [[quality_grade, latitude], [observed_on, user_login], [coordinates_obscured], [observed_on, geoprivacy],
                [observed_on, taxon_geoprivacy], [observed_on, positional_accuracy], [public_positional_accuracy],
                [iconic_taxon_name], [observed_on_string], [place_guess], [species_guess]]
keys: [id, uuid, url]
volatile: [updated_at, num_identification_agreements, num_identification_disagreements, image_url, sound_url]
terms:
  scientificName: [scientific_name, taxon_species_name]
  acceptedNameUsage: [taxon_species_name]
  taxonRank:
    - >-
      CASE WHEN NOT contains({scientific_name}, ' ')
      THEN if({scientific_name} = {taxon_genus_name}, 'genus', 'higher') END
    - CASE WHEN NOT contains({scientific_name}, ' ') THEN 'genus' END
  family: [taxon_family_name]
  order: [taxon_order_name]
  class: ["coalesce({taxon_class_name?}, {iconic_taxon_name?})"]
  identificationVerificationStatus: [quality_grade]
  # An obscured point lies anywhere in a cell of 0.2 degrees, whatever the accuracy of the true one.
  coordinateUncertaintyInMeters:
    - >-
      CASE
        WHEN {public_positional_accuracy?} IS NULL
          AND regexp_matches(concat({coordinates_obscured?}, {geoprivacy?}, {taxon_geoprivacy?}), '(?i)true|obsc|priv')
        THEN greatest(
          try_cast({positional_accuracy?} AS DOUBLE),
          round(22239 * sqrt(1 + try(cos(radians({latitude}::DOUBLE))) ** 2))
        )::VARCHAR
        ELSE coalesce({public_positional_accuracy?}, {positional_accuracy?})
      END
  hidden:
    - regexp_matches(concat({coordinates_obscured?}, {geoprivacy?}, {taxon_geoprivacy?}), '(?i)true|obsc|priv')
  countryCode: [place_country_name]
  locality: [place_guess]
  # time_observed_at is in UTC, which may be another day.
  eventDate: [observed_on, observed_on_string, time_observed_at]
  recordedBy: [user_login, user_name]
  recordedByID: [user_id]
  captive: [captive_cultivated]
  rightsHolder: ["coalesce({user_name?}, {user_login?})"]
  occurrenceRemarks: [description]
values:
  identificationVerificationStatus: {research: accepted, needs_id: unconfirmed, casual: unconfirmed}
