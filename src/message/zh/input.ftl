## Places

input-at = { $at }：{ $problem }
input-place-line = { $file } 第 { $line } 行
input-place-row = { $file } 第 { $row } 行
input-place-sheet = { $file } 工作表“{ $sheet }”第 { $row } 行
input-place-cell = { $row }“{ $column }”列
input-and-more = { $first }（另有 { $more } 处类似情况。）

## Sources

input-source-traffic-table = 流量表：{ $count } 行
input-source-broker-table = Broker 表：{ $count } 行
input-source-topic-table = Topic 表：{ $count } 行
input-source-assignment = 重分配 JSON：{ $count } 个分区
input-source-current = kafka-reassign-partitions：{ $count } 个分区
input-source-df = df：{ $count } 个文件系统
input-source-log-dirs = kafka-log-dirs：{ $count } 个副本
input-source-kcat = kcat：{ $count } 个分区
input-source-api-versions = kafka-broker-api-versions：{ $count } 个 broker
input-source-endpoints = kafka-cluster list-endpoints：{ $count } 个 broker
input-source-describe = kafka-topics --describe：{ $count } 个分区

## Files

input-not-text = { $file } 既不是工作簿，也不是 UTF-8 文本。请另存为 xlsx 或“CSV UTF-8”。
input-empty-file = { $file } 是空文件。
input-unknown-format = { $file } 中没有 Reseat 能读取的内容。请提供带“Topic”或“Broker ID”表头的表格、重分配 JSON，或 kafka-topics --describe、kafka-log-dirs、kafka-broker-api-versions、kcat -L、df 的输出。
input-bad-workbook = 无法将 { $file } 作为表格打开（{ $detail }）。文件可能已损坏、设有密码或是其他类型。请重新另存为 xlsx 或 csv。
input-no-partitions = 输入中没有分区。请添加 Topic 表或 kafka-topics --describe 的输出。

## Limits

input-limit-bytes = 输入超过了 Reseat 的读取上限 { $most }。
input-limit-inflated = 解压后超过该文件的上限 { $most }。请将表格另存为 csv。
input-limit-styles = 单元格样式超过 { $most }。请清除格式，或将表格另存为 csv。
input-limit-cells = 工作表的单元格超过了 Reseat 的上限 { $most } 个。
input-limit-dense-cells = 单元格范围超过了 xls 和 ods 的上限 { $most } 个。请另存为 xlsx 或 csv。
input-limit-tables = 工作表或表头行超过 { $most } 个。
input-limit-documents = 一行中的 JSON 文档超过 { $most } 个。请每个文档单独占一行。
input-limit-partitions = 输入的分区数超过了 Reseat 的上限 { $most }。
input-limit-replicas = 输入的副本数超过了 Reseat 的上限 { $most }。
input-limit-factor = 单个分区的副本数超过了 Reseat 的上限 { $most }。
input-limit-brokers = 输入的 broker 数超过了 Reseat 的上限 { $most }。
input-limit-disks = 输入的磁盘或路径数超过了 Reseat 的上限 { $most }。
input-limit-broker-disks = 单个 broker 的日志目录或路径数超过了 Reseat 的上限 { $most }。
input-limit-total = 各项大小之和超过 { $most }。请检查单位。

## Tables

input-no-table = { $file } 中没有带“Topic”或“Broker ID”表头的可见表格。请使用模板。
input-no-rows = 表头下面没有数据行。
input-missing-column = 缺少“{ $column }”列。现有表头：{ $found }。
input-column-twice = “{ $first }”列与“{ $second }”列含义相同。请删除或重命名其中一列。
input-table-skipped = 已跳过一个表格。{ $reason }
input-rows-skipped = { $file }：以下行只有备注，已跳过：{ $rows }。
input-filled-down = { $file }：“{ $column }”列的空白单元格已按合并单元格处理，用上一行的值填充。
input-row-too-long = 该行的单元格比表头多。含分隔符的单元格请加引号，例如 "1,2"。
input-blank-cell = 单元格为空。
input-not-an-id = “{ $value }”不是 0 到 2147483647 之间的整数。
input-not-a-number = “{ $value }”不是数字。
input-not-a-size = “{ $value }”不是有效的大小：应在 0 到 8 PB 之间。
input-no-unit = “{ $value }”没有单位。请在表头中注明，例如 (GB) 或 (bytes)。
input-ambiguous-number = 无法判断“{ $value }”中的符号是小数点还是千位分隔符。请去掉千位分隔符，或保留两位或四位小数。
input-topic-is-number = 电子表格把该名称存成了数字 { $value }，名称可能已被改动。请将该列设为文本格式后重新输入。
input-invalid-topic = “{ $topic }”不是有效的 topic 名称。Kafka 只允许 1 到 249 个 a-z、A-Z、0-9、点、下划线和连字符。
input-sizes-contradict = 字节列的大小为 { $exact }，另一列却是 { $rough }。请更正或清空其中一个。
input-paths-mismatch = { $brokers } 个 broker 对应了 { $paths } 个路径。请只给一个路径，或每个 broker 各给一个。
input-replicas-missing = { $partition } 标称有 { $factor } 个副本，但表中只列出 { $listed } 个，计划会丢弃其余副本。请列出全部副本；若该列是目标值，请将其删除。
input-disk-twice = broker { $broker } 的磁盘 { $path } 已在第 { $row } 行出现。
input-needs-mount = broker { $broker } 已在第 { $row } 行出现。请添加“挂载点”列以区分其磁盘。
input-used-above-total = 容量为 { $total } 的磁盘不可能已使用 { $used }。
input-unclear-usage = “{ $value }”不是明确的百分比。请添加“已使用（GB）”列。
input-usage-differs = { $file }：第 { $rows } 行的使用率与已用量、总量不符，以已用量和总量为准。
input-rack-case = 机架“{ $first }”与“{ $second }”仅大小写不同。若是同一机架，请统一写法。
input-looks-sorted = { $file } 中每个分区的副本都按 broker ID 排列，表格可能被排序过。第一个副本会被当作首选 leader，执行计划后即成事实。请添加 kafka-topics --describe 的输出以获得真实顺序。

