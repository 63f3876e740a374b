# Compares the racks in plan.tsv with those of kafka-broker-api-versions. A rack that the plan does
# not know proves nothing, since a spreadsheet may name racks in its own way.

BEGIN { FS = OFS = "\t" }

$1 == "rack" { planned[$2] = $3; known[$3] }

match($0, / \(id: [0-9]+ rack: /) {
  broker = substr($0, RSTART + 6, RLENGTH - 13)
  rack = substr($0, RSTART + RLENGTH)
  sub(/( isFenced: [a-z]+)?\) -> .*/, "", rack)
  if (broker in planned && rack in known && rack != planned[broker])
    print "problem", "run-rack-differs", "broker=" broker, "live=" rack, "planned=" planned[broker]
}
