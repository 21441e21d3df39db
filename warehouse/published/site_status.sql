-- One row for each surveyed site, season and taxon that was looked for.
CREATE TABLE site_status (
    locationID VARCHAR, -- The site. One without an identifier is named after its place on the grid.
    taxon VARCHAR, -- The taxon.
    season INTEGER, -- The year in which the season begins.
    status VARCHAR, -- present, absent or unconfirmed.
    basis VARCHAR, -- Why: detected, other record, effort, target species, too little effort, unsettled record or probably overlooked.
    detection_probability DOUBLE, -- The chance that these visits would find the taxon at least once if it were there.
    probability_present DOUBLE, -- The chance that it is there, found or not. An unsettled record does not count towards it.
    visits INTEGER, -- Visits that looked for the taxon.
    detections INTEGER, -- Visits that found it.
    visits_needed INTEGER, -- Further average visits for the chance of detection to confirm an absence, and at least 1 if unconfirmed; 100 stands for 100 or more.
    methods VARCHAR, -- The methods used at the site in the season.
    effort VARCHAR, -- The summed effort of the site's visits in the season, with its units.
    first_visit DATE, -- The day of the season's first visit.
    last_visit DATE, -- The day of its last.
    decimalLongitude DOUBLE, -- Of the site; null if unknown.
    decimalLatitude DOUBLE, -- Of the site; null if unknown.
    source VARCHAR -- The survey.
);
