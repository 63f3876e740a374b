schedule-throttle-starves = At { $rate } the move would never finish: on broker { $broker }, new writes to the moving partitions already take { $writes }. Use a higher throttle, such as { $advised }, or smaller files.
schedule-needs-sizes = A deadline needs partition sizes. Add the output of kafka-log-dirs --describe, or give a throttle.
schedule-deadline-too-soon = The move cannot finish in { $deadline }, even at { $rate }. Allow more time, or move less.
schedule-unthrottled = There is no throttle. Copying will take all the bandwidth it can, clients may slow down, and the time is not estimated.
schedule-throttle-tiny = The throttle is only { $rate }. Kafka does not keep to a rate under 1 MB/s, so the estimate is rough.
schedule-oversize = These files copy more than { $limit }, because one partition alone does: { $files }.
schedule-stops-producers = These topics have fewer replicas than their min.insync.replicas, so Kafka would refuse acks=all writes until a new copy catches up: { $topics }. run.sh lowers the setting while they move and then restores it; RUNBOOK.md gives the same commands.

progress-counts = { $done } done, { $running } running, { $pending } pending, { $drifted } drifted
progress-bytes = { $counts }; { $bytes } left to copy
progress-time = { $counts }; { $bytes } left to copy, about { $time }
progress-drifted = { $partition } has drifted: its replicas are { $live }, and the plan takes it from { $before } to { $after }.
progress-unconfirmed = Moves between one broker's disks count as pending, because describe does not show them: { $count }. Add the output of kafka-log-dirs --describe.
progress-rest-waits = A fresh plan counts the running moves as finished. Let them finish before you run it.
