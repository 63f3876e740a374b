# The JSON of kafka-log-dirs --describe, as rows. Paths keep their JSON escapes, as in plan.tsv.
#   live    BROKER
#   online  BROKER  PATH
#   log     BROKER  PATH  TOPIC-NUMBER  SIZE  IS_FUTURE
#
# Cut at each quote, the records alternate between punctuation and strings. Keys come in any order,
# so a broker's rows are printed when its object closes.

BEGIN { RS = "\""; OFS = "\t" }

in_string {
  text = text $0
  if (match($0, /\\+$/) && RLENGTH % 2) text = text "\""
  else in_string = 0
  next
}

{
  if (awaits_string) value[key] = text
  awaits_string = $0 == ":"
  if (/^:/) {
    key = text
    if (match($0, /^:[-0-9a-z]+/)) value[key] = substr($0, 2, RLENGTH - 1)
  }
  for (rest = $0; match(rest, /[{}]/); rest = substr(rest, RSTART + 1)) {
    if (substr(rest, RSTART, 1) == "{") depth++
    else close_object(depth--)
  }
  in_string = 1
  text = ""
}

function close_object(level,    i) {
  if (level == 4) {
    entry[++entries] = value["partition"] OFS value["size"] OFS (value["isFuture"] == "true")
    dir_of[entries] = dirs + 1
  } else if (level == 3) {
    path[++dirs] = value["logDir"]
    online[dirs] = value["error"] == "null"
  } else if (level == 2) {
    print "live", value["broker"]
    for (i = 1; i <= dirs; i++) if (online[i]) print "online", value["broker"], path[i]
    for (i = 1; i <= entries; i++) print "log", value["broker"], path[dir_of[i]], entry[i]
    dirs = entries = 0
  }
}
