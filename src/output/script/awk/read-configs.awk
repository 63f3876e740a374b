# kafka-configs --describe, as rows:  own  topic|broker  NAME  KEY  VALUE

BEGIN { OFS = "\t" }

/^[^ ]/ { entity = /^Dynamic configs for (topic|broker) / ? $4 OFS $5 : "" }

entity != "" && match($0, / sensitive=(true|false) synonyms=/) {
  setting = substr($0, 3, RSTART - 3)
  equals = index(setting, "=")
  print "own", entity, substr(setting, 1, equals - 1), substr(setting, equals + 1)
}
