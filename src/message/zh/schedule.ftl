schedule-throttle-starves = 以 { $rate } 限流，迁移永远无法完成：在 broker { $broker } 上，迁移分区的新写入已占用 { $writes }。请提高限流（例如 { $advised }），或减小每个文件。
schedule-needs-sizes = 按期限计算限流需要分区大小。请添加 kafka-log-dirs --describe 的输出，或直接指定限流。
schedule-deadline-too-soon = 即使以 { $rate } 的速率，迁移也无法在 { $deadline } 内完成。请放宽期限，或减少迁移量。
schedule-unthrottled = 未设置限流。复制会占用全部可用带宽，客户端可能变慢，也无法估算耗时。
schedule-throttle-tiny = 限流仅为 { $rate }。低于 1 MB/s 时 Kafka 无法准确限速，耗时估算仅供参考。
schedule-oversize = 以下文件的复制量超过 { $limit }，因为单个分区就已超过：{ $files }。
schedule-stops-producers = 以下 Topic 的副本数少于其 min.insync.replicas，在新副本追上之前 Kafka 会拒绝 acks=all 写入：{ $topics }。run.sh 会在迁移期间调低该配置并在之后恢复；RUNBOOK.md 给出了相同的命令。

progress-counts = 已完成 { $done }，进行中 { $running }，待执行 { $pending }，已偏离 { $drifted }
progress-bytes = { $counts }；还需复制 { $bytes }
progress-time = { $counts }；还需复制 { $bytes }，约 { $time }
progress-drifted = { $partition } 已偏离：当前副本为 { $live }，而计划是从 { $before } 迁移到 { $after }。
progress-unconfirmed = describe 无法显示同一 broker 内的磁盘间迁移，因此有 { $count } 个按待执行计。请添加 kafka-log-dirs --describe 的输出。
progress-rest-waits = 新计划将进行中的迁移视为已完成。请等它们完成后再执行新计划。
