# ---- Files ---------------------------------------------------------------------------------------

run_files() {
  local number
  clear_leftovers
  for number in $(rows finished); do finished_at[number]=$SECONDS; done
  while has next; do advance; done
  elect
  give_back
}

# Takes one step with the next file, from a fresh snapshot, and leaves a fresh one.
advance() {
  local number file hash
  stop_if_asked
  rate=$(wanted_rate)
  compare "recent=$(recent_files)"
  IFS=$TAB read -r number file hash <<<"$(rows next)"
  if [[ -f $STATE/borrowed && $(rows next "$STATE/borrowed") != "$(rows next)" ]]; then
    give_back
  elif ! has running && ! in_window; then
    give_back
    say run-waiting-for-window "window=$window"
    until in_window; do nap 2; done
  else
    check_hash "$file" "$hash"
    if has problem && ! has busy; then give_back; fi
    stop_on_problems
    carry_out "$number" "$file"
  fi
  look
}

carry_out() {
  mark_unfinished
  if has create; then
    create_partitions
  elif has tight && ! has running; then
    wait_for_space
  else
    each starting say
    submit "$2"
    follow "$1" "$2"
    finished_at[$1]=$SECONDS
    elect
    give_back
  fi
}

# execute_options FILE [RATE]: sets `options`. The timeout is for log dir moves to start.
execute_options() {
  options=(reassign-partitions --execute --reassignment-json-file "$HERE/$1" --timeout 120000)
  [[ ! ${2:-} ]] || options+=(--throttle "$2" --replica-alter-log-dirs-throttle "$2")
}

# show_command FILE HASH COPIES
show_command() {
  local options call
  check_hash "$1" "$2"
  if (($3)); then execute_options "$1" "$rate"; else execute_options "$1"; fi
  tool_call "${options[@]}"
  printf '%q ' "${call[@]}"
  echo
}

submit() {
  local options
  execute_options "$1"
  if has copies; then
    borrow
    each unwritable keep_writable
    if [[ $rate ]] && has dead-holder; then
      # The tool's own --throttle waits for every holder to answer, even a dead one.
      each topic-throttle throttle_topic
      each holder throttle_broker
    else
      execute_options "$1" "$rate"
    fi
    finish
  fi
  if has running; then options+=(--additional); fi
  # A failure may mean "partly started", and a success may mean nothing: only a look tells.
  kafka executed "${options[@]}" || true
}

# follow NUMBER FILE: returns once every partition of the file is where the plan wants it.
follow() {
  local surprises=0 least='' since=$SECONDS left seconds=0
  while true; do
    doze "$seconds"
    if ! snapshot; then
      say run-cannot-read "server=$bootstrap" >&2
      nap 10
      continue
    fi
    compare "file=$1"
    has progress || return 0
    if [[ $(wanted_rate) != "$rate" ]]; then
      change_rate
      compare "file=$1"
    fi
    each progress say
    if has running && ! has drifted; then surprises=0; else surprises=$((surprises + 1)); fi
    ((surprises < LOOKS)) || abandon "$2"
    read -r left seconds <<<"$(rows left)"
    ((surprises == 0)) || seconds=$surprises
    ((seconds < stall_seconds)) || seconds=$stall_seconds
    if [[ ! $least ]] || ((left < least)); then least=$left since=$SECONDS; fi
    if ((SECONDS - since >= stall_seconds)); then
      since=$SECONDS
      say run-stalled "seconds=$stall_seconds" "names=$(rows running | sed -n 1,5p | paste -s -d ' ' -)" >&2
    fi
  done
}

# doze SECONDS: a nap that a new throttle cuts short.
doze() {
  local end=$((SECONDS + $1))
  stop_if_asked
  while [[ $SECONDS -lt $end && $(wanted_rate) == "$rate" ]]; do nap 1; done
}

abandon() {
  has busy || give_back
  stop_on_problems
  die run-not-running "file=$1"
}

elect() {
  has elect || return 0
  say run-electing "count=$(count elect)"
  kafka elected leader-election --election-type preferred --path-to-json-file "$(json elect)" ||
    say run-election-failed >&2
}

create_partitions() {
  local turn
  each creating say
  each create start topics
  finish
  for ((turn = 0; turn < LOOKS; turn++)); do
    nap "$turn"
    look
    has create || return 0
  done
  die run-not-created
}

# Kafka's cancel loses the order of replicas, and some versions skip a raise. `undo` mends both.
cancel_moves() {
  local turn
  has cancel || has undo || return 0
  if has unsafe-cancel; then each unsafe-cancel say >&2 && die run-not-cancelled; fi
  say run-cancelling "count=$(count cancel)"
  touch "$STATE/cancelled"
  rows remember | cat "$STATE/cancelled" - | keep cancelled
  for ((turn = 0; turn < LOOKS; turn++)); do
    nap "$turn"
    send cancel --cancel --preserve-throttles
    send undo --execute --additional
    has cancel || has undo || return 0
  done
  die run-not-cancelled
}

# send TAG OPTION...: gives such findings, if any, to kafka-reassign-partitions, and looks again.
send() {
  has "$1" || return 0
  kafka sent reassign-partitions "${@:2}" --reassignment-json-file "$(json "$1")" || true
  look
}
