cli-about = Plans Kafka replica moves offline, with sizes, disks and racks.
cli-after-help =
    Standard output is one JSON object. The exit code is 0 for a pass, 1 for bad input or a
    failed check, and 2 for a request that is blocked.
cli-about-plan = Plan a change, and write the JSON, its rollback, a report and run.sh
cli-examples-plan =
    Examples:
      reseat plan topic.xlsx broker.xlsx -o out --replica-count 3
      reseat plan cluster.txt -o out --rebalance --max-move 2TB --disk-size 4TB
      reseat plan cluster.txt -o out --drain 4 --strategy paced --deadline 8h
cli-about-inspect = Say what was read, and what is unhealthy
cli-about-check = Audit reassignment JSON from any tool
cli-about-progress = Compare a plan with a newer snapshot
cli-about-collect = Write collect.sh, a read-only script that takes a snapshot of a cluster
cli-about-templates = Write the blank topic and broker workbooks
cli-about-export = Write a snapshot as the two workbooks, or as kdef definitions
cli-about-allocate = Stage 1 alone: place the new replicas
cli-about-merge = Stage 2 alone: merge the two tables of replicas
cli-about-emit = Stage 3 alone: write the merged table as JSON
cli-about-completions = Print completions for a shell

cli-heading-change = What to change
cli-heading-limits = Limits
cli-heading-what-if = Brokers, and what if
cli-heading-files = Files and speed
cli-heading-input = Input

cli-help-lang = The language of messages and the report [default: en]
cli-help-files = Tables, Kafka's output, kdef definitions or a project, in any order; - is standard input
cli-help-output-dir = The folder to write to
cli-help-export-kdef = Also write the result as kdef definitions, in topics.yaml
cli-help-save-project = Also save inputs, request and plan as a project that the page opens
cli-help-earlier = A file of an earlier snapshot, which shows --auto how long a broker has been dead
cli-help-prop-override = Override a property of the kdef definitions
cli-help-fail-on = Exit 1 on a finding of this severity or worse: info, warning or critical
cli-help-plan = The reassignment files, in running order
cli-help-report = Write the audit as an HTML page
cli-help-plan-dir = The folder that holds plan.json
cli-help-rest-dir = Write a fresh plan for the rest to this folder
cli-help-bootstrap-server = The server that the script asks unless it is told another
cli-help-kdef = Write topics.yaml in place of the workbooks
cli-help-topic = The topic table
cli-help-broker = The broker table
cli-help-main = topic.xlsx, the present replicas
cli-help-new = topic_new.xlsx, the new replicas
cli-help-input = topic_all.xlsx, the merged table
cli-help-emit-broker = The broker table from before the plan, to check the ceiling and racks again
cli-help-same-count = Stop unless the tables have this replica count
cli-help-replica-count = Raise topics to this many replicas [default: 2, if nothing else is asked]
cli-help-topic-replica-count = The replica count of one topic
cli-help-allow-lower = Let a replica count remove replicas too
cli-help-rebalance = Even out disks, replicas and leaders, and repair rack spread
cli-help-tolerance = How far a disk may be from the mean after a rebalance [default: 1]
cli-help-drain = Empty these brokers or disks
cli-help-replace = Hand one broker's replicas to another
cli-help-heal = Replace the replicas on dead brokers and offline disks
cli-help-balance-leaders = Even out preferred leaders, copying nothing
cli-help-assign = Place one partition yourself, as in orders-0=1,2:/data2
cli-help-assignments = Take placements from a reassignment file
cli-help-allow-mixed-factors = Let a placement give one partition another replica count than its topic
cli-help-auto = Plan only if this holds
cli-help-grace = How long a broker must be dead before --auto heals it [default: 1h]
cli-help-disk-threshold = The ceiling on disk usage [default: 70]
cli-help-max-move = Copy at most this much
cli-help-topics = Change only the topics whose whole name matches
cli-help-exclude-topics = Leave the topics whose whole name matches
cli-help-brokers = Only these brokers may receive replicas
cli-help-cordon = These brokers or disks receive nothing
cli-help-max-replicas = The most replicas on a broker that receives any
cli-help-relax-racks = Let replicas share a rack where the missing rack is full
cli-help-add-broker = Imagine a broker, with the disks of the largest one
cli-help-add-disk = Imagine a disk, or set the size of one
cli-help-rack = Set the rack of a real or imagined broker
cli-help-strategy = How to cut the plan into files [default: size_10g]
cli-help-strategy-param = GB for size_10g and paced, topics a file for topic_count, JSON for custom
cli-help-max-partitions = The most partitions in a file [default: 1000]
cli-help-max-broker-moves = The most copies that a broker sends or receives in one file
cli-help-throttle = The copy rate for each broker, as in 50MB [default: a conservative one]
cli-help-deadline = Choose the lowest throttle that finishes in this time
cli-help-no-throttle = Copy at full speed
cli-help-disk-size = The size of all disks, of a broker's disks, or of one disk
cli-help-log-dir-suffix = Added to a mount point to guess its log dir [default: /kafka-logs]
cli-help-df-owner = Which broker some df output is from

