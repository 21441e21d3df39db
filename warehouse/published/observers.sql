-- One row for each observer and taxon group. Personal data: it never leaves in public/.
CREATE TABLE observers (
    observer VARCHAR, -- The person, after aliases. Each member of a team has a row.
    taxonGroup VARCHAR, -- The group that the class holds for.
    observer_class VARCHAR, -- novice, intermediate or expert.
    basis VARCHAR, -- experience, permit (experience raised by one class) or fixed (by the observers table).
    records BIGINT, -- Records in the group that are not rejected.
    years_active INTEGER, -- Calendar years with such a record.
    species INTEGER, -- Species with an accepted presence.
    group_species INTEGER, -- Species that anyone has recorded in the group.
    permit BOOLEAN -- Whether the observers table gives a permit.
);
