-- The rows of each source's latest delivery that could not be read. They are not records.
CREATE TABLE quarantine (
    source VARCHAR, -- The source.
    file VARCHAR, -- The file; inside an archive, the archive and its member.
    line BIGINT, -- The line on which the row begins, counted from 1.
    text VARCHAR, -- The row as it was written.
    reason VARCHAR -- Why it could not be read.
);
