-- Presences and absences to test models on: one row for each test set, place and taxon.
CREATE TABLE validation_sites (
    test_set VARCHAR, -- unfiltered, repeat_visits, spaced, effort, target_species or completed. Each adds a filter to the one before.
    locationID VARCHAR, -- The site, or its grid cell once the sites are gridded.
    taxon VARCHAR, -- The taxon.
    present BOOLEAN, -- Whether the survey found it.
    row_id BIGINT, -- One of the site's records, for its values in environment_values.
    decimalLongitude DOUBLE, -- Of the site, or of the cell's centre.
    decimalLatitude DOUBLE -- Of the site, or of the cell's centre.
);
