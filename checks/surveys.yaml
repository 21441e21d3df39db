in_validation_cell:
  stage: selection
  effect: exclude
  requires: [in_validation_cell]
  when: in_validation_cell
  reason: The record lies in a cell that is set aside to test models.
  explanation: >-
    Keeps every record in a validation cell out of the model set, the survey's own included. A model that was trained
    where it is tested looks better than it is. The record still counts in the atlas. To train on everything, set
    `validation.hold_out` to false.
