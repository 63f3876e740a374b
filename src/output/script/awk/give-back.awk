# From a snapshot, the topics' settings now and the rows of borrow.awk, what to clear and what to put back:
#   clear        an entry for --verify, which reads only its topic
#   restore      topic|broker  NAME  OPTIONS OF kafka-configs...
#   unreachable  a message about a broker that died with a throttle on

BEGIN { FS = OFS = "\t" }

$1 == "live" { exists["broker", $2] }
$1 == "topic" { exists["topic", $2] }
$1 == "now" && $4 == "min.insync.replicas" { overrides[$3] }
$1 == "lowered" && $2 in overrides { inherits[$2] }
$1 == "holder" && !(("broker", $2) in exists) { print "unreachable", "run-throttle-stays", "broker=" $2 }

$1 == "touched" && ("topic", $2) in exists {
  print "clear", "{\"topic\":\"" $2 "\",\"partition\":0,\"replicas\":[]}"
}

$1 == "own" && ($2, $3) in exists {
  own[$2 OFS $3] = own[$2 OFS $3] "," $4 "=[" $5 "]"
  if ($4 == "min.insync.replicas") delete inherits[$3]
}

END {
  for (entity in own) print "restore", entity, "--add-config", substr(own[entity], 2)
  for (topic in inherits) print "restore", "topic", topic, "--delete-config", "min.insync.replicas"
}
