# Loads plan.tsv and a snapshot, for compare.awk, check.awk and actions.awk.
#
# A partition is named topic-3. A list of brokers is text, such as 1,2,3.
# gawk 5.2 crashes when a function is given an array element that was never set, so none is.

BEGIN { FS = OFS = "\t" }

# ---- The plan
$1 == "ceiling" { planned_ceiling = $2 }
$1 == "disk" {
  disk_broker[$2] = $3; capacity[$2] = $4; planned_used[$2] = $5; other_bytes[$2] = $6; mount[$2] = $7 ""
  disks_of[$3] = joined(disks_of[$3] "", $2); uncounted_bytes[$2] = 0
}
$1 == "dir" { dir_path[$2] = $4; disk_at[disk_broker[$3], $4] = $3 }
$1 == "whole" { is_whole = $2 + 0 }
$1 == "counted" { counted[$2] }
$1 == "min-isr" { planned_min_isr[$2] = $3 }
$1 == "file" {
  files = $2; file_path[files, 0] = $3; file_hash[files, 0] = $4
  file_path[files, 1] = $5; file_hash[files, 1] = $6
  first[files] = moves + 1; bytes_left[files] = seconds_left[files] = 0
}
$1 == "move" {
  last[files] = ++moves
  move_topic[moves] = $2; move_number[moves] = $3; seats[moves, 1] = $4; seats[moves, 0] = $5
  if ($6 == "irreversible") irreversible[moves]
  if ($6 == "new") is_new[moves]
}
$1 == "grow" { grow_topic[++grows] = $2; grow_from[grows] = $3; grow_to[grows] = $4; grow_options[grows] = fields_from(5) }
$1 == "set-before" || $1 == "set-after" || $1 == "delete-before" || $1 == "delete-after" { configured[$2] }
$1 == "set-before" && match($0, /\tmin\.insync\.replicas=[0-9]+/) { coming_min_isr[$2] = substr($0, RSTART + 21, RLENGTH - 21) }
$1 == "prefer" { preferred[$2 "-" $3] = entry_start($2, $3) }
$1 == "empty-broker" { must_empty[$2] = 0 }
$1 == "empty-disk" { must_empty_disk[$2] = 0 }

# ---- The cluster
$1 == "topic" { min_isr[$2] = $3; has_list[$2] = $4; throttled_followers[$2] = $5 }
$1 == "partition" {
  name = $2 "-" $3; width[$2]++
  leader[name] = $4; replicas[name] = $5; isr[name] = $6 == "-" ? "" : $6
  if ($7 != "-" || $8 != "-") { heading[name] = minus($5, $8); busy[name] }
  # Kafka 4.3 never finishes a move that adds and removes the same broker.
  if ($7 != "-" && minus($7, $8) != $7 "") tangled[name]
}
$1 == "live" { live[$2] }
$1 == "online" { online[$2, $3] }
$1 == "log" { add_log($2, $3, $4, $5, $6) }

# ---- .state/cancelled: a cancelled partition, and the list that it had
$1 == "origin" { origin[$2] = $3 }

function add_log(broker, path, name, size, is_future,    disk, topic) {
  if (is_future) { future[name, broker] = path; future_size[name, broker] = size; busy[name] }
  else { log_dir[name, broker] = path; log_size[name, broker] = size }
  if (size > largest[name]) largest[name] = size
  disk = disk_of(broker, path)
  # A dropped replica may be listed for a moment longer. check.awk counts it as being freed.
  if (name in replicas && !holds(replicas[name], broker)) return
  if (disk in must_empty_disk) must_empty_disk[disk]++
  topic = name; sub(/-[0-9]+$/, "", topic)
  if (!is_whole && !(topic in counted)) uncounted_bytes[disk] += size
  else live_bytes[disk] += size
}

# The plan's disk for a log dir: the one that names it, or else the deepest mount point above it.
function disk_of(broker, path,    own, count, i, best, above) {
  if ((broker, path) in disk_at) return disk_at[broker, path]
  count = split(disks_of[broker] "", own, ",")
  best = count == 1 && mount[own[1]] == "" ? own[1] : ""
  for (i = 1; i <= count; i++) {
    above = mount[own[i]]; sub(/\/$/, "", above)
    if (mount[own[i]] == "" || index(path "/", above "/") != 1) continue
    if (best == "" || length(mount[own[i]]) > length(mount[best])) best = own[i]
  }
  return disk_at[broker, path] = best
}

function fields_from(start,    i, text) {
  for (i = start; i <= NF; i++) text = text (i > start ? OFS : "") $i
  return text
}

function joined(list, item) { return list == "" ? item "" : list "," item }
function holds(list, item) { return index("," list ",", "," item ",") > 0 }
function size_of(list,    items) { return split(list, items, ",") }
function same_set(a, b) { return minus(a, b) == "" && minus(b, a) == "" }
function minus(list, other,    items, count, i, rest) {
  count = split(list, items, ",")
  for (i = 1; i <= count; i++) if (!holds(other, items[i])) rest = joined(rest, items[i])
  return rest ""
}
function dead_among(list,    items, count, i, dead) {
  count = split(list, items, ",")
  for (i = 1; i <= count; i++) if (!(items[i] in live)) dead = joined(dead, items[i])
  return dead ""
}

function min(a, b) { return a + 0 < b + 0 ? a + 0 : b + 0 }
function max(a, b) { return a + 0 > b + 0 ? a + 0 : b + 0 }
function entry_start(topic, number) { return "{\"topic\":\"" topic "\",\"partition\":" number }
function disk_name(disk) { return disk_broker[disk] (mount[disk] == "" ? "" : ":" mount[disk]) }
function clock(seconds) { return sprintf("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60) }
function bytes_text(bytes,    power) {
  for (power = 0; bytes >= 1024 && power < 5; power++) bytes /= 1024
  return power ? sprintf("%.1f %sB", bytes, substr("KMGTP", power, 1)) : (bytes + 0) " B"
}
