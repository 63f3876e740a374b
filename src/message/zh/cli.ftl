cli-about = 离线规划 Kafka 副本迁移，兼顾大小、磁盘和机架。
cli-after-help =
    标准输出为一个 JSON 对象。退出码：0 表示通过，1 表示输入有误或校验未通过，2 表示请求受阻。
cli-about-plan = 规划变更，并生成 JSON、回滚文件、报告和 run.sh
cli-examples-plan =
    示例：
      reseat plan topic.xlsx broker.xlsx -o out --replica-count 3
      reseat plan cluster.txt -o out --rebalance --max-move 2TB --disk-size 4TB
      reseat plan cluster.txt -o out --drain 4 --strategy paced --deadline 8h
cli-about-inspect = 显示读到的内容和集群的健康问题
cli-about-check = 审查任意工具生成的重分配 JSON
cli-about-progress = 用较新的快照查看计划的进度
cli-about-collect = 生成只读脚本 collect.sh，用于采集集群快照
cli-about-templates = 生成空白的 topic 和 broker 工作簿
cli-about-export = 将快照导出为两个工作簿或 kdef 定义
cli-about-allocate = 仅运行阶段 1：分配新副本
cli-about-merge = 仅运行阶段 2：合并两张副本表
cli-about-emit = 仅运行阶段 3：将合并表转为 JSON
cli-about-completions = 输出 shell 补全脚本

cli-heading-change = 变更内容
cli-heading-limits = 限制
cli-heading-what-if = Broker 与假设
cli-heading-files = 文件与速度
cli-heading-input = 输入

cli-help-lang = 消息和报告的语言 [默认：en]
cli-help-files = 表格、Kafka 的输出、kdef 定义或项目文件，顺序不限；- 表示标准输入
cli-help-output-dir = 输出文件夹
cli-help-export-kdef = 同时将结果导出为 kdef 定义（topics.yaml）
cli-help-save-project = 同时将输入、请求和计划保存为可在页面中打开的项目文件
cli-help-earlier = 较早快照的文件，供 --auto 判断 broker 已宕机多久
cli-help-prop-override = 覆盖 kdef 定义中的某个属性
cli-help-fail-on = 出现该级别或更严重的问题时以 1 退出：info、warning 或 critical
cli-help-plan = 重分配文件，按执行顺序排列
cli-help-report = 将审查结果写为 HTML 页面
cli-help-plan-dir = plan.json 所在的文件夹
cli-help-rest-dir = 将剩余部分的新计划写入该文件夹
cli-help-bootstrap-server = 脚本默认连接的服务器
cli-help-kdef = 生成 topics.yaml 而不是工作簿
cli-help-topic = topic 表
cli-help-broker = broker 表
cli-help-main = topic.xlsx，现有副本
cli-help-new = topic_new.xlsx，新副本
cli-help-input = topic_all.xlsx，合并表
cli-help-emit-broker = 计划之前的 broker 表，用于再次检查上限和机架
cli-help-same-count = 表格的副本数与此不符时停止
cli-help-replica-count = 将 topic 的副本数提高到该值 [默认：未提出其他变更时为 2]
cli-help-topic-replica-count = 单个 topic 的副本数
cli-help-allow-lower = 允许减少副本
cli-help-rebalance = 均衡磁盘、副本和 leader，并修复机架分布
cli-help-tolerance = 均衡后磁盘使用率与平均值的最大差距 [默认：1]
cli-help-drain = 清空这些 broker 或磁盘
cli-help-replace = 将一个 broker 的副本交给另一个
cli-help-heal = 替换宕机 broker 和离线磁盘上的副本
cli-help-balance-leaders = 均衡首选 leader，不复制数据
cli-help-assign = 手动放置一个分区，如 orders-0=1,2:/data2
cli-help-assignments = 从重分配文件读取手动指定的位置
cli-help-allow-mixed-factors = 允许手动指定的分区与其 topic 的副本数不同
cli-help-auto = 仅在该条件成立时规划
cli-help-grace = broker 宕机多久后 --auto 才修复 [默认：1h]
cli-help-disk-threshold = 磁盘使用率上限 [默认：70]
cli-help-max-move = 最多复制的数据量
cli-help-topics = 仅变更名称完全匹配的 topic
cli-help-exclude-topics = 不变更名称完全匹配的 topic
cli-help-brokers = 仅这些 broker 可接收副本
cli-help-cordon = 这些 broker 或磁盘不接收副本
cli-help-max-replicas = 接收副本的 broker 最多可有的副本数
cli-help-relax-racks = 缺少的机架已满时，允许副本同机架
cli-help-add-broker = 假设新增一个 broker，其磁盘与最大的 broker 相同
cli-help-add-disk = 假设新增一块磁盘，或设置某块磁盘的容量
cli-help-rack = 设置现有或假设的 broker 的机架
cli-help-strategy = 计划拆分为文件的方式 [默认：size_10g]
cli-help-strategy-param = size_10g 和 paced 为 GB，topic_count 为每个文件的 topic 数，custom 为 JSON
cli-help-max-partitions = 每个文件最多的分区数 [默认：1000]
cli-help-max-broker-moves = 每个文件中单个 broker 最多发送或接收的复制数
cli-help-throttle = 每个 broker 的复制速率，如 50MB [默认：保守的速率]
cli-help-deadline = 选择能在该时间内完成的最低限流速率
cli-help-no-throttle = 不限流，全速复制
cli-help-disk-size = 所有磁盘、某个 broker 的磁盘或某块磁盘的容量
cli-help-log-dir-suffix = 追加到挂载点之后以推测日志目录 [默认：/kafka-logs]
cli-help-df-owner = 某段 df 输出属于哪个 broker

