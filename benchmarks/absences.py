"""Is the promised chance of detection kept? Hide middle visits, and count the taxa on them that the others missed.

usage: python benchmarks/absences.py SURVEY_FILE...
"""

import sys
from tempfile import TemporaryDirectory

from sdmqc.night.opening import open_night
from sdmqc.pipeline import DRY_RUN
from sdmqc.settings.loading import load_settings
from sdmqc.surveys.absences import infer_absences

# A quarter of the sites keep their third visit, which the estimate of heterogeneity needs.
HIDE = """
CREATE TABLE hidden AS
WITH middles AS (
    SELECT visit FROM survey_visits
    QUALIFY count(*) OVER (PARTITION BY site_season) = 3 AND site % 4 > 0
        AND row_number() OVER (PARTITION BY site_season ORDER BY visit) = 2
)
SELECT row_id, locationID, season, taxon FROM survey_rows SEMI JOIN middles USING (visit) WHERE outcome = 'detected';
DELETE FROM records WHERE row_id IN (SELECT row_id FROM hidden)"""
SCORE = """
SELECT list_max(list_filter([0.6, 0.7, 0.8, 0.9, 0.95], lambda edge: edge <= detection_probability)) AS promised_from,
    count(*) AS occupied, round(avg(1 - detection_probability), 3) AS expected_missed,
    round(avg((detections = 0)::INTEGER), 3) AS missed
FROM site_status SEMI JOIN hidden USING (locationID, season, taxon)
WHERE detection_probability >= 0.6 GROUP BY 1 ORDER BY 1"""

with TemporaryDirectory() as out, open_night(load_settings({"out": out, "surveys": sys.argv[1:]})) as night:
    for stage in DRY_RUN[: DRY_RUN.index(infer_absences) + 1]:
        stage(night)
    night.db.execute(HIDE)
    for name, heterogeneity in {"sdmqc": None, "the plain occupancy model": 0}.items():
        night.settings = load_settings({"out": out, "absences": {"heterogeneity": heterogeneity}})
        infer_absences(night)
        print(name)
        night.db.sql(SCORE).show()
