# The findings that tell run.sh what to do and to say.

function prepare_file(number,    move, waiting, due) {
  print "next", number, file_path[number, backward], file_hash[number, backward]
  if (!unfinished(number)) return
  print "starting", "run-starting", progress_fields(number)
  print "progress", "run-progress", progress_fields(number)
  # Looks come closer together as the end nears.
  waiting = !bytes_left[number] ? 2 : rate ? max(2, min(60, seconds_left[number] * 0.8)) : 10
  due = sprintf("%.0f", bytes_left[number] + last[number] - first[number] - tally[number, "done"])
  print "left", due, int(waiting)
  if (copying[number]) print "copies", number
  for (move = first[number]; move <= last[number]; move++) {
    load(move)
    if (state[move] == "running") print "running", name
    if (state[move] != "lost") prepare_settings(state[move] != "done")
  }
  print_settings()
  if (last[number] in is_new) propose_creation()
}

function prepare_settings(is_due,    broker, added, held) {
  touched[topic]
  for (broker in wanted_disk) holders[broker]
  for (broker in former_disk) holders[broker]
  added = minus(wanted, former)
  if (!is_due || added == "") return
  leader_list[topic] = leader_list[topic] throttle_entries(former)
  follower_list[topic] = follower_list[topic] throttle_entries(added)
  # Kafka caps min.insync.replicas at the length of the list, which a new replica extends at once.
  held = size_of(former)
  if (held < min_isr[topic] + 0 && (!(topic in unwritable) || held < unwritable[topic])) unwritable[topic] = held
}

function throttle_entries(list) {
  list = "," list
  gsub(/,/, "," substr(name, length(topic) + 2) ":", list)
  return list
}

function print_settings(    broker, topic) {
  for (broker in holders) print (broker in live ? "holder" : "dead-holder"), broker
  for (topic in touched) {
    print "touched", topic
    if (has_list[topic]) print "listed", topic
  }
  for (topic in unwritable) print "unwritable", topic, unwritable[topic]
  for (topic in leader_list)
    print "topic-throttle", topic, "leader.replication.throttled.replicas=[" substr(leader_list[topic], 2) \
      "],follower.replication.throttled.replicas=[" substr(follower_list[topic], 2) "]"
}

# Only this plan would throttle a partition's new replicas as followers, and none of its old ones.
function notice_leftovers(    before, added, old) {
  before = backward ? wanted : former
  added = substr(throttle_entries(minus(backward ? former : wanted, before)), 2)
  old = substr(throttle_entries(before), 2)
  if (minus(added, throttled_followers[topic]) != "" || minus(old, throttled_followers[topic]) != old) return
  if (!(topic in leftover)) print "leftover", topic
  leftover[topic]
  if (topic in planned_min_isr && !(topic in coming_min_isr) && min_isr[topic] == size_of(before) &&
    size_of(before) < planned_min_isr[topic] + 0) print "left-lowered", topic, planned_min_isr[topic]
}

function propose_creation(    i) {
  for (i = 1; i <= grows; i++) if (width[grow_topic[i]] + 0 == grow_from[i]) {
    print "creating", "run-creating", "topic=" grow_topic[i], "count=" grow_to[i]
    print "create", grow_options[i]
  }
}

function propose_election(name, entry,    brokers) {
  if (!(name in replicas) || name in elected) return
  split(replicas[name], brokers, ",")
  if (leader[name] != brokers[1] && holds(isr[name], brokers[1])) { print "elect", entry "}"; elected[name] }
}

# `cancel` stops this plan's moves in either direction, and `rollback` those that go forward.
function propose_cancel(move,    back_to) {
  if (name in ours && (command == "cancel" || backward && (state[move] == "opposed" || name in tangled))) {
    print "cancel", entry ",\"replicas\":[" replicas[name] "],\"log_dirs\":[" future_dirs() "]}"
    if (name in heading) {
      back_to = (state[move] == "running") != (name in tangled) ? former : wanted
      print "remember", "origin", name, back_to
      check_cancel(back_to)
    }
  }
  if (!(name in origin) || !(name in replicas) || dead_among(origin[name]) != "") return
  # Tools 3.7 to 4.0.0 cancel only what both adds and removes. Asking for the old list makes it so.
  if (name in heading ? same_set(heading[name], replicas[name]) : \
    replicas[name] "" != origin[name] "" && same_set(replicas[name], origin[name]))
    print "undo", entry ",\"replicas\":[" origin[name] "]}"
}

