missing_date:
  effect: note
  when: date_start IS NULL AND verbatimEventDate IS NULL
  reason: The record has no date.
  explanation: >-
    Flags a record without a date. It still says where a taxon was, but its season and period cannot be checked. To
    model only dated records, make the effect `exclude`.
  bdq: VALIDATION_EVENTDATE_NOTEMPTY

impossible_date:
  effect: reject
  requires: [verbatimEventDate]
  when: if(date_start IS NULL, written_as_date(verbatimEventDate), date_end < date_start)
  reason: The date "{verbatimEventDate}" is not a day, month, year or range of the calendar.
  explanation: >-
    Flags a date that does not exist, such as 30 February, and a range that ends before it starts. Correct it at the
    source; if many records are flagged, check the source's date order in the settings.
  bdq: VALIDATION_EVENTDATE_STANDARD

unreadable_date:
  effect: review
  requires: [verbatimEventDate]
  when: if(date_start IS NULL, NOT written_as_date(verbatimEventDate), false)
  reason: The date "{verbatimEventDate}" cannot be read.
  explanation: >-
    Flags words or a lone number in place of a date, such as "last spring" or "3 or 4 May 2021". A person may still
    make sense of them. Write the date as 2021-05-17, 2021-05 or 2021-03/2021-05, or accept the record without one.
  bdq: VALIDATION_EVENTDATE_STANDARD

future_date:
  effect: reject
  requires: [date_start]
  thresholds: {grace_days: 1}
  when: date_diff('day', today, date_start) > grace_days
  reason: The date {date_start} is in the future.
  explanation: >-
    Flags a date that has not yet begun; a day of grace allows for time zones. The year is mistyped, or day and month
    are swapped. Correct it at the source.
  bdq: VALIDATION_EVENTDATE_INRANGE

early_date:
  effect: review
  requires: [date_end]
  thresholds: {earliest_year: 1600}
  when: year(date_end) < earliest_year AND basisOfRecord IS DISTINCT FROM 'FOSSIL_SPECIMEN'
  reason: The date {date_end} is before {plain(earliest_year)}.
  explanation: >-
    Flags a date from before natural history was recorded, usually a year with a digit lost or mistyped. Correct it at
    the source. A young scheme can raise the limit to the year it began.
  bdq: VALIDATION_EVENTDATE_INRANGE

outside_period:
  effect: exclude
  requires: [date_start, date_end]
  when: year(date_start) < first_year OR year(date_end) > last_year
  reason: >-
    {if(year(date_start) < first_year,
    concat('The date reaches back to ', year(date_start), '; the period starts in ', first_year),
    concat('The date reaches ', year(date_end), '; the period ends in ', last_year))}.
  explanation: >-
    Flags a record that does not lie wholly in the years of the setting `period`. Ranges and habitats change, so it may
    not match the environment that is modelled. To use it, widen the period.
