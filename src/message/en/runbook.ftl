## RUNBOOK.md

runbook-title = Runbook for plan { $fingerprint }
runbook-summary = Files: { $files }. Partitions: { $partitions }. To copy: { $bytes }.
runbook-timed = At a throttle of { $rate } for each broker, this takes about { $time }, plus some seconds a file for Kafka's tools.
runbook-untimed = The throttle is { $rate } for each broker. Without partition sizes, the time is unknown.
runbook-hypothetical = This plan uses brokers or disks that did not exist when it was made. Bring them up first.
runbook-unknown = unknown
runbook-script = With the script
runbook-script-text = run.sh does all the steps below, checks the live cluster before each file, and can be stopped and started again at any moment. It needs bash and Kafka's tools. Keep it in this folder.
runbook-by-hand = The rest is for running the plan by hand, from this folder. Some distributions name the tools without `.sh`. On a secured cluster add `--command-config FILE` to each command (`--admin.config FILE` for kafka-leader-election).
runbook-before = Before you start
runbook-before-text =
    - Check CPU and bandwidth headroom. Copying adds up to the throttle to each broker's traffic, in and out, and reads old data from disk. Choose quiet hours, and don't start while a broker's CPU is near its limit.
    - Check that producers retry. Leaders change, and a write to the old leader fails until the client looks again; `retries` and `delivery.timeout.ms` must cover some seconds.
    - Check that no broker or topic has changed since the input was collected. Each file overwrites whole replica lists.
runbook-before-commands = The first two commands must list nothing. Save the output of the last two: each file erases throttles of your own, on every broker and on its topics, and you must set them again.
runbook-retention = What a shorter retention would save
runbook-retention-text = Halving the retention of these topics beforehand would save about { $bytes } of the { $total } to copy, if they are written steadily and have reached their retention. It deletes their older records for good. Wait until the disks shrink, then plan again.
runbook-retention-head = | Topic | Retention | To copy | Saved by half |
runbook-retention-default = broker default
runbook-retention-forever = unlimited
runbook-steps = Steps
runbook-steps-text =
    Run one file at a time, in this order. `--verify` exits 0 whatever it finds, so read it: repeat it until every line says completed. Only then does it clear the throttle, and print `Clearing`.

    While a file runs:

    - Don't delete a topic that is moving, or add partitions to it. A deleted topic also makes Kafka refuse any later file that names it.
    - Watch disk use, CPU and producer latency. Partitions that are moving show as under-replicated.
    - To change the throttle, repeat `--execute` with `--additional` and the new rate. If the new replicas' lag does not fall, writes are outrunning the throttle.
runbook-file = Partitions: { $partitions }. To copy: { $bytes }.
runbook-file-time = About { $time }, limited by broker { $broker }.
runbook-file-wait = This file needs the space that earlier ones free. Wait { $time } first, or longer if `log.segment.delete.delay.ms` is above a minute.
runbook-file-writable = Kafka would refuse `acks=all` writes until the new copies catch up, so lower `min.insync.replicas` first:
runbook-file-restore = Restore the setting. For a topic that inherited it from the brokers, use `--delete-config min.insync.replicas` instead.
runbook-file-dead = A holder is dead, which makes `--throttle` time out, so set the throttle by hand:
runbook-file-run = Start it, wait for it, and elect the preferred leaders:
runbook-configs = Topic configs
runbook-configs-delete = `--delete-config` may refuse a setting that the topic only inherits; that is harmless.
runbook-create = New partitions
runbook-create-text = This cannot be undone. More partitions change which partition a key goes to.
runbook-elect = Preferred leaders
runbook-after = Afterwards
runbook-after-text = Check the ISRs: the first command must list nothing. The other two must show no throttles but your own.
runbook-after-empty = Before you retire these brokers or disks, check that they list no partitions:
runbook-undo = Stopping and rolling back
runbook-undo-text = Cancel the file that is running, and check that `--list` shows nothing. Tools 3.7 to 4.0.0 don't cancel a raise: let it finish, or use `run.sh cancel`. A cancel leaves finished partitions where they are and shuffles the order of the others, so roll that file back too.
runbook-undo-files = Then run the rollback of each file that was started, last first, with `--verify` and an election after each as above. A rollback drops replicas, so first check that those that stay are in sync and meet `min.insync.replicas`. It does not undo new partitions or topic configs.
runbook-undo-irreversible = Partitions that leave a dead broker or disk, and are in no rollback file: { $count }.
runbook-generate = For comparison: Kafka's own proposal
runbook-generate-text = This prints a proposal and changes nothing. It places every replica afresh, without regard to sizes or disks, and keeps the replication factor. `reseat check` shows what it would cost.

## run.sh, which fills in the fields itself, so they select nothing

run-usage =
    Usage: run.sh [COMMAND] --bootstrap-server HOST:PORT [OPTIONS]

    Commands:
      run                    Carry out the plan, or go on from where the cluster is (the default)
      status                 Show what is done, running, pending or drifted
      throttle RATE          Change the throttle, such as 50MB; a running script takes it up
      cancel                 Stop the moves in flight; finished ones stay
      rollback               Cancel, then undo the finished files, last first

    Options:
      --command-config FILE  Client settings for Kafka's tools
      --kafka-bin DIR        Where the tools are; otherwise $KAFKA_HOME/bin, or else the PATH
      --dry-run              Check everything and print the commands, but change nothing
      --at TIME              Start at 01:00 or at "2030-05-17 01:00", in this machine's time
      --window 01:00-05:00   Start files only in these hours; a file that has started goes on
      --ceiling PERCENT      Use this disk ceiling instead of the plan's
      --stall SECONDS        Say so when nothing is copied for this long (300)
