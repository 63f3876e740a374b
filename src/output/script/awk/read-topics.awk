# kafka-topics --describe, as rows. An empty list is "-".
#   topic      NAME  MIN_ISR  HAS_THROTTLE_LIST  THROTTLED_FOLLOWERS
#   partition  TOPIC  NUMBER  LEADER  REPLICAS  ISR  ADDING  REMOVING

BEGIN { FS = OFS = "\t" }

function field(label) { return value[label] == "" ? "-" : value[label] }

# A config whose value is a number, or a list such as 0:1,0:2.
function config(key, otherwise) {
  if (!match(configs, "," key "=[0-9:]+(,[0-9:]+)*")) return otherwise
  return substr(configs, RSTART + length(key) + 2, RLENGTH - length(key) - 2)
}

{
  split("", value)
  for (i = 1; i <= NF; i++) {
    colon = index($i, ":")
    text = substr($i, colon + 1)
    gsub(/^ +|[ \r]+$/, "", text)
    value[substr($i, 1, colon - 1)] = text
  }
}

"PartitionCount" in value {
  configs = "," value["Configs"]
  print "topic", value["Topic"], config("min.insync.replicas", 1), (configs ~ /throttled\.replicas=/),
    config("follower.replication.throttled.replicas", "-")
}

"Partition" in value {
  print "partition", value["Topic"], value["Partition"], field("Leader"), field("Replicas"),
    field("Isr"), field("Adding Replicas"), field("Removing Replicas")
}
