## Places

input-at = { $at }: { $problem }
input-place-line = { $file }, line { $line }
input-place-row = { $file }, row { $row }
input-place-sheet = { $file }, sheet “{ $sheet }”, row { $row }
input-place-cell = { $row }, column “{ $column }”
input-and-more = { $first } ({ $more } more like this.)

## Sources

input-source-traffic-table = Traffic table: { $count } { $count ->
        [1] row
       *[other] rows
    }
input-source-broker-table = Broker table: { $count } { $count ->
        [1] row
       *[other] rows
    }
input-source-topic-table = Topic table: { $count } { $count ->
        [1] row
       *[other] rows
    }
input-source-assignment = Reassignment JSON: { $count } { $count ->
        [1] partition
       *[other] partitions
    }
input-source-current = kafka-reassign-partitions: { $count } { $count ->
        [1] partition
       *[other] partitions
    }
input-source-df = df: { $count } { $count ->
        [1] file system
       *[other] file systems
    }
input-source-log-dirs = kafka-log-dirs: { $count } { $count ->
        [1] replica
       *[other] replicas
    }
input-source-kcat = kcat: { $count } { $count ->
        [1] partition
       *[other] partitions
    }
input-source-api-versions = kafka-broker-api-versions: { $count } { $count ->
        [1] broker
       *[other] brokers
    }
input-source-endpoints = kafka-cluster list-endpoints: { $count } { $count ->
        [1] broker
       *[other] brokers
    }
input-source-describe = kafka-topics --describe: { $count } { $count ->
        [1] partition
       *[other] partitions
    }

## Files

input-not-text = { $file } is neither a workbook nor UTF-8 text. Save it as xlsx or as “CSV UTF-8”.
input-empty-file = { $file } is empty.
input-unknown-format = { $file } holds nothing that Reseat reads. Give a table with a “Topic” or “Broker ID” header, reassignment JSON, or the output of kafka-topics --describe, kafka-log-dirs, kafka-broker-api-versions, kcat -L or df.
input-bad-workbook = { $file } can't be opened as a table ({ $detail }). It may be damaged, protected by a password or of another kind. Save it again as xlsx or csv.
input-no-partitions = The input lists no partitions. Add the topic table, or the output of kafka-topics --describe.

## Limits

input-limit-bytes = The input is larger than { $most }, the most that Reseat reads.
input-limit-inflated = Unpacked, it is larger than { $most }, the limit for this file. Save the table as csv.
input-limit-styles = Its cell styles take more than { $most }. Clear the formats, or save the table as csv.
input-limit-cells = A sheet has more than { $most } cells, the most that Reseat reads.
input-limit-dense-cells = It spans more than { $most } cells, the limit for xls and ods. Save it as xlsx or csv.
input-limit-tables = It has more than { $most } sheets or header rows.
input-limit-documents = One line has more than { $most } JSON documents. Put each on a line of its own.
input-limit-partitions = The input has more than { $most } partitions, the most that Reseat plans.
input-limit-replicas = The input has more than { $most } replicas, the most that Reseat plans.
input-limit-factor = A partition has more than { $most } replicas, the most that Reseat plans.
input-limit-brokers = The input has more than { $most } brokers, the most that Reseat plans.
input-limit-disks = The input has more than { $most } disks or paths, the most that Reseat plans.
input-limit-broker-disks = A broker has more than { $most } log dirs or paths, the most that Reseat plans.
input-limit-total = The sizes add up to more than { $most }. Check their units.

## Tables

input-no-table = { $file } has no visible table with a “Topic” or “Broker ID” header. Start from the templates.
input-no-rows = The header has no rows below it.
input-missing-column = The column “{ $column }” is missing. The header has: { $found }.
input-column-twice = The columns “{ $first }” and “{ $second }” mean the same. Remove or rename one.
input-table-skipped = A table was skipped. { $reason }
input-rows-skipped = { $file }: these rows hold only a note, and were skipped: { $rows }.
input-filled-down = { $file }: blank cells in “{ $column }” were filled from the row above, as merged cells are.
input-row-too-long = The row has more cells than the header. Put quotes around a cell that holds the separator, such as "1,2".
input-blank-cell = The cell is blank.
input-not-an-id = “{ $value }” is not a whole number from 0 to 2147483647.
input-not-a-number = “{ $value }” is not a number.
input-not-a-size = “{ $value }” is not a possible size: it must be from 0 to 8 PB.
input-no-unit = “{ $value }” has no unit. Put one in the header, such as (GB) or (bytes).
input-ambiguous-number = “{ $value }” may have decimals or thousands. Write it without grouping, or with two or four decimals.
input-topic-is-number = The spreadsheet has stored this name as the number { $value }, which may have changed it. Format the column as text and type it again.
input-invalid-topic = “{ $topic }” is not a valid topic name. Kafka allows 1 to 249 of a-z, A-Z, 0-9, dot, underscore and hyphen.
input-sizes-contradict = The size is { $exact } in bytes but { $rough } in the other column. Correct one, or leave it blank.
input-paths-mismatch = There are { $paths } paths for { $brokers } { $brokers ->
        [1] broker
       *[other] brokers
    }. Give one path, or one for each.
