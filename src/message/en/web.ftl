## Frame

web-steps = Steps
web-step-cluster = Cluster
web-step-change = Change
web-step-review = Review
web-step-run = Run
web-next-change = Choose a change
web-next-review = Review the plan
web-next-run = Get the files
web-undo = Undo
web-redo = Redo
web-save = Save
web-share = Share
web-theme = Switch between light and dark
web-dismiss = Dismiss
web-close = Close
web-done = Done
web-clear = Clear
web-cancel = Cancel
web-try-again = Try again
web-copy = Copy
web-copied = Copied
web-copy-by-hand = Select it and copy
web-such-as = e.g. { $example }
web-unreadable-setting = This can't be read, so the last value still holds. Write it like { $example }
web-reading = Reading the input…
web-planning = Planning…
web-writing = Writing…
web-checking = Checking…
web-status-idle = No plan yet
web-status-met = No replica needs to move
web-status-ready =
    { $count ->
        [1] Plan ready: 1 partition
       *[other] Plan ready: { $count } partitions
    }
web-cancelled = Stopped. Your files and settings are still here.
web-crashed = Reseat ran into a fault of its own, or out of memory. Your files and settings are still here. If it happens again, please report this: `{ $detail }`
web-discard = Your work is not saved. Discard it?
web-too-large = These files are larger than { $most } together, which is the most that Reseat reads.
web-unreadable = { $file } can't be read. If it is a folder, pick the files in it. If it has changed, pick it again.
web-settings-opened = The shared settings are in place. They come without a cluster, and apply to the one that you give.

## First screen

web-pitch = Move Kafka replicas without filling a disk
web-pitch-more = Show Reseat your cluster and say what should change. You get reassignment files in a safe order, a report for whoever approves them, and a script that runs them.
web-promise-disks = It knows sizes, disks and racks.
web-promise-disks-how = No file takes a disk over your ceiling.
web-promise-checks = Every plan is checked.
web-promise-checks-how = Its files are replayed before you get them.
web-promise-undo = There is a way back.
web-promise-undo-how = Each file comes with its rollback.
web-drop = Drop your cluster here
web-drop-what = The output of Kafka's tools, kcat or df, or topic and broker spreadsheets, in any mix.
web-choose = Choose files
web-paste = Paste text
web-example = Try an example
web-private = It all runs in this browser. Nothing is uploaded.
web-collect = Get the input from Kafka
web-collect-how = These commands only read. The first is enough for a plan; each of the others makes it better.
web-bootstrap = Your bootstrap server
web-collect-script = Download them as one script
web-tables = Start from spreadsheets
web-tables-how = One table of partitions and one of disks, as xlsx, xls, ods, csv or tsv.
web-templates = Download the templates
web-project = Go on with saved work
web-project-how = A project file holds the input, the request, your edits and the plan.
web-open = Open a project
web-offline = Use it without a network
web-offline-how = This page is one file. Carry it to an air-gapped machine and open it there.
web-offline-download = Download this page
web-paste-how = What Kafka's tools, kcat or df printed. Prompts, log lines and several tools at once are fine.
web-paste-read = Read it

## Cluster

web-cluster = Your cluster
web-cluster-lead = What the input says, and what needs attention.
web-export-workbooks = Export as workbooks
web-input = Input
web-start-over = Start over
web-add-files = Add files
web-remove-file = Remove { $file }
web-disk-sizes = Disk capacity
web-disk-sizes-hint = Kafka doesn't print it. Give one size for all disks, or one for a broker or a disk.
web-log-dirs = Log dirs
web-log-dir-suffix = Log dir below each mount point
web-log-dir-suffix-hint = Used only where the input names no log dir.
web-questions = One thing before planning
web-broker-id = Broker id
web-answer = Use this broker
web-ignore = Ignore it
web-gaps = Gaps in the input
web-brokers = Brokers
web-partitions = Partitions
web-replicas = Replicas
web-stored = Stored
web-disk-count =
    { $count ->
        [1] 1 known disk
       *[other] { $count } known disks
    }
web-topic-count =
    { $count ->
        [1] In 1 topic
       *[other] In { $count } topics
    }
web-at-factor = Replication factor { $factor }
web-no-sizes = The input has no sizes
web-no-capacity = Capacity unknown
web-of-capacity = { $level } of { $capacity }
web-health = Health
web-healthy = Nothing needs attention.

## Map