## Kafka's text

input-no-replicas = { $partition } 没有副本。
input-broker-twice = { $partition } 在 broker { $broker } 上出现了两次。
input-not-a-partition = “{ $value }”不符合 orders-3 这样的格式。
input-not-a-log-dir = 日志目录“{ $value }”既不是“any”，也不是绝对路径。
input-lines-cut = { $file }：以下行被截断或已损坏，已跳过：{ $lines }。
input-topics-cut = { $file } 被截断：比 kcat 报告的数量少 { $count } 个 topic。
input-json-broken = JSON 在第 { $column } 列被截断或已损坏（{ $detail }）。请将命令输出重定向到文件后再提供。
input-log-dirs-fragment = 这只是 kafka-log-dirs 输出的一部分，无法使用。请将完整输出重定向到文件后再提供。
input-json-types = JSON 第 { $column } 列不符合 Kafka 的格式（{ $detail }）。topic 应为单个字符串，分区号、broker ID 和大小应为不带引号的整数。
input-json-version = Kafka 只接受版本 1 的重分配 JSON，而这里是版本 { $version }。
input-two-reassignments = 同一文件中出现了第二份重分配。请每份单独存为一个文件。
input-no-reassignment = { $file } 中没有包含“topic”“partition”“replicas”的重分配 JSON。
input-empty-assignment = { $file } 中的分配为空，没有任何分区。当 topics 文件中没有已存在的 topic 时，--generate 就会这样输出。请改用 kafka-topics --describe 的输出。
input-assignment-fragment = { $file } 只包含重分配 JSON 的一部分。请提供带“partitions”列表的完整内容。
input-only-proposed = { $file } 只有建议的分配，没有当前分配。请补上它前面的部分，或 kafka-topics --describe 的输出。
input-executed = { $at }：此处启动过一次重分配。--execute 输出的是执行前的状态，集群可能已经变化。

## Sources that disagree

input-layout = 副本 { $replicas }
input-layout-and-state = 副本 { $replicas }（leader { $leader }，ISR { $isr }）
input-two-layouts = { $partition } 在 { $first_at }为{ $first }，在 { $second_at }却为{ $second }。
input-later-counts = { $both }以靠后的为准。
input-wish-ignored = { $both }后者被视为建议方案，已忽略。
input-states-differ = { $both }以前者为准。
input-orders-differ = { $both }以 Kafka 输出的顺序为准。
input-layouts-differ = { $both }请去掉已过时的那个文件。
input-layout-and-log = { $partition } 在 { $first_at }的副本为 { $replicas }，但 { $second_at }显示 broker { $broker } 上也有它。
input-stray = { $both }该副本只计入已用空间。
input-stray-conflict = { $both }计划会丢弃该副本。请改用 kafka-topics --describe 的输出。
input-log-absent = { $first_at }显示 { $partition } 在 broker { $broker } 上，但 { $second_at }中没有。其大小按最大的副本计。
input-logs-differ = broker { $broker } 上的 { $partition } 在 { $first_at }为 { $first }，在 { $second_at }却为 { $second }。以前者为准。
input-counts-differ = { $topic } 在 { $first_at }有 { $first } 个分区，在 { $second_at }却是 { $second } 个。以较大者为准。
input-racks-differ = broker { $broker } 在 { $first_at }属于机架“{ $first }”，在 { $second_at }却属于“{ $second }”。请更正其中一处。
input-space = 已用 { $used }，共 { $total }
input-disks-differ = broker { $broker } 的磁盘 { $path } 在 { $first_at }为{ $first }，在 { $second_at }却为{ $second }。以剩余空间较少者为准。
input-traffic-differs = { $first_at }与 { $second_at }的流量不同。以较高的前者为准。
input-used-too-low = 磁盘 { $disk } 标称已用 { $used }，但其副本共占 { $sum }。以较大者为准。
input-fenced-but-alive = broker { $broker } 在 { $fenced }已被隔离（fenced），在 { $alive }却是存活的。按已宕机处理。
input-list-partial = { $file } 的 broker 列表中没有 broker { $broker }，但它在 { $alive }是存活的。因此不依据该列表判定任何 broker 已宕机。
input-list-short = { $file } 的 broker 列表缺少大多数 broker（{ $brokers }）。该列表被视为不完整，这些 broker 不按宕机处理。
input-taken-for-dead = 以下 broker 未出现在 { $file } 中，也没有存活迹象，按已宕机处理：{ $brokers }。

