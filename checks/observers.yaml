inexperienced_observer:
  stage: evidence
  effect: review
  requires: [identificationDifficulty, observer_class]
  when: >-
    list_position(['novice', 'intermediate', 'expert'], identificationDifficulty)
    > list_position(['novice', 'intermediate', 'expert'], observer_class)
    AND occurrenceStatus = 'present' AND role <> 'benchmark' AND verification IS DISTINCT FROM 'accepted'
  reason: Identifying {taxon} takes the class {identificationDifficulty}, and the observer's class is {observer_class}.
  explanation: >-
    Flags a presence of a taxon that the checklist rates as harder to identify than the observer's class allows.
    Look-alike species are mostly confused by people who have met few of them. Benchmark records, records that their
    source has verified and records by unknown observers are not flagged. Ask for a photograph or a recording, or give
    the observer a permit or a fixed class in `observers.table`.

low_observer_class:
  stage: selection
  effect: exclude
  requires: [min_observer_class, observer_class]
  when: >-
    list_position(['novice', 'intermediate', 'expert'], min_observer_class)
    > list_position(['novice', 'intermediate', 'expert'], observer_class)
    AND role <> 'benchmark'
  reason: The observer's class is {observer_class}, and the model set takes {min_observer_class} or above.
  explanation: >-
    Keeps records by observers below `observers.min_class` out of the model set; they still count in the atlas.
    Most observers are novices, so this can cost more coverage than it removes error. Compare both sets with
    `sdmqc evaluate` before you keep the setting.
