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

## Charts
report-bytes = Disk use
report-replicas = Replicas
report-leaders = Leaders
report-traffic = Traffic
report-legend-held = Holds
report-legend-kept = Stays
report-legend-added = Gains
report-legend-removed = Loses
report-legend-peak = Peak while copying
report-legend-over = Above the ceiling
report-legend-ceiling = Ceiling { $level }
report-legend-mean = Mean { $mean }
report-mark-dead = dead
report-mark-offline = offline
report-mark-unlisted = not in the disk list
report-mark-drained = to be emptied
report-mark-closed = receives nothing
report-mark-hypothetical = hypothetical
report-no-rack = No rack
report-broker-id = Broker { $id }
report-broker-count =
    { $count ->
        [1] 1 broker
       *[other] { $count } brokers
    }
report-partition-count =
    { $count ->
        [1] 1 partition
       *[other] { $count } partitions
    }
report-undrawn = Brokers not drawn, for lack of room: { $count }.
report-peak-of = peak { $level }
report-step-file = { $number }. { $name }
report-step-files = Files { $first } to { $last }
report-limited-by = limited by broker { $id }
report-bottlenecks = Limited longest by
report-points = { $value } pts
report-percent = { $value }%
report-curve-axis = Distance of the furthest disk from the mean, by data copied
report-curve-tolerance = Tolerance
report-curve-whole = The furthest disk starts { $start } from the mean. Copying { $all } brings that to { $end }.
report-curve-halves = The furthest disk starts { $start } from the mean. The most useful { $part } of this plan bring that to { $middle }, and all { $all } to { $end }.
report-copied = Data copied
report-time = Estimated time
report-changed = Partitions changed
report-peak = Peak disk level
report-level-spread = Spread of disk levels
report-replica-spread = Spread of replica counts
report-leader-spread = Spread of leader counts
report-pinned = Pinned plan
report-current = This plan
report-better = better

## Verdict and figures
report-title = Reassignment plan
report-fingerprint = Fingerprint
report-ready = Ready to run
report-nothing-to-do = Nothing to do
report-hypothetical = Hypothetical plan
report-failed = No plan
report-impossible = Blocked: proven impossible
report-not-found = Blocked: no plan was found
report-hypothetical-why = It counts on brokers or disks that don't exist yet. Once they do, plan again from fresh input.
report-no-moves = No replica moves.
report-moves =
    { $files ->
        [1] It changes { $partitions } in one file.
       *[other] It changes { $partitions } in { $files } files.
    }
report-creates =
    { $count ->
        [1] The runbook creates one partition.
       *[other] The runbook creates { $count } partitions.
    }
report-elects =
    { $count ->
        [1] The runbook elects the preferred leader of one partition.
       *[other] The runbook elects the preferred leaders of { $count } partitions.
    }
report-reconfigures =
    { $count ->
        [1] The runbook changes the configs of one topic.
       *[other] The runbook changes the configs of { $count } topics.
    }
report-checks-passed =
    { $count ->
        [1] 1 check passed
       *[other] { $count } checks passed
    }
report-checks-skipped = { $count } not checked
report-warning-count =
    { $count ->
        [1] 1 warning
       *[other] { $count } warnings
    }
report-irreversible-count =
    { $count ->
        [1] 1 irreversible move
       *[other] { $count } irreversible moves
    }
report-advice = What would work
report-copies = Replicas: { $copies } new, { $deletions } deleted
report-needs-sizes = Needs partition sizes
report-needs-capacities = Not checked: needs sizes and capacities
report-no-copies = No disk receives data
report-throttled = At { $rate } for each broker
report-unthrottled = No throttle, so no estimate
report-of-partitions = Of { $total }; { $leaders } with a new leader
report-bounds = How good the plan is
report-bounds-why = No plan for this request can beat a lower bound. The best one may lie above it.
report-measure = Measure
report-this-plan = This plan
report-lower-bound = Lower bound
report-gap = Gap
report-at-bound = none
report-final-level = Highest final level
report-range = Lowest to highest
report-before = Before
report-after = After
report-disk-levels = Disk level
report-broker-replicas = Replicas on a broker
report-broker-leaders = Leaders on a broker

## Sections
report-show-more = Show { $count } more
report-rest-in-plan = `plan.json` lists the other { $count }.
report-warnings = Worth a look
report-irreversible-why =
    { $count ->
        [1] One partition leaves a dead broker or an offline disk. No rollback can put it back.
       *[other] { $count } partitions leave a dead broker or an offline disk. No rollback can put them back.
    }
