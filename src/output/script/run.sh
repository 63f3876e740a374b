#!/usr/bin/env bash
# shellcheck source-path=SCRIPTDIR
# Carries out the Reseat plan in this folder. Start with: ./run.sh --help
#
# The plan is data, in run/plan.tsv. Each step takes a snapshot of the cluster, and the awk programs
# in run/ compare the two and print findings: tab-separated rows that start with a tag. Progress is
# seen, never remembered, so the script can be stopped at any moment and started again. .state/
# keeps what the cluster can't tell, such as the settings to put back.
set -euo pipefail

readonly PLAN_SHA256='@PLAN_SHA256@' TAB=$'\t'
HERE=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
readonly HERE PLAN=$HERE/run/plan.tsv STATE=$HERE/.state UNFINISHED=$HERE/.running
# A broker's view can trail the controller's, so a surprise must last this many looks.
readonly LOOKS=5

command=run bootstrap='' client_config='' kafka_bin=${KAFKA_HOME:+$KAFKA_HOME/bin}
dry_run='' start_at='' window='' ceiling='' new_rate='' stall_seconds=300
backward=0 rate='' work='' locked=''
calls=() finished_at=()

source bash/rows.bash
source bash/options.bash
source bash/kafka.bash
source bash/waiting.bash
source bash/settings.bash
source bash/files.bash

# ---- Commands ------------------------------------------------------------------------------------

do_run() {
  lock
  look scope=all
  stop_on_problems
  check_racks
  each_row file "$PLAN" check_file_hashes
  if [[ $start_at ]]; then
    wait_for_start
    look scope=all
    stop_on_problems
  fi
  change_configs before
  run_files
  change_configs after
  close
  each emptied say
  each lagging say >&2
  if has not-empty; then each not-empty say >&2 && exit 1; fi
  say run-done
}

do_rollback() {
  backward=1
  take_over
  [[ ! $start_at ]] || wait_for_start
  look
  cancel_moves
  run_files
  close
  each irreversible say >&2
  say run-rolled-back
}

do_cancel() {
  take_over
  look
  cancel_moves
  clear_leftovers
  give_back
  close
  say run-cancelled
}

do_status() {
  backward=$(direction)
  look scope=all
  each status say
  each problem say
}

do_throttle() {
  local floor
  new_rate=$(bytes_in "$new_rate") floor=$(rows floor "$PLAN")
  ((new_rate > floor)) || die run-throttle-starves "floor=$floor"
  [[ ! $dry_run ]] || { say run-dry-done && return; }
  mkdir -p "$STATE"
  echo "$new_rate" | keep rate
  if holder >/dev/null; then say run-throttle-passed "pid=$(holder)" && return; fi
  lock
  backward=$(direction)
  look
  change_rate
}

do_dry_run() {
  [[ $command != rollback ]] || backward=1
  look scope=all
  if has cancel; then say run-would-cancel "count=$(count cancel)"; fi
  if [[ $command != cancel ]]; then
    [[ $command != run ]] || check_racks
    each would say
    each upcoming show_command
    stop_on_problems
  fi
  say run-dry-done
}

direction() { if has backward "$UNFINISHED" 2>/dev/null; then echo 1; else echo 0; fi; }
mark_unfinished() {
  if ((backward)); then echo "backward${TAB}1"; else echo "forward${TAB}1"; fi >"$UNFINISHED"
}
close() { rm -f "$UNFINISHED" "$STATE/cancelled"; }

leave() {
  wait
  if [[ $locked && -f $UNFINISHED ]]; then say run-unfinished >&2; fi
  [[ ! $locked ]] || rm -f "$STATE/lock"
  rm -rf "$work"
}

main() {
  local tool
  read_options "$@"
  check_hash run/plan.tsv "$PLAN_SHA256"
  each_row needs "$PLAN" check_hash
  for tool in topics log-dirs configs reassign-partitions leader-election; do
    find_tool "$tool" >/dev/null
  done
  work=$(mktemp -d)
  trap leave EXIT
  rate=$(wanted_rate)
  case $command:$dry_run in
    status:*) do_status ;;
    throttle:*) do_throttle ;;
    *:1) do_dry_run ;;
    run:) do_run ;;
    rollback:) do_rollback ;;
    cancel:) do_cancel ;;
  esac
}

main "$@"
