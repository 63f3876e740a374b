request-unknown-strategy = There is no strategy "{ $name }". Use one of { $names }.
request-bad-strategy-param = "{ $param }" is not a parameter for the strategy { $name }. size_10g and paced take GB, topic_count takes a count, and custom takes a JSON object with big_size and small_batch.
request-not-a-share = { $name } is { $value }, but must be above 0% and at most 100%.
request-zero = { $name } must be above 0.
request-lower-needs-factor = --allow-lower needs an explicit factor, such as --replica-count 2.
request-factor-too-high = A replica count must be { $most } at most.
request-excludes-nothing = --exclude-topics matches no topic, so none is excluded. A pattern must match a whole name, as in orders.*
request-no-topic-matches = No topic is left by --topics and --exclude-topics. A pattern must match a whole name, as in orders.*
request-bad-pattern = "{ $pattern }" is not a regular expression: { $cause }
request-too-many-edits = A request may edit or add at most { $most } brokers and disks.
request-bad-broker-id = { $broker } is above the largest broker id that Kafka allows.
request-bad-disk = Disk "{ $path }" of broker { $broker } needs a printable path and a size above 0.
request-unknown-broker = The input has no broker { $broker }. It has { $known }.
request-unknown-disk = The input has no disk { $disk }. That broker has { $known }.
request-unknown-topic = The input has no topic { $topic }.
request-two-factors = The request gives { $topic } two different factors.
request-above-broker-count = A factor of { $factor } is above the number of brokers, { $brokers }.
request-needs-allow-lower = Going from { $present } replicas to { $factor } needs --allow-lower.
request-successor-closed = Broker { $new } can't replace broker { $old }: it is dead, retired, cordoned, or of unknown size.
request-replaced-twice = Broker { $broker } has two replacements.
request-unmeasured-disks = These disks receive nothing, because their capacity is unknown: { $disks }. Give it with df or --disk-size.
request-rackless-brokers = These brokers have no rack, so they only get replicas of partitions that are already in every rack: { $brokers }.
request-not-lowered = These topics have more replicas than asked for, and keep them without --allow-lower: { $topics }.
request-internal-not-lowered = Internal topics are only lowered when they are named: { $topics }.
request-stopped-at-min-isr = Lowering stops at min.insync.replicas for { $topics }.
request-drain-cut-off = A drain needs every partition, and the input has fewer than PartitionCount for { $topics }. Collect the whole output of kafka-topics --describe.
request-drain-missing-topics = A drain needs every partition, and the input is cut off: it lacks { $count } { $count ->
        [1] topic
       *[other] topics
    }. Collect the whole output of kafka-topics --describe.
request-drain-unlisted = A drain needs every partition, and the log dirs hold some that nothing else lists: { $partitions }. Run kafka-topics --describe without --topic or --exclude-internal.
request-stranded = { $count } { $count ->
        [1] partition
       *[other] partitions
    } must change but can't: { $partitions }. { $cause }
request-left-out = { $count } { $count ->
        [1] partition is
       *[other] partitions are
    } left out: { $partitions }. { $cause }
request-nothing-safe = Nothing can be planned safely. { $cause }

hold-excluded = --topics or --exclude-topics excludes them.
hold-lost-replica = A replica is on a dead broker or an offline disk: add --heal to replace it.
hold-no-leader = There is no leader to copy from: bring a replica back first.
hold-moving = A reassignment is under way: wait for it, then collect the input again.
hold-deleted = The topic is marked for deletion.
hold-observers = Reassignment JSON can't keep Confluent's observers and placement constraints.
hold-order-unknown = Log dirs don't show the order of replicas: add the output of kafka-topics --describe.
hold-size-unknown = The size is unknown: add the whole output of kafka-log-dirs --describe.

