## Parameters
report-more = … and { $count } more.
report-yes = Yes
report-factor = Replication factor
report-topic-factors = Factors for single topics
report-allow-lower = May lower the factor
report-rebalance = Rebalance
report-within = Every disk within ±{ $points } of the mean level, in percentage points
report-drain = Drain
report-replace = Replace
report-heal = Replace dead replicas
report-balance-leaders = Balance leaders
report-auto = Only if
report-auto-empty-broker = A broker is empty
report-auto-uneven-load = The load is uneven
report-assignments = Placed by hand
report-broker-edits = Edited or added brokers
report-definitions = Topic definitions
report-ceiling = Disk ceiling
report-max-move = Copy at most
report-only-topics = Only topics
report-excluded-topics = Excluded topics
report-target-brokers = Target brokers
report-cordon = Cordoned
report-max-replicas = Most replicas on a broker
report-relax-racks = Replicas may share a rack
report-strategy = Split into files
report-strategy-size = A topic with a partition above { $size } gets its own file
report-strategy-topics =
    { $count ->
        [1] One topic in each file
       *[other] { $count } topics in each file
    }
report-strategy-single = One file
report-strategy-per-topic = A file for each topic
report-strategy-custom = A topic with a partition above { $size } gets its own file; the rest go { $count } to a file
report-strategy-paced = Paced, at most { $size } in each file
report-max-partitions = Most partitions in a file
report-max-broker-moves = Most copies for a broker in a file
report-throttle = Throttle
report-throttle-conservative = Conservative
report-throttle-deadline = The lowest that finishes in { $time }
report-throttle-off = None
