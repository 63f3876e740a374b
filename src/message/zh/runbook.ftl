## RUNBOOK.md

runbook-title = 计划 { $fingerprint } 操作手册
runbook-summary = 文件：{ $files } 个。分区：{ $partitions } 个。复制量：{ $bytes }。
runbook-timed = 按每个 broker { $rate } 的限流，约需 { $time }，另加每个文件数秒的 Kafka 工具启动时间。
runbook-untimed = 每个 broker 的限流为 { $rate }。缺少分区大小，无法估算耗时。
runbook-hypothetical = 本计划用到了规划时尚不存在的 broker 或磁盘。请先将它们上线。
runbook-unknown = 未知
runbook-script = 使用脚本
runbook-script-text = run.sh 会完成下列全部步骤，在每个文件之前核对集群现状，并可随时停止和继续。它只需要 bash 和 Kafka 工具。请将它保留在本目录中。
runbook-by-hand = 以下内容用于在本目录中手动执行计划。部分发行版的工具名不带 `.sh`。在启用安全认证的集群上，请为每条命令加上 `--command-config FILE`（kafka-leader-election 使用 `--admin.config FILE`）。
runbook-before = 开始之前
runbook-before-text =
    - 检查 CPU 和带宽余量。复制会使每个 broker 的进出流量最多各增加一个限流值，并会从磁盘读取旧数据。请选择业务低峰期，Broker 的 CPU 接近上限时不要开始。
    - 确认生产者会重试。Leader 会切换，发往旧 Leader 的写入在客户端刷新元数据之前会失败；`retries` 和 `delivery.timeout.ms` 需能覆盖数秒。
    - 确认采集数据之后 broker 和 Topic 没有变化。每个文件都会整体覆盖副本列表。
runbook-before-commands = 前两条命令不应列出任何内容。请保存后两条命令的输出：每个文件都会清除所有 broker 及其涉及 Topic 上您自己设置的限流，之后需要重新设置。
runbook-retention = 缩短保留时间能节省多少
runbook-retention-text = 如果这些 Topic 写入平稳且已达到保留期限，事先将保留时间减半，可在 { $total } 的复制量中节省约 { $bytes }。这会永久删除较旧的消息。请等磁盘用量下降后重新规划。
runbook-retention-head = | Topic | 保留时间 | 复制量 | 减半可节省 |
runbook-retention-default = Broker 默认值
runbook-retention-forever = 不限
runbook-steps = 步骤
runbook-steps-text =
    请按以下顺序逐个执行文件。`--verify` 无论结果如何都返回 0，所以要看输出：重复执行，直到每一行都显示 completed。此时它才会清除限流并打印 `Clearing`。

    文件执行期间：

    - 不要删除正在迁移的 Topic，也不要为其增加分区。Topic 被删除后，Kafka 还会拒绝之后所有涉及它的文件。
    - 关注磁盘用量、CPU 和生产者延迟。迁移中的分区会显示为副本不足。
    - 如需修改限流，请加上 `--additional` 和新的速率再次执行 `--execute`。如果新副本的滞后量不下降，说明写入速度超过了限流。