# A disk-to-disk move is cancelled once its partition is no longer being reassigned.
function future_dirs(    brokers, count, i, dirs) {
  count = split(replicas[name], brokers, ",")
  for (i = 1; i <= count; i++)
    dirs = joined(dirs, "\"" (!(name in heading) && (name, brokers[i]) in future ? future[name, brokers[i]] : "any") "\"")
  return dirs
}

function check_cancel(back_to,    dropped, left, needed) {
  dropped = size_of(minus(isr[name], back_to))
  left = size_of(isr[name]) - dropped
  needed = min(min_isr[topic] + 0, size_of(back_to))
  if (dropped && left < needed)
    print "unsafe-cancel", "run-too-few-in-sync", "partition=" name, "left=" left, "needed=" needed
}

function progress_fields(number) {
  return "file=" file_path[number, backward] OFS "number=" (backward ? queued + 1 - number : number) \
    OFS "files=" queued OFS "done=" (tally[number, "done"] + 0) \
    OFS "count=" (last[number] - first[number] + 1 - tally[number, "lost"]) \
    OFS "bytes=" bytes_text(bytes_left[number]) OFS "time=" time_text(seconds_left[number])
}

function time_text(seconds) { return rate ? clock(seconds) : "?" }

function report_file(number,    kinds, i) {
  split("done running pending drifted opposed", kinds, " ")
  for (i in kinds) total[kinds[i]] += tally[number, kinds[i]]
  total["bytes"] += bytes_left[number]; total["seconds"] += seconds_left[number]
  if (file_path[number, backward] == "-") return
  print "status", "run-progress", progress_fields(number)
  if (unfinished(number)) print "upcoming", file_path[number, backward], file_hash[number, backward], copying[number] + 0
}

function report_total(    topic, i) {
  print "status", backward ? "run-status-rollback" : "run-status", "done=" total["done"] + 0,
    "running=" total["running"] + total["opposed"], "pending=" total["pending"] + 0, "drifted=" total["drifted"] + 0,
    "bytes=" bytes_text(total["bytes"] + 0), "time=" time_text(total["seconds"] + 0)
  if (rate) print "status", "run-throttle-set", "rate=" rate
  if (backward) return
  for (topic in configured) print "would", "run-would-configure", "topic=" topic
  for (i = 1; i <= grows; i++) if (width[grow_topic[i]] + 0 == grow_from[i])
    print "would", "run-would-create", "topic=" grow_topic[i], "count=" grow_to[i]
}

function report_end(    move, lagging, lost) {
  for (move = 1; move <= moves; move++) {
    load(move)
    if (state[move] == "done" && minus(wanted, isr[name]) != "") lagging++
    if (state[move] == "lost" && name in replicas && !same_set(replicas[name], wanted)) lost++
  }
  if (lagging) print "lagging", "run-lagging", "count=" lagging
  if (lost) print "irreversible", "run-irreversible", "count=" lost
  report_emptied()
}

function report_emptied(    name, brokers, count, i, broker, disk) {
  for (name in replicas) {
    count = split(replicas[name], brokers, ",")
    for (i = 1; i <= count; i++) if (brokers[i] in must_empty) must_empty[brokers[i]]++
  }
  for (broker in must_empty) report_place(broker, must_empty[broker])
  for (disk in must_empty_disk) report_place(disk_name(disk), must_empty_disk[disk])
}

function report_place(place, left) {
  if (left) print "not-empty", "run-not-empty", "place=" place, "count=" left
  else print "emptied", "run-empty", "place=" place
}
