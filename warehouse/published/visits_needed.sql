-- Visits that confirm an absence: one row for each detectability group, method and observer class.
CREATE TABLE visits_needed (
    detectability_group VARCHAR, -- high, moderate, low or very low.
    method VARCHAR, -- The sampling protocol.
    observer_class VARCHAR, -- novice, intermediate or expert; null if unknown.
    taxa INTEGER, -- Taxa of the group that the method looks for.
    probability DOUBLE, -- Their median chance of detection on one visit.
    visits_needed INTEGER, -- Visits that settle half of them; 100 stands for 100 or more.
    visits_needed_for_all INTEGER -- Visits that settle all of them.
);
