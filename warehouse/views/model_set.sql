-- The accepted presences that are fit for a distribution model.
CREATE VIEW model_set AS SELECT * FROM records WHERE model_ready;
