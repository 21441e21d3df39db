-- One row for each file of each source's latest delivery.
CREATE TABLE inputs (
    source VARCHAR, -- The source.
    file VARCHAR, -- The file's name.
    sha256 VARCHAR, -- The checksum of the file as delivered.
    bytes BIGINT, -- Its size.
    format VARCHAR, -- The export format that its columns were recognised as.
    rows_read BIGINT, -- The rows of its tables, events and quarantined rows included.
    quarantined BIGINT, -- The rows that could not be read.
    ends_mid_row BOOLEAN -- The file stops inside a row, as an interrupted download does.
);
