-- The cells from which Lin et al.'s training sets are made: the points of their table 2.
CREATE TABLE evaluation_cells (
    taxon VARCHAR, -- The taxon.
    kind VARCHAR, -- benchmark, or for opportunistic cells selected or unselected.
    x_m DOUBLE, -- Metres east of the grid's origin.
    y_m DOUBLE -- Metres north of the grid's origin.
);
