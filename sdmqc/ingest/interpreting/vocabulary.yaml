# Each meaning, with its other spellings. Case, accents, spaces and punctuation are ignored.
occurrenceStatus:
  present: >-
    presence, p, yes, y, true, t, x, seen, heard, found, detected, detection, observed, positive, occupied, common,
    irregular, rare, oui, presente, presencia, si, sim, ja, anwesend, vorhanden, aanwezig
  absent: >-
    absence, a, no, n, false, f, none, nil, zero, not present, not seen, not found, not detected, undetected,
    non-detection, no detection, not observed, not recorded, negative, unoccupied, excluded, non, non observé, absente,
    ausente, ausencia, no detectado, não, nein, abwesend, nicht gefunden, nicht vorhanden, nee, afwezig, niet gevonden

# The longest opening of a value decides, so "Accepted - considered correct" is accepted.
verification:
  accepted: >-
    approved, verified, validated, valid, confirmed, correct, considered correct, research, certain, probable, valide,
    validado, verificado, goedgekeurd, bestätigt, yes, true, 1
  unconfirmed: >-
    unverified, unvalidated, not verified, not validated, not reviewed, not confirmed, unreviewed, unchecked, pending,
    plausible, unknown, needs id, casual, cannot be validated, verification required, en attente, non réalisable,
    not assessed, non validé, false, 0
  doubtful: dubious, questionable, queried, uncertain, unlikely, suspect, implausible, douteux, dudoso, zweifelhaft
  rejected: >-
    not accepted, not approved, not valid, refused, incorrect, considered incorrect, invalid, erroneous, wrong,
    misidentified, invalide, refusé, rechazado, afgekeurd, abgelehnt

basisOfRecord:
  HUMAN_OBSERVATION: human observation
  MACHINE_OBSERVATION: machine observation
  PRESERVED_SPECIMEN: specimen, voucher
  FOSSIL_SPECIMEN: fossil
  LIVING_SPECIMEN: living
  MATERIAL_SAMPLE: material sample
  MATERIAL_CITATION: literature

observer:
  unknown: >-
    withheld, name withheld, recorder withheld, anonymous, anon, anonyme, anonym, anoniem, anónimo, not recorded,
    not provided, not given, not available, undisclosed, unspecified, unknown recorder, unknown observer,
    unknown collector, collector unknown, no data, none, n/a, inconnu, desconocido, unbekannt, onbekend, et al., ?

answer:
  "yes": true, t, y, 1, x, oui, vrai, ja, j, wahr, waar, si, sim, verdadero, 是
  "no": false, f, n, 0, non, faux, nein, nee, falsch, onwaar, não, falso, 否

identificationDifficulty:
  novice: 1, 2, easy, low, beginner
  intermediate: 3, moderate, medium
  expert: 4, 5, hard, difficult, high

# Names that the list of countries lacks.
countryCode:
  AT: Österreich
  BE: België, Belgique
  BN: Brunei Darussalam
  BR: Brasil
  CD: DR Congo, Congo (Democratic Republic of the)
  CH: Suisse, Schweiz, Svizzera
  CI: Côte d'Ivoire
  CV: Cape Verde
  CZ: Czech Republic, Česko
  DE: Deutschland
  DK: Danmark
  ES: España
  FI: Suomi
  GB: >-
    UK, Great Britain, England, Scotland, Wales, Northern Ireland, United Kingdom of Great Britain and Northern Ireland
  IE: Republic of Ireland, Éire
  IT: Italia
  KR: Republic of Korea, Korea (Republic of)
  LA: Lao People's Democratic Republic
  NL: Netherlands, Nederland, Holland
  "NO": Norge
  PL: Polska
  RU: Russian Federation
  SE: Sverige
  SY: Syrian Arab Republic
  SZ: Swaziland
  TR: Türkiye, Turkey
  TW: Chinese Taipei, Taiwan (Province of China), 臺灣, 台灣
  US: United States of America
  VN: Viet Nam