cli-usage = Bad usage: { $cause }. See reseat --help.
cli-no-command = no command was given
cli-expected = write it like { $examples }
cli-unreadable = Can't read { $file }: { $cause }.
cli-too-large = With { $file }, the input is larger than { $most }.
cli-two-projects = Give one project file at a time.
cli-overwrites-input = Writing { $output } would replace the input { $input }. Choose another place for the output.
cli-unfinished-run = The run.sh in { $folder } has started and not finished. Let it finish, cancel it or roll it back, or choose another folder.
cli-folder-busy = Another reseat is writing to { $folder }.
cli-unwritable = Can't write to { $path }: { $cause }.
cli-exists = { $file } exists and holds something else. Move it, or choose another folder.

cli-reading = Reading
cli-allocating = Allocating
cli-merging = Merging
cli-emitting = Checking the JSON
cli-writing = Writing

cli-line-stage = Stage: { $stage }
cli-line-inputs = Inputs: { $inputs }
cli-line-outputs = Outputs: { $outputs }
cli-line-validation = Validation: { $status } ({ $passed } passed, { $warned } warned, { $failed } failed, { $unchecked } not checked)
cli-none = none
cli-warning = Warning: { $warning }
cli-note = Note: { $note }
cli-error = Error: { $error }
cli-advice = Advice: { $advice }
cli-advice-with = Advice: { $advice } ({ $flags })
cli-nothing-moves = No replica needs to move.
cli-summary = { $partitions ->
    [1] One partition changes
    *[other] { $partitions } partitions change
    }, in { $files ->
    [1] one file
    *[other] { $files } files
    }. Fingerprint: { $fingerprint }
cli-estimate = Copying { $bytes } takes about { $time } at { $rate }.
cli-set-aside = The earlier files are now in { $folder }.
cli-counts = Topics: { $topics }. Partitions: { $partitions }. Replicas: { $replicas }. Brokers: { $brokers }.
cli-question = { $question } Answer with --df-owner { $key }=ID.
cli-finding = { $severity }: { $finding }
cli-fix = { "  " }To mend it: reseat plan { $flags }
cli-unhealthy = Findings of severity “{ $severity }” or worse: { $count }.
cli-check = { $status } { $title }: { $detail }
cli-collect-how = Run collect.sh where Kafka's tools are, and give its file to reseat. Or run these yourself:
cli-collect-command = { "  " }{ $command }  # { $purpose }
cli-in-all = In all: { $standing }
cli-unknown = unknown
cli-cost = partitions changed: { $partitions }; copied: { $bytes }; highest disk level reached: { $peak }.
cli-beside =
    This plan: { $theirs }
    Reseat's plan: { $own }
cli-help-no-workbooks = Leave out the four workbooks, which take up to half the time
cli-replaces-plan = { $file } belongs to a plan in the output folder. Save the project under another name.
