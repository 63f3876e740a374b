pipeline-damaged-manifest = plan.json is damaged: { $cause }.
pipeline-newer-manifest = plan.json has version { $version }, which needs a newer Reseat.
pipeline-overrides-nothing = -P changes kdef definitions, but none of the files holds any.
pipeline-supply = { $gap } Run `{ $command }` and add its output.
pipeline-check-failed = Check { $check } failed. { $detail }

pipeline-no-table = { $file } has no table with a Topic column and rows.
pipeline-updated-brokers = { $file } already counts the new replicas. Give the broker table from before the plan.
pipeline-factor-differs = --replica-count is { $flag }, but the tables give { $tables }. Leave the flag out, or run allocate again.
pipeline-incomplete = These partitions lack an allocation or have a degradation mark: { $partitions }.
pipeline-not-in-main = { $partition } is not in the topic table.
pipeline-paths-differ = The row has a different number of brokers and paths.
pipeline-path-without-broker = The row has a path but no broker for it.
pipeline-rows-disagree = An earlier row of this partition has another value here.
pipeline-unknown-disk = { $partition } goes to { $disk }, which the broker table does not list.
pipeline-no-size = Other rows have a size, but these have none: { $partitions }.
pipeline-removes-absent = { $partition } removes broker { $broker }, which does not hold it.
pipeline-order-differs = The Replica Order of { $partition } is { $order }, but its other cells give the brokers { $brokers }. Change both together.

pipeline-export-held = A table can't say why these partitions are unsafe to plan, so they are left out: { $partitions }.
pipeline-export-lost = A table can't say that these are dead or offline, so don't plan from it while they are: { $disks }.
