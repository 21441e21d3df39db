-- One row for each variable of the environment: a column of environment_values and of background.
CREATE TABLE environment_variables (
    position INTEGER, -- Its place among the variables, from 0.
    name VARCHAR, -- The name of its raster, band or column.
    categorical BOOLEAN, -- Whether its values are codes of classes.
    classes VARCHAR[], -- For a column of text, the classes that the codes 0, 1, 2... stand for.
    file VARCHAR -- The file that it was read from.
);