run-needs-bootstrap = Say which cluster: --bootstrap-server HOST:PORT. See --help.
run-unknown-option = Unknown command or option: { $option }. See --help.
run-bad-value = "{ $value }" is not a value for { $option }. See --help.
run-needs-unit = { $value } bytes a second would all but stop the copying. Give a unit, as in { $value }MB.
run-unreadable = Cannot read { $file }.
run-no-tool = Cannot find { $tool }.sh or { $tool }. Put Kafka's tools on the PATH, or give --kafka-bin DIR.
run-tool-failed = This command failed: { $command }
run-cannot-read = Cannot read the topics and log dirs of { $server }.
run-file-changed = { $file } is missing or is not as it was planned. Unzip the plan again, or plan again.
run-locked = This plan is already being run by process { $pid }. If that is not run.sh, delete { $file }.
run-taking-over = Waiting for process { $pid } to stop. If that is not run.sh, delete { $file }.
run-taken-over = Stopped, because a cancel or rollback is taking over.
run-unfinished = The plan is not finished. Moves in flight go on, and their throttle and any lowered min.insync.replicas stay. Run this again to resume, or use cancel or rollback.
run-stopped = Stopped before starting anything more. Problems: { $count }. Mend them and run this again, or plan again from fresh input.
run-foreign = { $partition } is being moved by somebody else. Wait until that ends.
run-opposed = { $partition } is being rolled back. Finish the rollback, or cancel it.
run-gone = { $partition } no longer exists.
run-replicas-differ = { $partition } has drifted: its replicas are { $live }, and the plan assumed { $planned }.
run-dir-differs = { $partition } has drifted: it is in { $live }, and the plan assumed { $planned }.
run-count-differs = { $topic } has drifted: it has { $live } partitions, and the plan assumed { $planned }.
run-rack-differs = Broker { $broker } is in rack { $live }, and the plan assumed { $planned }.
run-broker-down = Broker { $broker } is to hold replicas, but it is not up.
run-no-dir = Broker { $broker } has no online log dir { $dir }. If that path was a guess, plan again with the output of kafka-log-dirs.
run-no-leader = { $partition } has no leader to copy from.
run-too-few-in-sync = { $partition } would be left with { $left } in sync, and needs { $needed }. Wait for its replicas to catch up, or lower min.insync.replicas first.
run-disk-full = With today's sizes, { $file } would take disk { $disk } to { $peak }%, over the ceiling of { $ceiling }%. If that is acceptable, give --ceiling.
run-waiting-until = Waiting until { $time }.
run-waiting-for-window = Waiting for the window { $window }.
run-waiting-for-space = Waiting { $seconds } s for brokers to free the space that the next file needs.
run-keeping-writable = Setting min.insync.replicas of { $topic } to { $value } during this file, so that acks=all writes go on.
run-starting = Starting { $file }.
run-progress = [{ $number }/{ $files }] { $file }: { $done } of { $count } done, { $bytes } to copy, time left { $time }
run-stalled = No progress for { $seconds } s: { $names }. Writes may be outrunning the throttle (see run.sh throttle), or a replica may be down or out of sync. Still waiting.
run-not-running = { $file } is neither done nor running: Kafka refused part of it, or it was cancelled. Run this again to retry.
run-electing = Electing preferred leaders: { $count }.
run-election-failed = Some leaders were not elected. The data is in place; kafka-leader-election can be run later.
run-not-cleared = The throttles were not cleared, which Kafka refuses while any reassignment runs. Run this again when none does.
run-throttle-stays = Broker { $broker } went down with a throttle on. When it is back, remove its throttle rates with kafka-configs.
run-throttle-set = The throttle is { $rate } bytes a second.
run-throttle-passed = The running script (process { $pid }) is taking up the new throttle.
run-throttle-starves = At that rate the move would never finish. Give more than { $floor } bytes a second.
run-configuring = Changing the configs of { $topic }.
run-creating = Giving { $topic } { $count } partitions.
run-not-created = The new partitions have not appeared. Run this again to retry.
run-cancelling = Cancelling moves: { $count }.
run-not-cancelled = Some moves could not be cancelled, and go on under their throttle. Try again, or let them finish and then roll back.
run-cancelled = Nothing of this plan is running, and its throttles are cleared. Finished moves stay; rollback undoes them.
run-rolled-back = Rolled back. New partitions and topic configs, if any, stay.
run-irreversible = Partitions that left a dead broker or disk, and so stay where they are: { $count }.
run-lagging = Moved partitions with a replica out of sync: { $count }. Watch kafka-topics --describe --under-replicated-partitions.
run-empty = Broker { $place } is empty.
run-not-empty = Broker { $place } is not empty. Replicas that the plan did not know: { $count }. Keep it running, and plan again from fresh input.
run-done = Done. Every partition is where the plan puts it, and the plan's throttles are cleared.
run-status = Partitions: { $done } done, { $running } running, { $pending } pending, { $drifted } drifted. { $bytes } to copy, time left { $time }.
run-status-rollback = Rollback: { $done } done, { $running } running, { $pending } pending, { $drifted } drifted. { $bytes } to copy, time left { $time }.
run-would-cancel = Would cancel moves: { $count }.
run-would-configure = Would change the configs of { $topic }.
run-would-create = Would give { $topic } { $count } partitions.
run-dry-done = Dry run: nothing was changed.