runbook-file = 分区：{ $partitions } 个。复制量：{ $bytes }。
runbook-file-time = 约需 { $time }，瓶颈为 broker { $broker }。
runbook-file-wait = 本文件需要之前文件释放的空间。请先等待 { $time }；如果 `log.segment.delete.delay.ms` 大于一分钟，则需等待更久。
runbook-file-writable = 在新副本追上之前 Kafka 会拒绝 `acks=all` 写入，因此先调低 `min.insync.replicas`：
runbook-file-restore = 恢复该配置。如果 Topic 原先是从 broker 继承该配置，请改用 `--delete-config min.insync.replicas`。
runbook-file-dead = 有副本所在的 broker 已宕机，这会使 `--throttle` 超时，因此需手动设置限流：
runbook-file-run = 启动、等待完成，然后选举首选 Leader：
runbook-configs = Topic 配置
runbook-configs-delete = 对于 Topic 仅继承而来的配置，`--delete-config` 可能会报错，这没有影响。
runbook-create = 新建分区
runbook-create-text = 此操作无法撤销。增加分区会改变 Key 与分区的对应关系。
runbook-elect = 首选 Leader
runbook-after = 完成之后
runbook-after-text = 检查 ISR：第一条命令不应列出任何内容。另两条命令的输出中不应有除您自己设置以外的限流。
runbook-after-empty = 下线以下 broker 或磁盘之前，请确认它们已没有任何分区：
runbook-undo = 停止与回滚
runbook-undo-text = 先取消正在执行的文件，并确认 `--list` 没有输出任何迁移。3.7 至 4.0.0 版本的工具无法取消扩副本操作：请等其完成，或使用 `run.sh cancel`。取消不会撤销已完成的分区，还会打乱其余分区的副本顺序，因此该文件也需要回滚。
runbook-undo-files = 然后按倒序执行每个已启动文件的回滚文件，并像上面一样在每个文件之后执行 `--verify` 和选举。回滚会删除副本，因此请先确认保留的副本已同步且满足 `min.insync.replicas`。回滚不会撤销新建的分区和 Topic 配置。
runbook-undo-irreversible = 从故障 broker 或磁盘迁出、因而不在任何回滚文件中的分区：{ $count } 个。
runbook-generate = 对比：Kafka 自带的方案
runbook-generate-text = 该命令只打印方案，不做任何修改。它会重新放置所有副本，不考虑大小和磁盘，也不改变副本数。可用 `reseat check` 查看它的代价。

## run.sh, which fills in the fields itself, so they select nothing

run-usage =
    用法：run.sh [命令] --bootstrap-server HOST:PORT [选项]

    命令：
      run                    执行计划，或从集群当前状态继续（默认）
      status                 显示已完成、进行中、待执行和已偏离的分区
      throttle RATE          修改限流，例如 50MB；正在运行的脚本会立即采用
      cancel                 取消进行中的迁移；已完成的保持不变
      rollback               先取消，再按倒序撤销已完成的文件

    选项：
      --command-config FILE  Kafka 工具的客户端配置
      --kafka-bin DIR        工具所在目录；默认为 $KAFKA_HOME/bin，其次为 PATH
      --dry-run              完成全部检查并打印命令，但不做任何修改
      --at TIME              在 01:00 或 "2030-05-17 01:00" 开始（本机时间）
      --window 01:00-05:00   只在该时段内启动文件；已启动的文件会继续
      --ceiling PERCENT      用该磁盘上限代替计划中的上限
      --stall SECONDS        超过该时长没有进展时给出提示（300）
