health-info = 提示
health-warning = 警告
health-critical = 严重

## Findings

health-offline = { $count } 个分区已离线，没有可担任 leader 的副本：{ $partitions }。没有可复制的来源，请先恢复 broker 或磁盘。
health-below-min-isr = { $count } 个分区的同步副本少于 min.insync.replicas，acks=all 的写入会失败：{ $partitions }。
health-under-replicated = { $count } 个分区副本不足（未全部同步）：{ $partitions }。
health-single-replica = { $count } 个分区只有一个副本，一块磁盘故障就会丢失数据：{ $partitions }。
health-at-min-isr = { $count } 个分区的副本数不超过 min.insync.replicas，重启一个 broker 就会中断 acks=all 的写入：{ $partitions }。
health-mixed-factors = { $count } 个分区的副本数少于同一 topic 的其他分区：{ $partitions }。
health-shared-racks = { $count } 个分区有多个副本在同一机架，而另有机架没有其副本：{ $partitions }。
health-moving = { $count } 个分区正在迁移，结束前无法为其制定计划：{ $partitions }。
health-dead-brokers = { $count } 个 broker 已宕机：{ $brokers }。
health-brokers-behind = { $count } 个 broker 不在任何分区的 ISR 中，可能已宕机或正在重启：{ $brokers }。
health-empty-brokers = { $count } 个 broker 上没有副本：{ $brokers }。
health-offline-disks = { $count } 个日志目录已离线：{ $disks }。
health-disks-full = { $count } 块磁盘即将写满：{ $disks }。
health-disks-over = { $count } 块磁盘超过了 { $ceiling } 的水位上限：{ $disks }。
health-disks-near = { $count } 块磁盘接近 { $ceiling } 的水位上限：{ $disks }。
health-broker-loss = 任一 broker 故障可能导致分区离线。各 broker 涉及的分区数：{ $brokers }。共 { $count } 个分区有此风险：{ $partitions }。
health-rack-loss = 任一机架故障可能导致分区离线。各机架涉及的分区数：{ $racks }。共 { $count } 个分区有此风险：{ $partitions }。
health-rack-loss-writes = 一个机架故障可能中断 { $count } 个分区的 acks=all 写入：{ $partitions }。
health-uneven-disks = 磁盘水位不均：最低 { $low }（{ $emptiest }），最高 { $high }（{ $fullest }）。
health-range = 最少 { $low } 个（broker { $fewest }），最多 { $high } 个（broker { $most }）
health-uneven-replicas = 副本分布不均：{ $range }。
health-uneven-leaders = 首选 leader 分布不均：{ $range }。
health-not-preferred = { $count } 个分区的 leader 不是首选副本：{ $partitions }。执行首选 leader 选举即可恢复，无需复制数据。

## Fixes

health-fix-raise = 提升到 { $factor } 个副本
health-fix-raise-topics = 为 { $count } 个 topic 增加副本
health-fix-heal = 补齐丢失的副本
health-fix-rebalance = 重新均衡
health-fix-leaders = 均衡 leader
