# ---- One script at a time, and waiting -----------------------------------------------------------

# Prints the process id of the script that holds the lock, if it is alive.
holder() {
  local pid
  pid=$(cat "$STATE/lock" 2>/dev/null) && [[ $pid && $pid != "$$" ]] || return 1
  # The command line also tells a zombie, or a process that has taken over the id.
  if [[ -d /proc/self ]]; then
    grep -q -s -a -F -- "${0##*/}" "/proc/$pid/cmdline" && echo "$pid"
  else
    kill -0 "$pid" 2>/dev/null && echo "$pid"
  fi
}

lock() {
  local pid
  mkdir -p "$STATE"
  if pid=$(holder); then die run-locked "pid=$pid" "file=$STATE/lock"; fi
  rm -f "$STATE/lock" "$STATE/stop"
  (set -o noclobber && echo $$ >"$STATE/lock")
  locked=1
}

# Asks a script that is running to stop, and takes its place.
take_over() {
  local pid
  if pid=$(holder); then
    say run-taking-over "pid=$pid" "file=$STATE/lock"
    : >"$STATE/stop"
  fi
  while holder >/dev/null; do sleep 1; done
  lock
}

stop_if_asked() {
  [[ -f $STATE/stop ]] || return 0
  # The script that takes over says how things stand.
  rm -f "$STATE/lock"
  locked=''
  die run-taken-over
}

nap() {
  local end=$((SECONDS + $1))
  while ((SECONDS < end)); do stop_if_asked && sleep 1; done
}

minute_of() { echo $((10#${1%:*} * 60 + 10#${1#*:})); }

wait_for_start() {
  local now
  say run-waiting-until "time=${start_at/T/ }"
  if [[ $start_at == *T* ]]; then
    while [[ $(date +%Y%m%d%H%M) -lt ${start_at//[^0-9]/} ]]; do nap 2; done
  else
    now=$(date +%H:%M:%S)
    nap $((($(minute_of "$start_at") - $(minute_of "${now%:*}") + 1440) % 1440 * 60 - 10#${now##*:}))
  fi
}

# A window may span midnight. One that closes when it opens is always open.
in_window() {
  [[ $window ]] || return 0
  local opens closes now
  opens=$(minute_of "${window%-*}") closes=$(minute_of "${window#*-}")
  now=$(minute_of "$(date +%H:%M)")
  (((now - opens + 1440) % 1440 <= (closes - opens + 1439) % 1440))
}

# A broker deletes a dropped replica's files some time after kafka-log-dirs stops listing them.
wait_for_space() {
  local delay
  kafka configs configs --describe --all "--broker=$(rows tight | sed -n 1p)"
  delay=$(sed -n 's/^ *log\.segment\.delete\.delay\.ms=\([0-9]*\) .*/\1/p' "$work/configs")
  delay=$((${delay:-60000} / 1000 + 5))
  say run-waiting-for-space "seconds=$delay"
  nap "$delay"
  finished_at=()
}

# The files that ended so lately that their space may not be free yet.
recent_files() {
  local number
  for number in "${!finished_at[@]}"; do
    ((SECONDS - finished_at[number] > 900)) || printf '%s,' "$number"
  done
}
