-- How easily each taxon is found where it lives: one row for each taxon, method and observer class in use.
CREATE TABLE detectability (
    taxon VARCHAR, -- The taxon.
    detectability_group VARCHAR, -- Of the taxon, over all visits: high (0.75 or more on one visit), moderate (0.5), low (0.25) or very low.
    method VARCHAR, -- The sampling protocol.
    observer_class VARCHAR, -- The class of the visit's best observer; null if unknown.
    probability DOUBLE, -- The chance of detection on one visit of average effort and date.
    probability_low DOUBLE, -- The lower end of its 95% interval.
    probability_high DOUBLE, -- The upper end.
    visits_needed INTEGER, -- Such visits that confirm an absence; 100 stands for 100 or more.
    basis VARCHAR, -- estimated, assumed (no site with the taxon was visited twice in a season) or given (by your table).
    informative_sites INTEGER, -- Sites and seasons with a detection and a repeat visit. The fewer, the more is borrowed from other taxa.
    occupancy DOUBLE, -- The estimated share of surveyed sites that hold the taxon.
    heterogeneity DOUBLE -- The standard deviation, between occupied sites, of the log detection rate; one for each taxon group.
);
