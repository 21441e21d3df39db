-- Points drawn by area from the study region, with a column for each variable.
CREATE TABLE background (
    decimalLongitude DOUBLE, -- WGS84.
    decimalLatitude DOUBLE, -- WGS84.
    x_m DOUBLE, -- Metres east of the grid's origin.
    y_m DOUBLE -- Metres north of the grid's origin.
);
