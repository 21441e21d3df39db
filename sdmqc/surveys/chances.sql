CREATE OR REPLACE TABLE survey_chances (
    taxon_id INTEGER, site_season INTEGER, visits INTEGER, detections INTEGER, detection_probability DOUBLE,
    probability_present DOUBLE, visits_needed TINYINT, given BOOLEAN
);

CREATE OR REPLACE TABLE survey_kinds (
    method VARCHAR, observer_class VARCHAR, probability DOUBLE, probability_low DOUBLE, probability_high DOUBLE,
    visits_needed INTEGER, taxon VARCHAR, detectability_group VARCHAR, informative_sites INTEGER, occupancy DOUBLE,
    heterogeneity DOUBLE, basis VARCHAR
);
