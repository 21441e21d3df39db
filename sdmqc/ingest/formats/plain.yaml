# The headers that people type, in English, French, Spanish, Portuguese, Italian, German and Dutch.
name: plain table
recognised_by: []
keys: [record id, observation id, obs id, sighting id, record key, guid, uuid, id]
terms:
  scientificName:
    - sci name
    - latin name
    - scientific
    - latin
    - name latin
    - name lat
    - species latin
    - species scientific
    - species scientific name
    - nom scientifique
    - nom latin
    - nombre cientifico
    - nome cientifico
    - nome scientifico
    - wissenschaftlicher name
    - wetenschappelijke naam
    - 學名
    - CASE WHEN regexp_full_match({species}, '[a-z-]+( [a-z-]+)?') AND NOT starts_with({species}, lower({genus}) || ' ')
      THEN {genus} || ' ' || {species} ELSE coalesce({species}, {genus}) END
    - taxon name
    - species name
    - species
    - taxon
    - binomial
    - espece
    - especie
    - specie
    - artname
    - soort
    - art
    - species code
    - spp
    - sp
    - genus species
  vernacularName:
    [common name, english name, vernacular, species common, nom vernaculaire, nom commun, nom francais, nombre comun,
     nome comum, deutscher name, nederlandse naam, 中文名]
  taxonRank: [rank]
  taxonGroup: [species group, taxonomic group]
  family: [famille, familia, familie]
  order: [ordre, orden, ordem, ordnung, orde]
  class: [classe, clase, klasse]
  identificationVerificationStatus:
    - verification status
    - validation status
    - verification
    - validation
    - validatiestatus
    - CASE WHEN regexp_matches({status}, '(?i)accept|reject|valid|confirm|verif|doubt') THEN {status} END
  decimalLatitude:
    [latitude, lat, lat dd, latitude dd, dec lat, decimal lat, lat wgs84, latitude wgs84, latitud, breitengrad, breite,
     latitudine, breedtegraad, northing, northings, y coord, coord y, y coordinate, point y, y, gps latitude, gps lat,
     "half_of_pair(coalesce({coordinates?}, {lat long?}, {lat lon?}, {gps?}), 1)"]
  decimalLongitude:
    [longitude, lon, long, lng, lon dd, long dd, longitude dd, dec lon, dec long, decimal lon, decimal long, lon wgs84,
     long wgs84, longitude wgs84, longitud, langengrad, longitudine, "if({breite} IS NULL, NULL, {lange})",
     lengtegraad, easting, eastings, x coord, coord x, x coordinate,
     point x, x, gps longitude, gps lon, gps long,
     "half_of_pair(coalesce({coordinates?}, {lat long?}, {lat lon?}, {gps?}), 2)"]
  geodeticDatum: [crs, epsg]
  gridReference: [grid ref, osgr, os grid ref, os grid reference, ngr, map ref, spatial reference]
  footprintWKT: [wkt, geometry, geom]
  coordinateUncertaintyInMeters:
    [coordinate uncertainty, coordinate uncertainty m, coordinate uncertainty in metres, uncertainty, uncertainty m,
     accuracy, accuracy m, gps accuracy, location accuracy, positional accuracy, precision m, incertitude,
     incertidumbre, genauigkeit, nauwkeurigheid, coord uncertainty, coord uncertainty m, gps accuracy m, gps error,
     "coalesce({accuracy km?}, {uncertainty km?}, {coordinate uncertainty km?}, {precision km?}) || ' km'",
     "coalesce({accuracy ft?}, {gps accuracy ft?}) || ' ft'"]
  countryCode: [pays, pais]
  locality:
    [location name, site name, place name, location, place, site, lieu, lieu dit, localidad, fundort, ort, locatie]
  hidden: [sensitive, confidential, obscured]
  eventDate:
    [date, observation date, date observed, observed on, obs date, survey date, visit date, sample date, record date,
     collection date, date collected, start date, date start, date from, date time, timestamp, date observation,
     date d'observation, date seen, date found, date recorded, date of observation, date of sighting, sighting date,
     event date parsed, fecha, datum, data, verbatimEventDate]
  endDate: [date end, date to]
  year: [annee, ano, jahr, jaar]
  month: [mois, mes, monat, maand]
  day: [jour, dia, tag, dag]
  recordedBy:
    [observer, observers, observer name, recorder, recorders, recorder name, collector, surveyor, surveyors,
     observed by, volunteer, user name, user, observateur, observateurs, observador, beobachter, waarnemer,
     osservatore]
  recordedByID: [observer id, recorder id, user id, volunteer id]
  occurrenceStatus:
    - presence
    - present
    - presence absence
    - pres abs
    - pa
    - detected
    - detection
    - CASE WHEN regexp_matches({status}, '(?i)absen|presen|detect|found|seen') THEN {status} END
  individualCount:
    [count, abundance, number of individuals, individuals, total count, quantity, number, n, nombre, effectif, cantidad,
     anzahl, aantal, number seen, no seen, no of individuals, how many, num individuals, n individuals, no individuals,
     number observed, number counted, individuos, quantidade]
  dataset: [dataset name, data source, source dataset]
  license: [licence]
  occurrenceRemarks: [remarks, comments, comment, notes, commentaire, remarques, bemerkung, opmerkingen]
  eventID: [visit id, survey id, checklist id, sample id]
  locationID: [site id, site code, plot id, station id, pond id, transect id, site, plot, station, site name]
  samplingProtocol: [protocol, method, survey method, sampling method, protocole, methode, metodo]
  sampleSizeValue: [effort, duration minutes, duration min, minutes, duration]
  sampleSizeUnit:
    - effort unit
    - CASE WHEN coalesce({duration minutes?}, {duration min?}, {minutes?}) IS NOT NULL THEN 'minute' END
  complete_list: [all species reported, complete checklist]
