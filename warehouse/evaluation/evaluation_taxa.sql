-- The conclusion for each taxon of the latest evaluation, or why it was skipped.
CREATE TABLE evaluation_taxa (
    taxon VARCHAR, -- The taxon.
    run_id INTEGER, -- The run whose publication was evaluated.
    presence_cells INTEGER, -- Cells with a presence that has an environment and is not rejected.
    verdict VARCHAR, -- helped, harmed or unclear (the model set against all the records), untested or skipped.
    conclusion VARCHAR -- The verdict and its reasons in words.
);
