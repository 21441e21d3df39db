-- The scheme's checklist, with one row for each taxon. Subspecies are rolled up to their species.
CREATE TABLE checklist (
    taxon VARCHAR, -- The name as used in `records`.
    vernacularName VARCHAR, -- The first of its common names.
    taxonGroup VARCHAR, -- Its group, if the checklist gives one.
    sensitive BOOLEAN, -- Whether its places are kept from the public. A listed subspecies marks only its own records.
    identificationDifficulty VARCHAR, -- The class of observer who can identify it: novice, intermediate or expert.
    marine BOOLEAN -- Whether it lives at sea; null if the checklist does not say.
);