web-map = Cluster map
web-metric = What the map shows
web-edit-brokers = Edit brokers
web-moment = Step through the files
web-moment-change = Before and after
web-moment-before = Before the first file
web-moment-after = After the last file
web-moment-step = File { $file }

## Change

web-change = What should change?
web-change-lead = Combine as many changes as you like. The plan follows as you go.
web-changes = Changes
web-choose-change = Switch on a change, and its plan appears here.
web-factor = Set the replication factor
web-factor-why = Add replicas, or remove some.
web-factor-all = For all topics
web-factor-topics = For single topics
web-allow-lower = Allow removing replicas
web-rebalance = Rebalance
web-rebalance-why = Even out disks, counts, racks and leaders.
web-tolerance = Tolerance
web-tolerance-hint = Points from the mean
web-max-move = Copy at most
web-max-move-hint = Empty for no limit
web-drain = Drain brokers or disks
web-drain-why = Move everything off them.
web-drain-places = Brokers or disks to empty
web-drain-hint = Or click a broker on the map.
web-replace = Replace a broker
web-replace-why = Hand its replicas to another, one for one.
web-replace-pairs = Old broker = new broker
web-heal = Heal
web-heal-why = Replace replicas on dead brokers or disks.
web-leaders = Balance leaders
web-leaders-why = Reorder replicas. It copies nothing.
web-placements = Place replicas as a file says
web-choose-placements = Choose JSON
web-allow-mixed = Allow mixed factors in a topic
web-override-balance = Replicas to place (balance)
web-override-leaders = Elect preferred leaders (maintainLeaders)
web-as-defined = As each definition says
web-balance-new = Only new ones, in every topic (new)
web-balance-all = All, to even out every topic (all)
web-maintain-yes = Yes, in every topic (true)
web-maintain-no = No, in none (false)
web-placed =
    { $count ->
        [1] 1 partition is placed by hand
       *[other] { $count } partitions are placed by hand
    }
web-edited =
    { $count ->
        [1] 1 broker is edited or added
       *[other] { $count } brokers are edited or added
    }
web-defined =
    { $count ->
        [1] 1 topic definition is among the input
       *[other] { $count } topic definitions are among the input
    }
web-safety = Limits
web-ceiling = Disk ceiling (%)
web-ceiling-hint = No disk is filled past this, even for a moment.
web-scope = Topics, brokers and racks
web-topics = Only these topics
web-topics-hint = A regular expression for the whole name.
web-exclude-topics = Not these topics
web-target-brokers = Only onto these brokers
web-cordon = Cordoned brokers or disks
web-cordon-hint = They keep what they have and receive nothing.
web-max-replicas = Most replicas on a broker
web-relax-racks = Relax racks
web-relax-racks-why = Replicas may share a rack where another is full.
web-auto = Make a plan
web-when-needed = Only when needed
web-auto-always = Always
web-auto-empty = Only if a broker is empty
web-auto-uneven = Only if the load is uneven
web-grace = Heal a broker that is down for longer than
web-grace-hint = Until then nothing moves, as in a rolling restart.
web-earlier-how = To see how long a broker has been down, Reseat needs an earlier output of `collect.sh` too.
web-choose-earlier = Choose the earlier snapshot
web-remove-earlier = Remove the earlier snapshot
web-earlier-age = It was taken { $age } before the present one.
web-earlier-not-older = It is not older than the present one, so no broker is healed.
web-earlier-no-time = One of the snapshots doesn't say when it was taken, so no broker is healed. Collect both with `collect.sh`.
web-pace = Speed and files
web-throttle = Throttle
web-throttle-conservative = Conservative
web-throttle-rate = At a rate
web-throttle-deadline = To meet a deadline
web-throttle-off = None: clients may suffer
web-rate = Rate
web-rate-hint = For each broker and direction.
web-deadline = Finish within
web-split = Split into files
web-split-size = Large topics apart (size_10g)
web-split-paced = Paced by size (paced)
web-split-topics = By number of topics (topic_count)
web-split-per-topic = A file for each topic (per_topic)
web-split-single = One file (single_file)
web-split-custom = Large apart, the rest by number (custom)
web-big-partition = A topic is large with a partition above
web-file-bytes = Most data in a file
web-file-topics = Topics in a file
web-max-partitions = Most partitions in a file
web-max-broker-moves = Most copies at once for a broker
web-stages = Stages
web-stage-allocate = Allocate
web-stage-merge = Merge
web-stage-emit = Emit
web-stage-waiting = not run
web-stage-running = running
web-stage-passed = passed
web-stage-blocked = blocked
web-stage-failed = failed
web-apply = Apply
web-pin = Pin to compare
web-unpin = Unpin
web-compare = Against the pinned plan
web-compare-how = Change a setting to see what it gains and costs.

