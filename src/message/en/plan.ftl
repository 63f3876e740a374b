plan-impossible = No plan exists for this request: { $replicas } { $replicas ->
        [1] replica finds
       *[other] replicas find
    } no place.
plan-not-found = No plan was found, though one may exist: { $replicas } { $replicas ->
        [1] replica finds
       *[other] replicas find
    } no place.
plan-in-rack = in rack { $rack }
plan-in-cluster = on the brokers that may take them
plan-short-of-brokers = There are too few brokers. { $count } { $count ->
        [1] partition needs
       *[other] partitions need
    } up to { $factor } distinct brokers, and { $brokers } can receive replicas: { $partitions }.
plan-short-of-budget = The request needs { $needed } of copies, and --max-move allows { $budget }.
plan-short-of-room = { $short } short: the copies take { $needed }, and there is { $room } under the ceiling of { $ceiling } { $place }.
plan-too-large = { $short } short: copies of { $partition } take { $needed }, and no disk has more than { $room } under the ceiling of { $ceiling } { $place }.
plan-short-of-places = { $needed } replicas need a place, and --max-replicas leaves { $room } { $place }.
plan-no-fit = The copies don't all fit within the limits. The nearest miss passes the ceiling of { $ceiling } by { $short } in all, and has no place for { $partitions }.

advice-ceiling = A ceiling of { $ceiling } works.
advice-free = It works if you free { $size }: { $disks }.
advice-relax-racks = It works if replicas may share a rack (--relax-racks).
advice-brokers = It works with { $count ->
        [1] one more broker
       *[other] { $count } more brokers
    } like the largest.
advice-brokers-in = It works with { $count ->
        [1] one more broker
       *[other] { $count } more brokers
    } like the largest, in { $racks }.
advice-factor = A factor of { $factor } works.
advice-budget = A budget of { $budget } works.
advice-max-replicas = A limit of { $most } replicas on a broker works.

plan-uneven-disks = { $count } { $count ->
        [1] disk ends
       *[other] disks end
    } outside the tolerance, up to { $points } points from the mean: { $disks }. { $cause }
plan-cause-budget = The budget of { $budget } allows no more.
plan-cause-closed = The furthest may not receive replicas.
plan-cause-ceiling = The ceiling of { $ceiling } leaves no room to move more.
plan-cause-fixed = Partitions that may not move take too much of the furthest.
plan-cause-racks = The racks are unequal, and each must hold its own copies; disks are evened within each rack.
plan-cause-brokers = The brokers are unequal, and each holds at most one copy of a partition.
plan-cause-max-replicas = --max-replicas allows no more.
plan-cause-large = Partitions of up to { $size } are too coarse for a closer fit.
plan-uneven-counts-by-rule = Brokers end with { $fewest } to { $most } replicas: the racks or the limits of the request allow no more even counts.
plan-uneven-counts-by-size = Brokers end with { $fewest } to { $most } replicas: more even counts would cost disk balance or many more bytes.
plan-racks-unrepaired = { $count } { $count ->
        [1] partition still has
       *[other] partitions still have
    } replicas that share a rack, for lack of room or budget in the missing one: { $partitions }.
plan-more-afterwards = Once this plan has run, a second rebalance gains more balance.