run-needs-bootstrap = 请指定集群：--bootstrap-server HOST:PORT。参见 --help。
run-unknown-option = 未知的命令或选项：{ $option }。参见 --help。
run-bad-value = “{ $value }”不是 { $option } 的有效值。参见 --help。
run-needs-unit = 每秒 { $value } 字节几乎会使复制停止。请带上单位，例如 { $value }MB。
run-unreadable = 无法读取 { $file }。
run-no-tool = 找不到 { $tool }.sh 或 { $tool }。请将 Kafka 工具加入 PATH，或指定 --kafka-bin DIR。
run-tool-failed = 命令执行失败：{ $command }
run-cannot-read = 无法读取 { $server } 的 Topic 和日志目录。
run-file-changed = { $file } 缺失或与计划不一致。请重新解压计划，或重新规划。
run-locked = 进程 { $pid } 正在执行本计划。如果该进程不是 run.sh，请删除 { $file }。
run-taking-over = 正在等待进程 { $pid } 停止。如果该进程不是 run.sh，请删除 { $file }。
run-taken-over = 已停止：取消或回滚操作已接管。
run-unfinished = 计划尚未完成。进行中的迁移会继续，其限流和已调低的 min.insync.replicas 仍然生效。再次运行即可继续，也可使用 cancel 或 rollback。
run-stopped = 已停止，未再启动任何操作。问题数：{ $count }。请解决后再次运行，或用最新数据重新规划。
run-foreign = { $partition } 正在被其他操作迁移。请等待其结束。
run-opposed = { $partition } 正在回滚。请先完成或取消回滚。
run-gone = { $partition } 已不存在。
run-replicas-differ = { $partition } 已偏离：当前副本为 { $live }，计划假定为 { $planned }。
run-dir-differs = { $partition } 已偏离：当前位于 { $live }，计划假定为 { $planned }。
run-count-differs = { $topic } 已偏离：当前有 { $live } 个分区，计划假定为 { $planned } 个。
run-rack-differs = Broker { $broker } 位于机架 { $live }，计划假定为 { $planned }。
run-broker-down = Broker { $broker } 需要承载副本，但它不在线。
run-no-dir = Broker { $broker } 没有在线的日志目录 { $dir }。如果该路径是推测的，请用 kafka-log-dirs 的输出重新规划。
run-no-leader = { $partition } 没有可供复制的 Leader。
run-too-few-in-sync = { $partition } 将只剩 { $left } 个同步副本，而它需要 { $needed } 个。请等待副本追上，或先调低 min.insync.replicas。
run-disk-full = 按当前大小，{ $file } 会使磁盘 { $disk } 达到 { $peak }%，超过上限 { $ceiling }%。如可接受，请指定 --ceiling。
run-waiting-until = 等待至 { $time }。
run-waiting-for-window = 等待时间窗口 { $window }。
run-waiting-for-space = 等待 { $seconds } 秒，让 broker 释放下一个文件所需的空间。
run-keeping-writable = 在本文件执行期间将 { $topic } 的 min.insync.replicas 设为 { $value }，以保证 acks=all 写入不中断。
run-starting = 开始执行 { $file }。
run-progress = [{ $number }/{ $files }] { $file }：已完成 { $done }/{ $count }，待复制 { $bytes }，剩余时间 { $time }
run-stalled = 已有 { $seconds } 秒没有进展：{ $names }。可能是写入速度超过了限流（参见 run.sh throttle），或有副本宕机、未同步。继续等待。
run-not-running = { $file } 既未完成也未在执行：Kafka 拒绝了其中一部分，或它已被取消。再次运行即可重试。
run-electing = 正在选举首选 Leader：{ $count } 个。
run-election-failed = 部分 Leader 未能选举。数据已就位，可稍后运行 kafka-leader-election。
run-not-cleared = 限流未能清除：只要有迁移在进行，Kafka 就会拒绝清除。请在没有迁移时再次运行。
run-throttle-stays = Broker { $broker } 在限流期间宕机。请在其恢复后用 kafka-configs 删除它的限流速率。
run-throttle-set = 限流为每秒 { $rate } 字节。
run-throttle-passed = 正在运行的脚本（进程 { $pid }）将采用新的限流。
run-throttle-starves = 以该速率迁移永远无法完成。请指定大于每秒 { $floor } 字节的速率。
run-configuring = 正在修改 { $topic } 的配置。
run-creating = 正在将 { $topic } 的分区数设为 { $count }。
run-not-created = 新分区尚未出现。再次运行即可重试。
run-cancelling = 正在取消迁移：{ $count } 个。
run-not-cancelled = 部分迁移未能取消，将在限流下继续。请重试，或等其完成后再回滚。
run-cancelled = 本计划已没有进行中的迁移，限流已清除。已完成的迁移保持不变，可用 rollback 撤销。
run-rolled-back = 回滚完成。新建的分区和 Topic 配置（如有）保持不变。
run-irreversible = 已从故障 broker 或磁盘迁出、因而保持现状的分区：{ $count } 个。
run-lagging = 已迁移但有副本未同步的分区：{ $count } 个。请关注 kafka-topics --describe --under-replicated-partitions。
run-empty = Broker { $place } 已清空。
run-not-empty = Broker { $place } 尚未清空。计划之外的副本：{ $count } 个。请保持其运行，并用最新数据重新规划。
run-done = 完成。所有分区均已按计划就位，本计划的限流已清除。
run-status = 分区：已完成 { $done }，进行中 { $running }，待执行 { $pending }，已偏离 { $drifted }。待复制 { $bytes }，剩余时间 { $time }。
run-status-rollback = 回滚：已完成 { $done }，进行中 { $running }，待执行 { $pending }，已偏离 { $drifted }。待复制 { $bytes }，剩余时间 { $time }。
run-would-cancel = 将取消迁移：{ $count } 个。
run-would-configure = 将修改 { $topic } 的配置。
run-would-create = 将把 { $topic } 的分区数设为 { $count }。
run-dry-done = 试运行：未做任何修改。
