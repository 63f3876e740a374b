# From a file's findings and the output of read-configs.awk, the rows that give-back.awk needs.

BEGIN { FS = OFS = "\t" }

$1 == "next" || $1 == "holder" { print }
$1 == "unwritable" { lowered[$2]; print "lowered", $2 }
$1 == "touched" { touched[$2]; print }
$1 == "running" { running = 1 }

# If the file already runs, this plan set throttles elsewhere, and they are not the operator's.
$1 == "own" && $2 == "broker" && $4 ~ /throttled\.rate$|^replica\.alter\.log\.dirs\.io\./ {
  if (!(running && $5 == rate)) print
}
$1 == "own" && $2 == "topic" && $4 ~ /throttled\.replicas$/ && $3 in touched && !running { print }
$1 == "own" && $2 == "topic" && $4 == "min.insync.replicas" && $3 in lowered { print }
