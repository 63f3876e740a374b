## Frame

web-steps = 步骤
web-step-cluster = 集群
web-step-change = 变更
web-step-review = 审阅
web-step-run = 执行
web-next-change = 选择变更
web-next-review = 审阅方案
web-next-run = 获取文件
web-undo = 撤销
web-redo = 重做
web-save = 保存
web-share = 分享
web-theme = 切换浅色与深色
web-dismiss = 知道了
web-close = 关闭
web-done = 完成
web-clear = 清除
web-cancel = 取消
web-try-again = 重试
web-copy = 复制
web-copied = 已复制
web-copy-by-hand = 请选中后复制
web-such-as = 例如 { $example }
web-unreadable-setting = 无法识别，仍使用上一个值。请按此格式填写：{ $example }
web-reading = 正在读取输入…
web-planning = 正在规划…
web-writing = 正在生成…
web-checking = 正在检查…
web-status-idle = 尚无方案
web-status-met = 无需移动副本
web-status-ready = 方案已就绪：{ $count } 个分区
web-cancelled = 已停止。文件和设置均已保留。
web-crashed = Reseat 发生内部错误或内存不足。文件和设置均已保留。若再次发生，请反馈以下信息：`{ $detail }`
web-discard = 当前工作尚未保存。要放弃吗？
web-too-large = 这些文件合计超过 { $most }，超出了 Reseat 的读取上限。
web-unreadable = 无法读取 { $file }。如果它是文件夹，请选择其中的文件。
web-settings-opened = 已载入分享的设置。其中不含集群数据，将应用于你提供的集群。

## First screen

web-pitch = 迁移 Kafka 副本，不必担心写满磁盘
web-pitch-more = 把集群交给 Reseat，说明要做的变更，即可得到按安全顺序排列的重分配文件、供审批的报告，以及执行脚本。
web-promise-disks = 了解分区大小、磁盘与机架。
web-promise-disks-how = 任何文件都不会让磁盘超过你设定的上限。
web-promise-checks = 每个方案都经过校验。
web-promise-checks-how = 文件交付前会先完整重放一遍。
web-promise-undo = 随时可以回退。
web-promise-undo-how = 每个文件都附带回滚文件。
web-drop = 把集群数据拖到这里
web-drop-what = Kafka 工具、kcat 或 df 的输出，或 topic 与 broker 表格，可任意组合。
web-choose = 选择文件
web-paste = 粘贴文本
web-example = 试用示例
web-private = 全部在本浏览器中运行，不会上传任何内容。
web-collect = 从 Kafka 获取输入
web-collect-how = 这些命令均为只读。有第一条即可生成方案，其余每条都能让方案更完善。
web-bootstrap = Bootstrap 服务器地址
web-collect-script = 下载为一个脚本
web-tables = 从表格开始
web-tables-how = 一张分区表和一张磁盘表，支持 xlsx、xls、ods、csv 或 tsv。
web-templates = 下载模板
web-project = 继续已保存的工作
web-project-how = 项目文件包含输入、请求、手动修改和方案。
web-open = 打开项目
web-offline = 离线使用
web-offline-how = 本页面只有一个文件，可拷贝到隔离网络的机器上直接打开。
web-offline-download = 下载本页面
web-paste-how = Kafka 工具、kcat 或 df 的输出。可包含提示符、日志行，也可同时粘贴多个工具的输出。
web-paste-read = 读取

## Cluster

web-cluster = 你的集群
web-cluster-lead = 输入所反映的现状，以及需要关注的问题。
web-export-workbooks = 导出为工作簿
web-input = 输入
web-start-over = 重新开始
web-add-files = 添加文件
web-remove-file = 移除 { $file }
web-disk-sizes = 磁盘容量
web-disk-sizes-hint = Kafka 不输出容量。可为所有磁盘填写同一容量，也可按 broker 或磁盘分别填写。
web-log-dirs = 日志目录
web-log-dir-suffix = 挂载点下的日志目录
web-log-dir-suffix-hint = 仅在输入未给出日志目录时使用。
web-questions = 规划前请先确认
web-broker-id = Broker ID
web-answer = 使用此 broker
web-ignore = 忽略
web-gaps = 输入中的缺漏
web-brokers = Broker
web-partitions = 分区
web-replicas = 副本
web-stored = 已存储
web-disk-count = { $count } 块已知磁盘
web-topic-count = 属于 { $count } 个 topic
web-at-factor = 副本因子 { $factor }
web-no-sizes = 输入中没有大小
web-no-capacity = 容量未知
web-of-capacity = 占 { $capacity } 的 { $level }
web-health = 健康状况
web-healthy = 没有需要关注的问题。

