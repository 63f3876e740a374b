# What must hold before a file starts. Each `problem` row is a message, and stops the script.

function problem(message) {
  if (!(message in told)) print "problem", message
  told[message]
}

function check_others(    other, i, now) {
  for (other in busy) {
    print "busy", other
    if (!(other in ours)) problem("run-foreign" OFS "partition=" other)
  }
  for (i = 1; i <= grows && !backward; i++) {
    now = width[grow_topic[i]] + 0
    if (now != grow_from[i] && now != grow_to[i])
      problem("run-count-differs" OFS "topic=" grow_topic[i] OFS "live=" now OFS "planned=" grow_from[i])
  }
}

function check_file(number,    move, due) {
  split("", due)
  for (move = first[number]; move <= last[number]; move++) {
    load(move)
    if (state[move] == "drifted") report_drift(number)
    if (state[move] == "opposed" && !backward) problem("run-opposed" OFS "partition=" name)
    if (state[move] != "pending" && state[move] != "running") continue
    check_seats(due)
    if (!(name in replicas)) continue
    if (leader[name] !~ /^[0-9]/) problem("run-no-leader" OFS "partition=" name)
    if (minus(former, wanted) != "") check_drop()
  }
  check_disks(number, due)
  count_drops(number, coming_bytes, -1)
}

function report_drift(number,    broker) {
  if (number == chosen) print "drifted", name
  if (!(name in replicas)) return problem("run-gone" OFS "partition=" name)
  if (replicas[name] "" != former && replicas[name] "" != wanted)
    return problem("run-replicas-differ" OFS "partition=" name OFS "live=" replicas[name] OFS "planned=" former)
  for (broker in former_disk) if (strayed(broker))
    problem("run-dir-differs" OFS "partition=" name OFS "live=" broker ":" log_dir[name, broker] \
      OFS "planned=" disk_name(former_disk[broker]))
}

function check_seats(due,    broker) {
  for (broker in wanted_disk) {
    if (!(broker in live)) problem("run-broker-down" OFS "broker=" broker)
    else if (broker in wanted_dir && !((broker, wanted_dir[broker]) in online))
      problem("run-no-dir" OFS "broker=" broker OFS "dir=" wanted_dir[broker])
    if (copies_to(broker)) due[wanted_disk[broker]] += bytes_due(broker)
  }
}

# Kafka completes a move whatever is left in sync. Added replicas will be in sync by then.
function check_drop(    left, needed, as_planned) {
  left = size_of(wanted) - size_of(minus(minus(wanted, minus(wanted, former)), isr[name]))
  needed = !backward && topic in coming_min_isr ? coming_min_isr[topic] : min_isr[topic] + 0
  # A partition may go on with fewer replicas than min.insync.replicas, or return to that.
  as_planned = backward && topic in planned_min_isr && planned_min_isr[topic] + 0 >= needed + 0
  if (size_of(wanted) >= size_of(former) || as_planned) needed = min(needed, size_of(wanted))
  if (left < needed + 0) problem("run-too-few-in-sync" OFS "partition=" name OFS "left=" left OFS "needed=" needed)
}

# The peak counts all of the file's copies and none of its deletions.
function check_disks(number, due,    disk, peak, limit, freed, ended) {
  split("", freed)
  if (number == chosen) for (ended in first) if (holds(recent, ended)) count_drops(ended, freed, 1)
  for (disk in due) {
    coming_bytes[disk] += due[disk]
    if (!(capacity[disk] + 0)) continue
    # Topics that the plan never saw may be in the bytes that it took for other data.
    peak = live_bytes[disk] + max(other_bytes[disk], uncounted_bytes[disk]) + coming_bytes[disk]
    limit = limit_of(disk)
    if (peak > limit * capacity[disk] / 100 + 1)
      problem("run-disk-full" OFS "file=" file_path[number, backward] OFS "disk=" disk_name(disk) \
        OFS "peak=" sprintf("%.2f", 100 * peak / capacity[disk]) OFS "ceiling=" sprintf("%.4g", limit))
    else if (peak + freed[disk] > limit * capacity[disk] / 100 + 1) print "tight", disk_broker[disk]
  }
}

# A rollback may refill a disk that began above the ceiling, with a point to spare for new writes.
function limit_of(disk) {
  if (ceiling != "") return ceiling
  return backward ? max(planned_ceiling, min(99, 100 * planned_used[disk] / capacity[disk] + 1)) : planned_ceiling
}

# Adds what a file drops to each disk's bytes (done moves), or takes it off (moves yet to be done).
function count_drops(number, bytes, sign,    move, broker) {
  for (move = first[number]; move <= last[number]; move++) {
    if ((state[move] == "done") != (sign > 0) || state[move] == "lost") continue
    load(move)
    for (broker in former_disk) if (!(broker in wanted_disk) || wanted_disk[broker] != former_disk[broker])
      bytes[former_disk[broker]] += sign * ((name, broker) in log_size ? log_size[name, broker] : largest[name])
  }
}