## Review

web-review = Review the plan
web-review-lead = What it does, what it costs, and what was checked.
web-tabs = Parts of the review
web-tab-report = Report
web-tab-audit = Audit
web-download-report = Download the report
web-no-plan = There is no plan yet.
web-audit = Audit a plan from another tool
web-audit-how = Drop its reassignment JSON to see what Kafka would refuse, what overflows or gets worse, and how Reseat's own plan compares. Several files run in the order of their names.
web-audit-choose = Choose JSON files

## Partitions

web-partition = Partition
web-size = Size
web-reason = Reason
web-file = File
web-edit = Edit
web-search = Search: a topic, or broker:4
web-changed-only = Changed only
web-no-rows = No partition matches.
web-rows-key = Each replica is a broker and its disk; the first is the preferred leader. New ones have a plus, and those that go are struck out.
web-unchanged = No change
web-locked = Locked
web-cause-heal = Dead replica
web-cause-relieve = Disk too full
web-cause-drain = Drain
web-cause-replace = Broker replaced
web-cause-raise = Higher factor
web-cause-racks = Rack spread
web-cause-manual = By hand
web-cause-lower = Lower factor
web-cause-balance = Balance
web-cause-leader = New leader
web-cause-create = New partition
web-hold-moving = Left out: moving now
web-hold-no-leader = Left out: no leader
web-hold-deleted = Left out: being deleted
web-hold-observers = Left out: observers
web-hold-order = Left out: order unknown
web-hold-size = Left out: size unknown
web-seats-how = Each edit is checked at once, and the rest is planned around it.
web-seats-now = In the cluster now
web-seat-leader = Preferred leader
web-seat = Replica { $number }
web-disk = Disk
web-any-disk = Planner's choice
web-make-leader = Make it the leader
web-remove-replica = Delete this replica
web-add-replica = Add a replica
web-lock = Lock as it is now
web-release = Leave it to the planner

## Brokers

web-brokers-how = Correct what the input says, or try hardware that you don't have yet. A plan that counts on it is marked as hypothetical.
web-broker = Broker
web-new-broker = New id (optional)
web-add-broker = Add a broker
web-rack = Rack
web-role-broker = The whole broker
web-role-disk = Disk { $path }
web-role-in-use = In use
web-role-cordoned = Cordoned: receives nothing
web-role-drained = Drained: loses everything
web-capacity-of = Capacity { $path }
web-new-disk = Path of a new disk
web-add-disk = Add a disk
web-reset-broker = Take back all edits of this broker

## Share

web-link-cluster = Include the cluster and the plan
web-link-settings = This link holds settings only: no name, broker, size or plan.
web-link-everything = Whoever has this link sees your cluster, names included, and this very plan. It is all in the part after the #, which no server sees.
web-link-needs-host = This page was opened from a disk, so a link would work only on this machine. Send the project file instead.
web-share-file = A project file holds the input, the request, your edits and the plan, at any size. The page and the command both open it.
web-save-project = Save the project file

## Run

web-run = Run it
web-run-lead = All you need is bash and Kafka's tools. You can stop, resume or roll back at any point.
web-run-steps = From here to the cluster
web-run-download = Unpack the zip on a machine that has Kafka's tools.
web-download-zip = Download the plan
web-run-try = Try it. This compares the live cluster with the plan, and changes nothing.
web-run-start = Run it. If it is cut off, the same command resumes.
web-run-back = If you change your mind, roll it back.
web-run-by-hand = `RUNBOOK.md` has the same steps as plain Kafka commands.
web-command = The same from the command line
web-command-how = For CI or cron: this gives the same files, byte for byte.
web-export-definitions = Export the result as kdef definitions
web-progress = How far is it?
web-progress-how = Give newer output of `kafka-topics --describe`, or of the collection script. For another plan than this one, add its `plan.json`.
web-progress-needs-plan = There is no plan to compare with. Add the `plan.json` of the one that is running.
web-progress-files = File by file
web-rest = A fresh plan for the rest
web-download-rest = Download the plan for the rest
web-audit-adopt = Use Reseat's plan instead
