CREATE OR REPLACE TABLE detectability AS
SELECT taxon, detectability_group, method, observer_class,
    round(COLUMNS('probability|occupancy|heterogeneity'), 4), visits_needed, basis, informative_sites
FROM survey_kinds ORDER BY taxon, method, list_position(['novice', 'intermediate', 'expert'], observer_class);

CREATE OR REPLACE MACRO ease(detectability_group) AS
    list_position(['very low', 'low', 'moderate', 'high'], detectability_group);

CREATE OR REPLACE TABLE visits_needed AS
SELECT detectability_group, method, observer_class, count(*) AS taxa, round(median(probability), 4) AS probability,
    ceil(median(visits_needed))::INTEGER AS visits_needed, max(visits_needed) AS visits_needed_for_all
FROM detectability GROUP BY detectability_group, method, observer_class
ORDER BY ease(detectability_group) DESC, method, list_position(['novice', 'intermediate', 'expert'], observer_class);