input-replicas-missing = { $partition } is said to have { $factor } replicas, but the table lists { $listed }. A plan would drop the others. List every replica, or remove the column if it is a target.
input-disk-twice = The disk { $path } of broker { $broker } is already in row { $row }.
input-needs-mount = Broker { $broker } is already in row { $row }. Add a “Mount Point” column to tell its disks apart.
input-used-above-total = A disk of { $total } can't have { $used } in use.
input-unclear-usage = “{ $value }” is not a clear percentage. Add a “Used (GB)” column.
input-usage-differs = { $file }: the usage does not match used and total in rows { $rows }. Used and total count.
input-rack-case = The racks “{ $first }” and “{ $second }” differ only in case. Spell them alike if they are one rack.
input-looks-sorted = In { $file }, the replicas of every partition are in order of broker id, so the table may have been sorted. The first is taken as the preferred leader, and a plan would make it so. Add the output of kafka-topics --describe for the real order.

## Kafka's text

input-no-replicas = { $partition } has no replicas.
input-broker-twice = { $partition } is on broker { $broker } twice.
input-not-a-partition = “{ $value }” is not like orders-3.
input-not-a-log-dir = The log dir “{ $value }” is neither “any” nor an absolute path.
input-lines-cut = { $file }: these lines are cut off or damaged, and were skipped: { $lines }.
input-topics-cut = { $file } is cut off: it lacks { $count } { $count ->
        [1] topic
       *[other] topics
    } that kcat counted.
input-json-broken = The JSON is cut off or damaged at column { $column } ({ $detail }). Send the command's output to a file, and give that.
input-log-dirs-fragment = This is only a part of the output of kafka-log-dirs, so it can't be used. Send the whole output to a file, and give that.
input-json-types = The JSON is not as Kafka writes it at column { $column } ({ $detail }). A topic is one string, and partitions, broker ids and sizes are whole numbers without quotes.
input-json-version = Kafka takes only version 1 of reassignment JSON, and this is version { $version }.
input-two-reassignments = This is a second reassignment in one file. Give each in a file of its own.
input-no-reassignment = { $file } holds no reassignment JSON with “topic”, “partition” and “replicas”.
input-empty-assignment = The assignment in { $file } is empty: it lists no partitions. --generate prints that when its topics file names no topic that exists. Give the output of kafka-topics --describe instead.
input-assignment-fragment = { $file } holds only a part of reassignment JSON. Give all of it, with its “partitions” list.
input-only-proposed = { $file } holds a proposed assignment, but not the current one. Add the block above it, or the output of kafka-topics --describe.
input-executed = { $at }: a reassignment was started here. The assignment that --execute prints is the state before it, so the cluster may have changed.

## Sources that disagree

