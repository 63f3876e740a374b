health-info = Note
health-warning = Warning
health-critical = Critical

## Findings

health-offline = { $count } { $count ->
        [1] partition is
       *[other] partitions are
    } offline, with no replica that can lead: { $partitions }. Bring a broker or disk back; there is nothing to copy from.
health-below-min-isr = { $count } { $count ->
        [1] partition has
       *[other] partitions have
    } fewer in-sync replicas than min.insync.replicas, so writes with acks=all fail: { $partitions }.
health-under-replicated = { $count } { $count ->
        [1] partition is
       *[other] partitions are
    } under-replicated: { $partitions }.
health-single-replica = { $count } { $count ->
        [1] partition has
       *[other] partitions have
    } a single replica, so one failed disk loses data: { $partitions }.
health-at-min-isr = { $count } { $count ->
        [1] partition has
       *[other] partitions have
    } no more replicas than min.insync.replicas, so one restart stops writes with acks=all: { $partitions }.
health-mixed-factors = { $count } { $count ->
        [1] partition has
       *[other] partitions have
    } fewer replicas than others of the same topic: { $partitions }.
health-shared-racks = { $count } { $count ->
        [1] partition has
       *[other] partitions have
    } replicas that share a rack while another rack has none: { $partitions }.
health-moving = { $count } { $count ->
        [1] partition is
       *[other] partitions are
    } being moved, and can't be planned until that ends: { $partitions }.
health-dead-brokers = { $count } { $count ->
        [1] broker is
       *[other] brokers are
    } dead: { $brokers }.
health-brokers-behind = { $count } { $count ->
        [1] broker is
       *[other] brokers are
    } in sync for no partition, and may be down or restarting: { $brokers }.
health-empty-brokers = { $count } { $count ->
        [1] broker holds
       *[other] brokers hold
    } no replicas: { $brokers }.
health-offline-disks = { $count } { $count ->
        [1] log dir is
       *[other] log dirs are
    } offline: { $disks }.
health-disks-full = { $count } { $count ->
        [1] disk is
       *[other] disks are
    } almost full: { $disks }.
health-disks-over = { $count } { $count ->
        [1] disk is
       *[other] disks are
    } above the ceiling of { $ceiling }: { $disks }.
health-disks-near = { $count } { $count ->
        [1] disk is
       *[other] disks are
    } near the ceiling of { $ceiling }: { $disks }.
health-broker-loss = Losing one broker would take partitions offline. By broker: { $brokers }. In all, { $count } { $count ->
        [1] partition is
       *[other] partitions are
    } at risk: { $partitions }.
health-rack-loss = Losing one rack would take partitions offline. By rack: { $racks }. In all, { $count } { $count ->
        [1] partition is
       *[other] partitions are
    } at risk: { $partitions }.
health-rack-loss-writes = Losing one rack could stop writes with acks=all to { $count } { $count ->
        [1] partition
       *[other] partitions
    }: { $partitions }.
health-uneven-disks = Disks are uneven: from { $low } full ({ $emptiest }) to { $high } ({ $fullest }).
health-range = from { $low } on broker { $fewest } to { $high } on broker { $most }
health-uneven-replicas = Replicas are uneven: { $range }.
health-uneven-leaders = Preferred leaders are uneven: { $range }.
health-not-preferred = { $count } { $count ->
        [1] partition is
       *[other] partitions are
    } not led by the preferred replica: { $partitions }. A preferred leader election mends that without copying.

## Fixes

health-fix-raise = Raise to { $factor } replicas
health-fix-raise-topics = Add replicas to { $count } { $count ->
        [1] topic
       *[other] topics
    }
health-fix-heal = Replace the lost replicas
health-fix-rebalance = Rebalance
health-fix-leaders = Balance leaders
