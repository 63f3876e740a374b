# ---- Kafka's tools -------------------------------------------------------------------------------

find_tool() {
  local name
  for name in "kafka-$1.sh" "kafka-$1"; do
    command -v "${kafka_bin:+$kafka_bin/}$name" && return
  done
  die run-no-tool "tool=kafka-$1"
}

# tool_call TOOL ARGUMENT...: sets `call` to the whole command.
tool_call() {
  local flag=--command-config
  [[ $1 != leader-election ]] || flag=--admin.config
  call=("$(find_tool "$1")" --bootstrap-server "$bootstrap" "${@:2}")
  [[ ! $client_config ]] || call+=("$flag" "$client_config")
}

# kafka OUTPUT TOOL ARGUMENT...: the output goes to $work/OUTPUT, and is shown if the tool fails.
kafka() {
  local output=$work/$1 call
  tool_call "${@:2}"
  KAFKA_OPTS="${KAFKA_OPTS:-} -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8" \
    "${call[@]}" >"$output" 2>"$output.errors" </dev/null && return
  say run-tool-failed "command=${call[*]}" >&2
  LC_ALL=C sed "/^${TAB}at /d" "$output" "$output.errors" | tail -n 12 >&2
  return 1
}

# start TOOL ARGUMENT...: each call starts a JVM, so up to four run at once, until `finish`.
start() {
  ((${#calls[@]} < 4)) || finish
  kafka "call-${#calls[@]}" "$@" &
  calls+=($!)
}
finish() {
  local pid status=0
  for pid in ${calls[@]+"${calls[@]}"}; do wait "$pid" || status=1; done
  calls=()
  return $status
}

# configure topic|broker NAME ARGUMENT...
configure() { start configs --alter "--$1=$2" "${@:3}"; }

# read_configs topics|brokers: prints rows of their own settings, without the inherited ones.
read_configs() {
  kafka configs configs --describe --entity-type "$1"
  program read-configs "$work/configs"
}

snapshot() {
  start topics --describe
  start log-dirs --describe
  finish && program read-topics "$work/call-0" >"$work/seen" &&
    LC_ALL=C sed -n '/^{"/p' "$work/call-1" | program read-log-dirs >>"$work/seen" &&
    has live "$work/seen"
}

# compare [NAME=VALUE...]: new findings from the last snapshot. compare.awk explains the names.
compare() {
  local inputs=("$PLAN" "$work/seen")
  [[ ! -f $STATE/cancelled ]] || inputs+=("$STATE/cancelled")
  program facts -f "$HERE/run/compare.awk" -f "$HERE/run/check.awk" -f "$HERE/run/actions.awk" \
    "command=$command" "backward=$backward" "rate=$rate" "ceiling=$ceiling" "$@" \
    "${inputs[@]}" >"$work/findings" || exit
}

look() {
  snapshot || die run-cannot-read "server=$bootstrap"
  compare "$@"
}

stop_on_problems() {
  has problem || return 0
  LC_ALL=C grep "^problem$TAB" "$work/findings" | sed -n 1,20p >"$work/shown"
  each_row problem "$work/shown" say >&2
  die run-stopped "count=$(count problem)"
}

check_racks() {
  has rack "$PLAN" || return 0
  kafka racks broker-api-versions
  program racks "$PLAN" "$work/racks" >>"$work/findings"
  stop_on_problems
}
