# Says where each move of the plan stands, picks the next file, and prints the findings.
#
#   backward=1  compare with the rollback files, last first
#   file=N      the next file is this one, even if it is done
#   scope=all   check every file that is left, not only the next
#   recent=3,4  the files whose dropped replicas may still take space
#
# A move is done, running, pending, drifted, opposed (running the other way) or lost (irreversible).

END {
  for (turn = 1; turn <= files; turn++) {
    number = backward ? files + 1 - turn : turn
    if (last[number] in is_new && backward) continue
    queue[++queued] = number
    survey(number)
    if (unfinished(number) && (!chosen || tally[number, "running"] && !tally[chosen, "running"])) chosen = number
  }
  if (file) chosen = file
  check_others()
  for (turn = 1; turn <= queued; turn++) {
    number = queue[turn]
    if (!unfinished(number)) print "finished", number
    else if (number == chosen || scope == "all") check_file(number)
    if (scope == "all") report_file(number)
  }
  if (chosen) prepare_file(chosen)
  else report_end()
  if (scope == "all") report_total()
  for (name in preferred) if (!backward) propose_election(name, preferred[name])
}

function unfinished(number) {
  return tally[number, "done"] + tally[number, "lost"] <= last[number] - first[number]
}

function survey(number,    move, lanes, lane) {
  split("", lanes)
  for (move = first[number]; move <= last[number]; move++) {
    load(move)
    state[move] = state_of(move)
    tally[number, state[move]]++
    if (state[move] == "running" || state[move] == "pending") add_remaining(number, lanes)
    if (state[move] == "running" || state[move] == "opposed") ours[name]
    if (state[move] == "done" && (number == file || file == "")) propose_election(name, entry)
    propose_cancel(move)
    if (has_list[topic]) notice_leftovers()
  }
  for (lane in lanes) if (rate) seconds_left[number] = max(seconds_left[number], lanes[lane] / rate)
}

# Sets topic, name, entry, and each side's list, disks and named log dirs, by broker.
function load(move) {
  topic = move_topic[move]; name = topic "-" move_number[move]
  entry = entry_start(topic, move_number[move])
  wanted = read_seats(seats[move, backward], wanted_disk, wanted_dir)
  former = read_seats(seats[move, 1 - backward], former_disk, former_dir)
}

# A seat is broker:disk:dir. The dir is empty where the JSON says "any".
function read_seats(text, disks, dirs,    all, count, i, seat, list) {
  split("", disks); split("", dirs)
  count = split(text, all, ",")
  for (i = 1; i <= count; i++) {
    split(all[i], seat, ":")
    list = joined(list, seat[1]); disks[seat[1]] = seat[2] ""
    if (seat[3] != "") dirs[seat[1]] = dir_path[seat[3]]
  }
  return list
}

function state_of(move,    found) {
  if (!(name in replicas)) return move in is_new ? "pending" : "drifted"
  found = state_of_lists()
  if (found == "done" || found == "pending") found = state_of_dirs(found)
  return backward && move in irreversible && found != "opposed" ? "lost" : found
}

function state_of_lists(    now) {
  if (name in heading)
    return same_set(heading[name], wanted) ? "running" : same_set(heading[name], former) ? "opposed" : "drifted"
  now = replicas[name] ""
  if (now == wanted) return "done"
  if (now == former) return "pending"
  # A cancel shuffles the list, and it can't be put in order while it names a dead broker.
  if (!(name in origin) && dead_among(now) == "") return "drifted"
  return same_set(now, wanted) || same_set(now, former) ? "pending" : "drifted"
}

function state_of_dirs(found,    brokers, count, i, broker, moving) {
  count = split(replicas[name], brokers, ",")
  for (i = 1; i <= count; i++) {
    broker = brokers[i]
    if (strayed(broker)) return "drifted"
    if ((name, broker) in future) {
      if (broker in wanted_dir && future[name, broker] == wanted_dir[broker]) moving = 1
      else return broker in former_dir && future[name, broker] == former_dir[broker] ? "opposed" : "drifted"
    } else if (broker in live && broker in wanted_dir && !arrived(broker)) found = "pending"
  }
  return moving ? "running" : found
}

# Whether a replica is on a disk that neither side expects. One that is being added may be anywhere.
function strayed(broker,    disk) {
  if (!(broker in former_disk) || backward && !(broker in wanted_disk) || !((name, broker) in log_dir)) return 0
  disk = disk_of(broker, log_dir[name, broker]) ""
  if (disk == "" || mount[former_disk[broker]] == "" || disk == former_disk[broker]) return 0
  return !(broker in wanted_disk && disk == wanted_disk[broker])
}

function arrived(broker) {
  return (name, broker) in log_dir && (!(broker in wanted_dir) || log_dir[name, broker] == wanted_dir[broker])
}

function is_added(broker) { return !holds(former, broker) }
function copies_to(broker) { return is_added(broker) || broker in wanted_dir && !arrived(broker) }

# The bytes that this broker's wanted disk has yet to receive.
function bytes_due(broker) {
  if (!copies_to(broker) || is_added(broker) && arrived(broker) && holds(isr[name] "", broker)) return 0
  if (arrived(broker)) return largest[name] - log_size[name, broker]
  return largest[name] - ((name, broker) in future ? future_size[name, broker] : 0)
}

function add_remaining(number, lanes,    broker, bytes) {
  for (broker in wanted_disk) {
    if (copies_to(broker)) copying[number] = 1
    bytes = bytes_due(broker)
    bytes_left[number] += bytes
    if (!is_added(broker)) lanes["disks", broker] += bytes
    else if (bytes) { lanes["in", broker] += bytes; lanes["out", leader[name]] += bytes }
  }
}