## Map

web-map = 集群图
web-metric = 图中显示的指标
web-edit-brokers = 编辑 broker
web-moment = 逐个文件查看
web-moment-change = 变更前后对比
web-moment-before = 第一个文件之前
web-moment-after = 最后一个文件之后
web-moment-step = 文件 { $file }

## Change

web-change = 要做什么变更？
web-change-lead = 可任意组合多项变更，方案会随设置实时更新。
web-changes = 变更
web-choose-change = 开启一项变更，方案就会显示在这里。
web-factor = 设置副本因子
web-factor-why = 增加或减少副本。
web-factor-all = 所有 topic
web-factor-topics = 个别 topic
web-allow-lower = 允许减少副本
web-rebalance = 再均衡
web-rebalance-why = 均衡磁盘、副本数和 leader，并修复机架分布。
web-tolerance = 容差
web-tolerance-hint = 与平均值相差的百分点
web-max-move = 最多复制
web-max-move-hint = 留空表示不限
web-drain = 清空 broker 或磁盘
web-drain-why = 迁走其上的全部副本。
web-drain-places = 要清空的 broker 或磁盘
web-drain-hint = 也可以在集群图中点击 broker。
web-replace = 替换 broker
web-replace-why = 把它的副本一对一交给另一个 broker。
web-replace-pairs = 旧 broker = 新 broker
web-heal = 修复
web-heal-why = 替换宕机 broker 和离线磁盘上的副本。
web-leaders = 均衡 leader
web-leaders-why = 只调整副本顺序，不复制数据。
web-placed = { $count } 个分区为手动指定
web-edited = 已编辑或新增 { $count } 个 broker
web-defined = 输入中有 { $count } 个 topic 定义
web-safety = 限制
web-ceiling = 磁盘使用率上限（%）
web-ceiling-hint = 任何时刻都不会把磁盘写到超过此值。
web-scope = Topic、broker 与机架
web-topics = 仅限这些 topic
web-topics-hint = 匹配完整名称的正则表达式。
web-exclude-topics = 排除这些 topic
web-target-brokers = 仅迁往这些 broker
web-cordon = 封锁的 broker 或磁盘
web-cordon-hint = 保留现有副本，但不再接收新副本。
web-max-replicas = 每个 broker 的副本数上限
web-relax-racks = 放宽机架约束
web-relax-racks-why = 其他机架已满时，允许副本位于同一机架。
web-auto = 生成方案的条件
web-auto-always = 始终
web-auto-empty = 仅当有空 broker 时
web-auto-uneven = 仅当负载不均时
web-pace = 速度与文件
web-throttle = 限速
web-throttle-conservative = 保守限速
web-throttle-rate = 指定速率
web-throttle-deadline = 按截止时间
web-throttle-off = 不限速：可能影响客户端
web-rate = 速率
web-rate-hint = 每个 broker、每个方向的速率。
web-deadline = 完成时限
web-split = 文件拆分方式
web-split-size = 大 topic 单独成文件（size_10g）
web-split-paced = 按数据量分批（paced）
web-split-topics = 按 topic 数量（topic_count）
web-split-per-topic = 每个 topic 一个文件（per_topic）
web-split-single = 单个文件（single_file）
web-split-custom = 大 topic 单独，其余按数量（custom）
web-big-partition = 分区超过此大小即为大 topic
web-file-bytes = 每个文件的数据量上限
web-file-topics = 每个文件的 topic 数
web-max-partitions = 每个文件的分区数上限
web-max-broker-moves = 每个 broker 同时进行的复制数上限
web-stages = 阶段
web-stage-allocate = 分配
web-stage-merge = 合并
web-stage-emit = 生成
web-stage-waiting = 未运行
web-stage-running = 进行中
web-stage-passed = 通过
web-stage-blocked = 受阻
web-stage-failed = 失败
web-apply = 采用
web-pin = 固定以便对比
web-unpin = 取消固定
web-compare = 与固定方案对比
web-compare-how = 修改设置，即可看到其收益与代价。

## Review

