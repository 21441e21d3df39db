-- One row for each current record of every source, with its verdict.
CREATE TABLE records (
    record_id VARCHAR, -- The source's name and its own key. It lasts through edits.
    source VARCHAR, -- The source that delivered it.
    dataset VARCHAR, -- The data set within the source, where it names one.
    role VARCHAR, -- opportunistic, benchmark or survey.
    occurrenceID VARCHAR, -- The source's identifier.
    scientificName VARCHAR, -- The name as given.
    taxon VARCHAR, -- The name as used: without authorship, subspecies rolled up, synonyms resolved.
    vernacularName VARCHAR, -- The common name.
    taxonGroup VARCHAR, -- The group within which observers are classed and effort is compared.
    decimalLatitude DOUBLE, -- WGS84.
    decimalLongitude DOUBLE, -- WGS84.
    coordinateUncertaintyInMeters DOUBLE, -- The effective uncertainty; null if unknown.
    locality VARCHAR, -- The place in words.
    date_start DATE, -- The first day on which it may have been made.
    date_end DATE, -- The last such day.
    recordedBy VARCHAR, -- The observer as given.
    observer VARCHAR, -- The observer after aliases; null if unknown.
    observer_class VARCHAR, -- novice, intermediate or expert, for this taxon group.
    occurrenceStatus VARCHAR, -- present or absent.
    individualCount DOUBLE, -- How many were seen.
    basisOfRecord VARCHAR, -- In GBIF's spelling.
    link VARCHAR, -- The record at its source.
    sensitive BOOLEAN, -- The checklist marks the taxon as sensitive.
    hidden BOOLEAN, -- The source hides or obscures the record.
    withheld BOOLEAN, -- True if public files blur it: it is sensitive or hidden, or a copy of such a record.
    status VARCHAR, -- accepted, review or rejected: is the record believable?
    flags VARCHAR[], -- The checks that flagged it. Their reasons are in the table flags.
    plausibility DOUBLE, -- From 0 to 1, comparable across taxa; null where there is too little to judge by.
    benchmark_likelihood DOUBLE, -- Its likelihood under the Maxent model of the taxon's benchmark records.
    benchmark_selected BOOLEAN, -- The annealing selected it; null where the taxon was not annealed.
    model_ready BOOLEAN, -- An accepted presence that no check excludes from the model set.
    displaced_by VARCHAR, -- The record that the spacing kept instead of it.
    has_environment BOOLEAN, -- Every environmental variable is known at its place.
    in_survey_cell BOOLEAN, -- It shares a cell with a survey site that models can be tested on.
    in_validation_cell BOOLEAN, -- It shares a cell with a site of the filtered validation set.
    decision VARCHAR, -- A reviewer's accept or reject, if one applies.
    review_rank INTEGER, -- Its place in the review queue.
    review_stake VARCHAR, -- What accepting it would add to the atlas.
    square VARCHAR, -- The atlas square, counted from the grid's origin: E2S7 is 2 to the east and 7 to the south.
    cell BIGINT, -- The model cell.
    x_m DOUBLE, -- Metres east of the grid's origin.
    y_m DOUBLE, -- Metres north of the grid's origin.
    row_id BIGINT -- The stored version of the record. It joins source_rows and environment_values.
);
