-- The latest checklist as it was written: a JSON object from each line's number to its cells. At most one row.
CREATE TABLE checklist (file VARCHAR, lines VARCHAR);
