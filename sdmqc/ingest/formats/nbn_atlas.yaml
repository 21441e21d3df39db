# Downloads with the Atlas's own headers or Darwin Core's. An occurrenceID is unique only within its provider.
name: NBN Atlas
extends: darwin_core
recognised_by: [[NBN Atlas record ID], [Species ID (TVK)], [Record ID, occurrenceID, gridReference],
                [scientificName processed], [decimalLatitude processed]]
keys: [NBN Atlas record ID, Record ID]
day_first: true
# Under Darwin Core's headers, the Atlas's reading of a value stands beside the provider's or in its place.
preferred_suffix: processed
terms:
  class: [class, classs]
  gridReference: ["coalesce({OSGR?}, {Grid reference?})"]
  # A record of a month or a year has no date, only its parts.
  eventDate: [Start date, Event Date]
  year: [Start date year]
  month: [Start date month]
  day: [Start date day]
  endDate: ["coalesce({End date?}, date_of_parts({End date year?}, {End date month?}, {End date day?}))"]