report-guessed-why = These log dirs are guessed from mount points: { $paths }. Compare them with `log.dirs`, or add the output of `kafka-log-dirs --describe` and plan again.
report-guessed = log dir guessed
report-checks = Checks
report-pass = Pass
report-not-checked = Not checked
report-warn = Warning
report-fail = Fail
report-stage-allocate = Stage 1: allocate
report-stage-merge = Stage 2: merge
report-stage-emit = Stage 3: emit
report-stage-passed = { $passed } of { $count } passed
report-parameters = Parameters and input
report-cluster = Cluster
report-cluster-size = Brokers: { $brokers } · Disks: { $disks } · Topics: { $topics } · Partitions: { $partitions }
report-sources = Read from
report-disks = Disks
report-disk-table = Figures for each disk
report-disk = Broker and disk
report-capacity = Capacity
report-used = Used
report-level = Level
report-brokers = Brokers
report-curve = What each further GB buys
report-timeline = Timeline
report-files = Files in running order
report-files-how = `run.sh` runs them all, and checks the cluster before each. By hand, follow `RUNBOOK.md`: set `BOOTSTRAP` to a broker's address, and let each file finish before the next. The files in `rollback/` undo them, the last first.
report-see-runbook = Settings must change before this file starts. `RUNBOOK.md` has the commands.
report-waits = waits for freed space
report-topics = Topics
report-topic = Topic
report-new-replicas = New replicas
report-deleted-replicas = Deleted
report-new-leaders = New leaders
report-peak-note = Where data arrives; the ceiling is { $level }
report-broker-table = Figures for each broker
report-broker = Broker
report-mark-unused = stays empty

## Project file and link
project-file = project file
project-link = link
project-not-a-project = This is not a Reseat project file.
project-damaged = This { $what } is damaged or cut short. Ask for it again, whole.
project-newer = This { $what } is from a newer Reseat: its format is { $version }, and this release reads up to { $known }. Open it in the latest release.
project-unreadable = This { $what } is damaged, or holds a setting from a newer Reseat: { $cause }.
project-too-large = This { $what } unpacks to more than { $most }, so Reseat did not write it. It was not opened.
project-link-too-long = The link has { $length } characters, and the limit is { $most }. Use the project file instead.
project-withheld = The link leaves out the sender's settings that name topics, brokers, disks or racks. Without them the same cluster may get a different or a larger plan, so check the change before you go on.
project-misfit = The saved plan does not fit the saved cluster at { $name }, so it was not used. Plan again.
project-other-fingerprint = The saved plan does not match its fingerprint, so it was not used. Ask for it again, or plan again.
project-saved-warning = Saved with the plan: { $text }

## Audit
audit-title = Audit of a reassignment
audit-no-files = Give at least one reassignment JSON file to check.
audit-headline-refused = Kafka would refuse this plan
audit-headline-unsafe = This plan is not safe to run
audit-headline-worse = This plan runs, but makes something worse
audit-headline-partly = No fault found, but not all was checked
audit-headline-sound = No fault found
audit-scope = Files: { $files } · Entries: { $entries }
audit-title-kafka = Kafka accepts every file
audit-title-disks = No disk crosses the ceiling
audit-title-racks = Rack spread gets no worse
audit-title-leaders = Leaders get no less even
audit-title-factors = No partition loses a replica
audit-refused =
    { $count ->
        [1] Kafka would refuse one entry or file, and one bad entry can stop its whole file. The figures below leave it out.
       *[other] Kafka would refuse { $count } entries or files, and one bad entry can stop its whole file. The figures below leave them out.
    }
audit-accepted = Entries: { $count }; of those, { $idle } change nothing.
audit-disks-over = Above { $ceiling } while they receive data: { $disks }.
audit-disk-over = Disk { $disk } goes from { $before } to a peak of { $level }.
audit-racks-worse =
    { $count ->
        [1] One partition ends with more replicas that share a rack than it needs to.
       *[other] { $count } partitions end with more replicas that share a rack than they need to.
    }
audit-rack-shared =
    { $racks ->
        [1] { $partition } ends with its { $replicas } replicas in { $racks } rack; it could use { $possible }.
       *[other] { $partition } ends with its { $replicas } replicas in { $racks } racks; it could use { $possible }.
    }
audit-leaders = Preferred leaders that change: { $changed }. Leaders on a broker: { $before } before, { $after } after.
audit-broker-leads = The leaders on broker { $broker } go from { $before } to { $after }.
audit-lowered = The replica count of { $partition } falls to { $count }.
audit-factors-lower =
    { $count ->
        [1] One partition ends with fewer replicas.
       *[other] { $count } partitions end with fewer replicas.
    }
audit-factors-starve =
    { $count ->
        [1] One partition falls below `min.insync.replicas`, so writes with `acks=all` may fail.
       *[other] { $count } partitions fall below `min.insync.replicas`, so writes with `acks=all` may fail.
    }
audit-examples = Details ({ $count })
audit-beside = Beside Reseat's plan
audit-their-plan = These files
audit-own-plan = Reseat
audit-changes-nothing = The files make no change that Kafka would accept, so there is nothing to compare.
audit-purpose = On the brokers that these files use, Reseat { $purpose }. Where a file names no log dir, the replica is taken to go where Kafka puts it: in the one with the fewest partitions.
audit-purpose-rebalance = rebalances the same topics
audit-purpose-leaders = balances the leaders of the same topics
audit-purpose-forced = reaches the same factors and empties the same brokers
audit-title-holds = Each partition is fit to move
audit-held = These are already moving, have no leader, are being deleted, have observers, or lack a size or replica order in the input: { $partitions }. Their moves may stall, and the figures may be off.
