-- One row for each survey visit that can create non-detections.
CREATE TABLE visits (
    source VARCHAR, -- The survey.
    eventID VARCHAR, -- The source's identifier, if any. Without one, a visit is a site, day and method.
    locationID VARCHAR, -- The site.
    season INTEGER, -- The year in which the season begins.
    date DATE, -- The day of the visit; the first, if it took several.
    method VARCHAR, -- The sampling protocol.
    effort DOUBLE, -- The sample size.
    effort_unit VARCHAR, -- Its unit.
    observer VARCHAR, -- The observer or team.
    taxa_detected INTEGER -- Taxa with an accepted presence.
);