web-review = 审阅方案
web-review-lead = 方案做什么、代价多大、校验了哪些内容。
web-tabs = 审阅内容
web-tab-report = 报告
web-tab-audit = 审计
web-download-report = 下载报告
web-no-plan = 尚无方案。
web-audit = 审计其他工具生成的方案
web-audit-how = 拖入重分配 JSON，即可看到 Kafka 会拒绝什么、哪些磁盘会溢出、哪些方面会变差，以及与 Reseat 方案的对比。多个文件按名称顺序执行。
web-audit-choose = 选择 JSON 文件

## Partitions

web-partition = 分区
web-size = 大小
web-reason = 原因
web-file = 文件
web-edit = 编辑
web-search = 搜索：topic 名，或 broker:4
web-changed-only = 仅显示有变更的
web-no-rows = 没有匹配的分区。
web-rows-key = 每个副本显示为 broker 及其磁盘，第一个为首选 leader。加号表示新增，删除线表示将被移除。
web-unchanged = 不变
web-locked = 已锁定
web-cause-heal = 副本失效
web-cause-relieve = 磁盘过满
web-cause-drain = 清空
web-cause-replace = 替换 broker
web-cause-raise = 提高副本因子
web-cause-racks = 机架分布
web-cause-manual = 手动指定
web-cause-lower = 降低副本因子
web-cause-balance = 均衡
web-cause-leader = 更换 leader
web-cause-create = 新建分区
web-hold-moving = 已跳过：正在迁移
web-hold-no-leader = 已跳过：没有 leader
web-hold-deleted = 已跳过：正在删除
web-hold-observers = 已跳过：含 observer
web-hold-order = 已跳过：顺序未知
web-hold-size = 已跳过：大小未知
web-seats-how = 每次修改都会立即校验，其余分区将围绕它重新规划。
web-seats-now = 集群现状
web-seat-leader = 首选 leader
web-seat = 副本 { $number }
web-disk = 磁盘
web-any-disk = 由规划器选择
web-make-leader = 设为 leader
web-remove-replica = 删除此副本
web-add-replica = 添加副本
web-lock = 锁定为现状
web-release = 交还给规划器

## Brokers

web-brokers-how = 更正输入中的信息，或试算尚未拥有的硬件。依赖这些硬件的方案会被标记为假设方案。
web-broker = Broker
web-add-broker = 添加 broker
web-rack = 机架
web-role-broker = 整个 broker
web-role-disk = 磁盘 { $path }
web-role-in-use = 正常使用
web-role-cordoned = 封锁：不再接收
web-role-drained = 清空：全部迁走
web-capacity-of = 容量 { $path }
web-new-disk = 新磁盘的路径
web-add-disk = 添加磁盘
web-reset-broker = 撤回对此 broker 的全部修改

## Share

web-link-cluster = 包含集群数据和方案
web-link-settings = 此链接只含设置，不含任何名称、broker、大小或方案。
web-link-everything = 拿到此链接的人可以看到你的集群（包括名称）和同一份方案。数据全部位于 # 之后，不会发送给任何服务器。
web-link-needs-host = 本页面是从本地磁盘打开的，链接只能在本机使用。请改为发送项目文件。
web-share-file = 项目文件包含输入、请求、手动修改和方案，不限大小，页面和命令行均可打开。
web-save-project = 保存项目文件

## Run

web-run = 执行方案
web-run-lead = 只需 bash 和 Kafka 自带工具，可随时停止、继续或回滚。
web-run-steps = 在集群上执行
web-run-download = 下载并解压到装有 Kafka 工具的机器上。
web-download-zip = 下载方案
web-run-try = 先试运行：只比对线上集群与方案，不做任何修改。
web-run-start = 正式执行。中断后再次运行同一命令即可继续。
web-run-back = 如需撤回，可以回滚。
web-run-by-hand = `RUNBOOK.md` 以普通 Kafka 命令给出了同样的步骤。
web-command = 等效的命令行
web-command-how = 适用于 CI 或 cron：此命令生成的文件与页面逐字节一致。
web-export-definitions = 将结果导出为 kdef 定义
web-progress = 执行进度
web-progress-how = 提供最新的 `kafka-topics --describe` 输出或采集脚本的输出。若要查看其他方案，请一并提供其 `plan.json`。
web-progress-needs-plan = 没有可对比的方案。请一并提供正在执行的方案的 `plan.json`。
web-progress-files = 各文件进度
web-rest = 为剩余部分重新规划
web-download-rest = 下载剩余部分的方案
web-audit-adopt = 改用 Reseat 的方案
