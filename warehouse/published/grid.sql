-- The scheme's grid, in one row.
CREATE TABLE grid (
    crs VARCHAR, -- The projection.
    origin_x DOUBLE, -- The easting of the origin.
    origin_y DOUBLE, -- The northing of the origin.
    square_m DOUBLE, -- The side of an atlas square.
    cell_m DOUBLE -- The side of a model cell.
);