input-layout = replicas { $replicas }
input-layout-and-state = replicas { $replicas } (leader { $leader }, ISR { $isr })
input-two-layouts = { $partition } has { $first } in { $first_at }, but { $second } in { $second_at }.
input-later-counts = { $both } The later one counts.
input-wish-ignored = { $both } The second is taken for a proposal, and ignored.
input-states-differ = { $both } The first counts.
input-orders-differ = { $both } Kafka's order counts.
input-layouts-differ = { $both } Leave out the file that is out of date.
input-layout-and-log = { $partition } has replicas { $replicas } in { $first_at }, but is also on broker { $broker } in { $second_at }.
input-stray = { $both } That copy counts only as used space.
input-stray-conflict = { $both } A plan would drop that replica. Give the output of kafka-topics --describe instead.
input-log-absent = { $partition } is on broker { $broker } in { $first_at }, but not in { $second_at }. It takes the size of its largest replica.
input-logs-differ = { $partition } on broker { $broker } has { $first } in { $first_at }, but { $second } in { $second_at }. The first counts.
input-counts-differ = { $topic } has { $first } partitions in { $first_at }, but { $second } in { $second_at }. The higher count is used.
input-racks-differ = Broker { $broker } is in rack “{ $first }” in { $first_at }, but in “{ $second }” in { $second_at }. Correct one of them.
input-space = { $used } of { $total } in use
input-disks-differ = The disk { $path } of broker { $broker } has { $first } in { $first_at }, but { $second } in { $second_at }. The one with less room counts.
input-traffic-differs = The traffic in { $first_at } differs from that in { $second_at }. The first, which is higher, counts.
input-used-too-low = The disk { $disk } is said to have { $used } in use, but its replicas take { $sum }. The higher figure counts.
input-fenced-but-alive = Broker { $broker } is fenced in { $fenced }, but alive in { $alive }. It counts as dead.
input-list-partial = The list of brokers in { $file } lacks broker { $broker }, which is alive in { $alive }. So no broker is taken for dead by that list.
input-list-short = The list of brokers in { $file } lacks most of them ({ $brokers }). It is taken to be cut off, and they are not taken for dead.
input-taken-for-dead = Taken for dead, because { $file } does not list them and nothing shows them alive: brokers { $brokers }.

## What the input leaves out

input-partitions-missing = The input is incomplete. These partitions are missing, and no plan covers them: { $missing }.
input-partitions-extra = These topics have more partitions than their PartitionCount says: { $topics }.
input-partitions-unlisted = These partitions are in the log dirs, but nothing else lists them, so they count only as used space: { $partitions }. Give kafka-topics --describe for all topics.
input-some-topics-only = kafka-log-dirs was run with --topic-list, so the disks look emptier than they are. Run it without, or add df from each broker.
input-disks-unlisted = These disks are in use but not in the broker table, so they receive nothing: { $disks }.
input-disks-without-log-dir = These disks are in the broker table, but Kafka has no log dir on them, so they are left out: { $disks }.
input-disks-shared = Several brokers share these file systems, and each counts the room as its own: { $disks }. Type each broker's share as its disk size.
input-replicas-unplaced = The input does not say which disk holds some replicas of these brokers: { $brokers }. The output of kafka-log-dirs does.
input-paths-relative = These paths are not absolute, so Kafka would refuse them as log dirs: { $disks }. Add a “Log Dir” column, or the output of kafka-log-dirs.
input-racks-partial = These brokers have no rack, while others do: { $brokers }.
input-traffic-unknown = Traffic is given for topics that nothing else lists: { $topics }.
input-unchecked-partitions = Not checked: topics and partitions. The input lists none.
input-unchecked-order = Not checked: replica order, leaders and replicas on other brokers. Log dirs don't show them, so partitions with several replicas can't be planned.
input-unchecked-isr = Not checked: leaders, in-sync replicas and min.insync.replicas.
input-unchecked-configs = Not checked: min.insync.replicas and other topic configs.
input-unchecked-sizes = Not checked: sizes, disk levels and copy times. Replicas are placed by count.
input-unchecked-capacity = Not checked: the disk ceiling. Kafka prints no disk sizes: type them (--disk-size), or add df from each broker.
input-unchecked-some-disks = Not checked: the ceiling on { $disks }. Type their sizes (--disk-size), or add df from their brokers.
input-unchecked-racks = Not checked: rack spread. The input gives no racks.
input-no-racks = Not checked: rack spread. No broker has broker.rack set.
input-unchecked-brokers = Not checked: whether every broker is alive, and whether there are others.

## Disk sizes and df

input-whose-df = Which broker is the df output in { $at } from? It lists { $mounts }.
input-open-question = { $question } Put a line such as “# broker 3” above it, or give --df-owner '{ $key }=3' (none to ignore it).
input-unknown-owner = Some df output is said to be from broker { $broker }, which is not in the input.
input-disk-size-unknown = The disk size { $size } names no disk. The disks are: { $disks }.
input-disk-size-unused = The disk size { $size } was not used: the input gives every size. Name a broker or disk to override one.

## Collecting

input-collect-describe = Topics, replicas and leaders. Enough to plan by counts.
input-collect-log-dirs = The size and disk of each replica.
input-collect-api-versions = Racks, and which brokers are alive.
input-collect-df = Disk sizes. Run it on each broker, or type the sizes instead.
