-- Each stated row, with the readings of its distinct values. Places that need more than SQL are in `read_places`.
SELECT
    s.row_id, s.record_id, s.source, s.role, s.shares_key,
    coalesce(s.occurrenceID, s.key) AS occurrenceID,
    coalesce(s.scientificName, s.vernacularName) AS scientificName,
    names.taxon, names.rank AS taxonRank, names.taxon_group AS taxonGroup, names.on_checklist,
    names.suggested_name, names.common_name AS vernacularName, names.sensitive,
    names.difficulty AS identificationDifficulty, names.marine,
    coalesce(names.doubt, presences.doubt) AS identification_doubt,

    coalesce(s.decimalLatitude, s.gridReference, s.footprintWKT[:80]) AS verbatimLatitude,
    coalesce(s.decimalLongitude, s.gridReference, s.footprintWKT[:80]) AS verbatimLongitude,
    CASE WHEN places.row_id IS NULL THEN number(s.decimalLatitude) ELSE places.latitude END AS decimalLatitude,
    CASE WHEN places.row_id IS NULL THEN number(s.decimalLongitude) ELSE places.longitude END AS decimalLongitude,
    CASE
        WHEN places.row_id IS NOT NULL THEN places.decimals::INTEGER
        WHEN s.decimalLatitude IS NOT NULL AND s.decimalLongitude IS NOT NULL
            THEN greatest(decimals_of(s.decimalLatitude), decimals_of(s.decimalLongitude))::INTEGER
    END AS coordinate_decimals,
    s.verbatimUncertainty,
    greatest(uncertainties.metres, places.radius_m) AS coordinateUncertaintyInMeters,
    countries.code AS countryCode, s.countryCode AS verbatimCountry, s.locality,
    -- A mark that cannot be read may be a request to hide the record.
    coalesce(is_yes(s.hidden), s.hidden IS NOT NULL) AS hidden,

    CASE WHEN s.endDate <> s.eventDate THEN s.eventDate || '/' || s.endDate ELSE s.eventDate END AS verbatimEventDate,
    dates.date_start, dates.date_end,
    s.recordedBy, observers.observer_id,

    presences.status AS occurrenceStatus, presences.individuals AS individualCount, bases.basis AS basisOfRecord,
    coalesce(is_yes(s.captive), false) AS captive, verifications.verification, s.verbatimVerification,
    s.license, s.rightsHolder,
    CASE
        WHEN s.link LIKE 'http%://%' THEN s.link
        WHEN s.occurrenceID LIKE 'http%://%' THEN s.occurrenceID
    END AS link,
    s.occurrenceRemarks, s.dataset,

    s.eventID, s.locationID, s.samplingProtocol, number(s.sampleSizeValue) AS sampleSizeValue, s.sampleSizeUnit,
    CASE WHEN s.event_missing THEN false ELSE is_yes(s.complete_list) END AS complete_list
FROM stated AS s
LEFT JOIN read_places AS places ON places.row_id = s.row_id
LEFT JOIN read_names AS names ON {read_names}
LEFT JOIN read_dates AS dates ON {read_dates}
LEFT JOIN read_observers AS observers ON {read_observers}
LEFT JOIN read_uncertainties AS uncertainties ON {read_uncertainties}
LEFT JOIN read_countries AS countries ON {read_countries}
LEFT JOIN read_presences AS presences ON {read_presences}
LEFT JOIN read_bases AS bases ON {read_bases}
LEFT JOIN read_verifications AS verifications ON {read_verifications}
