pipeline-damaged-manifest = plan.json 已损坏：{ $cause }。
pipeline-newer-manifest = plan.json 的版本为 { $version }，需要更新的 Reseat。
pipeline-overrides-nothing = -P 用于修改 kdef 定义，但所给文件中没有任何定义。
pipeline-supply = { $gap }请运行 `{ $command }` 并加入其输出。
pipeline-check-failed = 校验 { $check } 未通过。{ $detail }

pipeline-no-table = { $file } 中没有带 Topic 列和数据行的表格。
pipeline-updated-brokers = { $file } 已计入新副本。请提供计划之前的 broker 表。
pipeline-factor-differs = --replica-count 为 { $flag }，但表格给出的是 { $tables }。请去掉该参数，或重新运行 allocate。
pipeline-incomplete = 以下分区缺少分配或带有 degradation 标记：{ $partitions }。
pipeline-not-in-main = topic 表中没有 { $partition }。
pipeline-paths-differ = 该行的 broker 数与路径数不一致。
pipeline-path-without-broker = 该行有路径，但没有对应的 broker。
pipeline-rows-disagree = 该分区前面的行在此处的值不同。
pipeline-unknown-disk = { $partition } 被放到 { $disk }，但 broker 表中没有该磁盘。
pipeline-no-size = 其他行有大小，但以下分区没有：{ $partitions }。
pipeline-removes-absent = { $partition } 要移除 broker { $broker }，但该 broker 上没有它的副本。
pipeline-order-differs = { $partition } 的 Replica Order 为 { $order }，但其他单元格给出的 broker 为 { $brokers }。请同时修改两处。

pipeline-export-held = 表格无法说明以下分区为何不能安全规划，因此未导出：{ $partitions }。
pipeline-export-lost = 表格无法说明以下位置已宕机或离线，在其恢复之前请勿用该表规划：{ $disks }。
