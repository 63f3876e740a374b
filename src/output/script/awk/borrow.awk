# From a file's findings and the output of read-configs.awk, the rows that give-back.awk needs.

BEGIN { FS = OFS = "\t" }

$1 == "next" || $1 == "holder" { print }
$1 == "unwritable" { lowered[$2]; print "lowered", $2 }
$1 == "touched" || $1 == "leftover" { touch($2) }

# The plan may have been started elsewhere. What it set then is not the operator's.
$1 == "running" || $1 == "leftover" { was_started = 1 }
$1 == "leftover" { leftover[$2] }
$1 == "left-lowered" && !($2 in planned) { planned[$2]; print "own", "topic", $2, "min.insync.replicas", $3 }

$1 == "own" && $2 == "broker" && $4 ~ /throttled\.rate$|^replica\.alter\.log\.dirs\.io\./ {
  if (!(was_started && $5 == rate)) print
}
$1 == "own" && $2 == "topic" {
  if ($4 ~ /throttled\.replicas$/ && $3 in touched && !($3 in leftover)) print
  if ($4 == "min.insync.replicas" && $3 in lowered && !($3 in planned)) print
}

function touch(topic) {
  if (!(topic in touched)) print "touched", topic
  touched[topic]
}