## What the input leaves out

input-partitions-missing = 输入不完整。缺少以下分区，计划不会包含它们：{ $missing }。
input-partitions-extra = 以下 topic 的分区数多于其 PartitionCount：{ $topics }。
input-partitions-unlisted = 以下分区只出现在日志目录中，因此仅计入已用空间：{ $partitions }。请提供全部 topic 的 kafka-topics --describe 输出。
input-some-topics-only = kafka-log-dirs 使用了 --topic-list，磁盘看起来会比实际更空。请去掉该参数重新运行，或添加每个 broker 的 df 输出。
input-disks-unlisted = 以下磁盘正在使用，但不在 broker 表中，因此不会接收副本：{ $disks }。
input-disks-without-log-dir = 以下磁盘在 broker 表中，但 Kafka 在其上没有日志目录，已排除：{ $disks }。
input-disks-shared = 多个 broker 共用以下文件系统，且各自把剩余空间算作己有：{ $disks }。请把各 broker 的份额填为其磁盘大小。
input-replicas-unplaced = 输入未说明以下 broker 的部分副本位于哪块磁盘：{ $brokers }。kafka-log-dirs 的输出可提供该信息。
input-paths-relative = 以下路径不是绝对路径，Kafka 不会接受它们作为日志目录：{ $disks }。请添加“Log Dir”列或 kafka-log-dirs 的输出。
input-racks-partial = 其他 broker 有机架，但以下 broker 没有：{ $brokers }。
input-traffic-unknown = 以下 topic 只有流量数据，未在别处出现：{ $topics }。
input-unchecked-partitions = 未检查：topic 和分区。输入中没有列出。
input-unchecked-order = 未检查：副本顺序、leader 以及其他 broker 上的副本。日志目录不含这些信息，因此无法为多副本分区制定计划。
input-unchecked-isr = 未检查：leader、同步副本（ISR）和 min.insync.replicas。
input-unchecked-configs = 未检查：min.insync.replicas 及其他 topic 配置。
input-unchecked-sizes = 未检查：大小、磁盘水位和复制耗时。副本按数量分配。
input-unchecked-capacity = 未检查：磁盘水位上限。Kafka 不输出磁盘容量：请手动填写（--disk-size），或添加每个 broker 的 df 输出。
input-unchecked-some-disks = 未检查：{ $disks } 的水位上限。请填写其容量（--disk-size），或添加对应 broker 的 df 输出。
input-unchecked-racks = 未检查：机架分布。输入中没有机架信息。
input-no-racks = 未检查：机架分布。所有 broker 都未设置 broker.rack。
input-unchecked-brokers = 未检查：各 broker 是否存活，以及是否还有其他 broker。

## Disk sizes and df

input-whose-df = { $at }的 df 输出来自哪个 broker？其中包含 { $mounts }。
input-open-question = { $question }请在其上方加一行“# broker 3”，或指定 --df-owner '{ $key }=3'（none 表示忽略）。
input-unknown-owner = df 输出被指定给 broker { $broker }，但输入中没有该 broker。
input-disk-size-unknown = 磁盘大小 { $size } 没有对应的磁盘。现有磁盘：{ $disks }。
input-disk-size-unused = 磁盘大小 { $size } 未被使用：输入已给出所有容量。如需覆盖，请指明 broker 或磁盘。

## Collecting

input-collect-describe = topic、副本和 leader。仅凭它即可按数量制定计划。
input-collect-log-dirs = 每个副本的大小和所在磁盘。
input-collect-api-versions = 机架，以及哪些 broker 存活。
input-collect-df = 磁盘容量。请在每个 broker 上运行，也可以手动填写容量。