cli-usage = 用法有误：{ $cause }。请参阅 reseat --help。
cli-no-command = 未给出命令
cli-expected = 请写成 { $examples } 的形式
cli-unreadable = 无法读取 { $file }：{ $cause }。
cli-too-large = 加上 { $file } 后，输入超过了 { $most }。
cli-two-projects = 一次只能提供一个项目文件。
cli-overwrites-input = 写入 { $output } 会替换输入文件 { $input }。请选择其他输出位置。
cli-unfinished-run = { $folder } 中的 run.sh 已开始但尚未结束。请等待其完成、取消或回滚，或改用其他文件夹。
cli-folder-busy = 另一个 reseat 正在写入 { $folder }。
cli-unwritable = 无法写入 { $path }：{ $cause }。
cli-exists = { $file } 已存在且内容不同。请移走它，或改用其他文件夹。

cli-reading = 正在读取
cli-allocating = 正在分配
cli-merging = 正在合并
cli-emitting = 正在校验 JSON
cli-writing = 正在写入

cli-line-stage = 阶段：{ $stage }
cli-line-inputs = 输入：{ $inputs }
cli-line-outputs = 产物：{ $outputs }
cli-line-validation = 校验：{ $status }（通过 { $passed } 项，警告 { $warned } 项，失败 { $failed } 项，未检查 { $unchecked } 项）
cli-none = 无
cli-warning = 警告：{ $warning }
cli-note = 提示：{ $note }
cli-error = 错误：{ $error }
cli-advice = 建议：{ $advice }
cli-advice-with = 建议：{ $advice }（{ $flags }）
cli-nothing-moves = 没有需要迁移的副本。
cli-summary = 共 { $partitions } 个分区变更，分为 { $files } 个文件。指纹：{ $fingerprint }
cli-estimate = 以 { $rate } 复制 { $bytes }，约需 { $time }。
cli-set-aside = 先前的文件已移至 { $folder }。
cli-counts = topic：{ $topics }，分区：{ $partitions }，副本：{ $replicas }，broker：{ $brokers }。
cli-question = { $question }请用 --df-owner { $key }=ID 回答。
cli-finding = { $severity }：{ $finding }
cli-fix = { "  " }修复方法：reseat plan { $flags }
cli-unhealthy = 级别为“{ $severity }”或更严重的问题：{ $count } 项。
cli-check = { $status } { $title }：{ $detail }
cli-collect-how = 请在装有 Kafka 工具的机器上运行 collect.sh，再将其生成的文件交给 reseat。也可以自行运行以下命令：
cli-collect-command = { "  " }{ $command }  # { $purpose }
cli-in-all = 合计：{ $standing }
cli-unknown = 未知
cli-cost = 变更分区：{ $partitions }；复制量：{ $bytes }；磁盘最高使用率：{ $peak }。
cli-beside =
    该计划：{ $theirs }
    Reseat 的计划：{ $own }
cli-help-no-workbooks = 不生成四个工作簿（它们最多约占一半耗时）
cli-replaces-plan = { $file } 属于输出目录中的计划。请用其他名称保存项目。