pin-fault = The assignment of { $partition } can't be used. { $cause }
pin-unknown-partition = An assignment names { $partition }, which the input does not have.
pin-wrong-length = The assignment of { $partition } has a length of { $length }, but the request gives it a factor of { $factor }. If that is meant, add --allow-mixed-factors.
pin-mixed-factors = The assignment of { $partition } has a length of { $length }, but { $other } is missing or has another length. Assign every partition, set the topic's factor, or add --allow-mixed-factors.
pin-repeated-broker = It names broker { $broker } twice.
pin-twice = The partition is assigned twice.
pin-empty = It names no broker.
pin-below-min-isr = Its length, { $length }, is below min.insync.replicas, { $least }.
pin-dead-broker = Broker { $broker } is dead.
pin-closed-place = { $place } can't take the replica: it is retired, cordoned, offline, of unknown size, or out of Kafka's reach from the present disk.

kdef-fault = The definition of { $topic } can't be used. { $cause }
kdef-too-deep = { $file } nests brackets too deeply to be a kdef definition.
kdef-unreadable = { $file } is not a valid kdef definition: { $cause }
kdef-unclear-value = In { $file }, { $key } is blank or reads as a number. Give its value in quotes.
kdef-too-large = { $file } is too large for YAML: the limit is 16 MB, and less with many aliases. Split it.
kdef-no-topics = { $file } has no definition of kind topic.
kdef-bad-override = -P { $property } is not known. Use topic.spec.managedAssignments.balance=new or all, or topic.spec.maintainLeaders=true or false.
kdef-too-many-partitions = The definitions describe more than { $most } partitions.
kdef-bad-name = "{ $topic }" is not a valid topic name: use 1 to 249 letters, digits, dots, underscores and hyphens.
kdef-twice = { $topic } is defined twice.
kdef-not-a-topic = The definition of { $topic } needs apiVersion v1 and kind topic.
kdef-not-positive = The definition of { $topic } needs partitions and replicationFactor above 0.
kdef-both-assignments = The definition of { $topic } has both assignments and managedAssignments.
kdef-bad-config = The definition of { $topic } has a config with characters that Kafka's tools can't take: { $key }
kdef-row-count = { $topic } has { $partitions } partitions, but the number of rows in { $field } is { $rows }.
kdef-row-length = The row of { $partition } in { $field } has a length of { $length }, but replicationFactor is { $factor }.
kdef-partial-topic = The input has { $read } of the { $partitions } partitions of { $topic }, so its definition can't be applied.
kdef-fewer-partitions = { $topic } has { $partitions } partitions, and Kafka can't lower that to { $wanted }.
kdef-moving = A reassignment of the topic is under way.
kdef-excluded = --topics or --exclude-topics excludes the topic.
kdef-configs-unknown = deleteUndefinedConfigs needs the topic's present configs: add the output of kafka-topics --describe.
kdef-internal-partitions = Adding partitions to an internal topic would lose track of its offsets or transactions.
kdef-unknown-rack = No broker is in rack "{ $rack }". The racks are: { $known }
kdef-rack-overused = It uses rack { $rack } { $uses } times, but the number of brokers there is { $brokers }.
kdef-leader-lags = No election is held for { $partitions }: the preferred leader is out of sync.

auto-within-grace = Nothing moves: no earlier snapshot shows these brokers or disks down for longer than { $grace }: { $disks }.
auto-moving = Nothing moves: a reassignment is under way.
auto-catching-up = Nothing moves: some replicas are out of sync.
auto-no-empty-broker = Nothing moves: no broker is empty.
auto-heal = Healing, because these brokers or disks have been down for longer than { $grace }: { $disks }.
auto-empty-brokers = Rebalancing, because these brokers are empty: { $brokers }.
auto-uneven-load = Rebalancing only what is uneven beyond the tolerance of { $tolerance }.
request-lagging-brokers = These brokers receive nothing, because none of their replicas is in sync: { $brokers }. If they are dead, add the output of kafka-broker-api-versions to show it.
