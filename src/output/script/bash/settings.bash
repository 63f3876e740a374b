# ---- Settings ------------------------------------------------------------------------------------

# Notes the operator's throttles and min.insync.replicas, before a file overwrites them.
borrow() {
  [[ ! -f $STATE/borrowed ]] || return 0
  read_configs brokers >"$work/own"
  if has unwritable || has listed; then read_configs topics >>"$work/own"; fi
  program borrow "rate=$rate" "$work/findings" "$work/own" >"$work/borrowed"
  keep borrowed <"$work/borrowed"
}

# One --verify clears every broker's rates and the named topics' lists, whoever set them. The
# operator's own are then put back.
give_back() {
  [[ -f $STATE/borrowed ]] || return 0
  : >"$work/own"
  if has lowered "$STATE/borrowed"; then read_configs topics | sed 's/^own/now/' >"$work/own"; fi
  program give-back "$work/seen" "$work/own" "$STATE/borrowed" >>"$work/findings"
  kafka cleared reassign-partitions --verify --reassignment-json-file "$(json clear)" || true
  each restore configure
  finish
  grep -q 'Clearing broker-level throttles' "$work/cleared" || die run-not-cleared
  each unreachable say >&2
  rm "$STATE/borrowed"
}

# Clears what the plan left behind when it was started by hand, or from another copy of the folder.
clear_leftovers() {
  if [[ -f $STATE/borrowed ]] || has busy || ! has leftover; then return; fi
  borrow
  give_back
  look
}

keep_writable() {
  say run-keeping-writable "topic=$1" "value=$2"
  configure topic "$1" --add-config "min.insync.replicas=$2"
}

throttle_topic() { configure topic "$1" --add-config "$2"; }
throttle_broker() {
  local way=replication.throttled.rate=$rate
  configure broker "$1" --add-config \
    "leader.$way,follower.$way,replica.alter.log.dirs.io.max.bytes.per.second=$rate"
}

# Takes up the rate that `run.sh throttle` left, for the running file too.
change_rate() {
  local before=$rate
  rate=$(wanted_rate)
  if has running && has copies; then
    borrow
    [[ $before ]] || each topic-throttle throttle_topic
    each holder throttle_broker
    finish
  fi
  say run-throttle-set "rate=$rate"
}

# set_configs TOPIC LINE...: the lines are those of a properties file, so any value stays text.
set_configs() {
  local file
  say run-configuring "topic=$1"
  file=$(mktemp "$work/properties.XXXXXX")
  printf '%s\n' "${@:2}" >"$file"
  configure topic "$1" --add-config-file "$file"
}

# Only a topic's own setting can be deleted; describe also lists inherited ones.
delete_config() {
  grep -q -F -- "own${TAB}topic$TAB$1$TAB$2$TAB" "$work/own" || return 0
  say run-configuring "topic=$1"
  configure topic "$1" --delete-config "$2"
}

# change_configs before|after: what topic definitions ask for, before or after the moves.
change_configs() {
  has "set-$1" "$PLAN" || has "delete-$1" "$PLAN" || return 0
  mark_unfinished
  if has "delete-$1" "$PLAN"; then read_configs topics >"$work/own"; fi
  each_row "delete-$1" "$PLAN" delete_config
  each_row "set-$1" "$PLAN" set_configs
  finish
  look
}
