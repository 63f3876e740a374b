# ---- Rows and words ------------------------------------------------------------------------------

# rows TAG [FILE]: the rows with this tag, without it. The latest findings by default.
rows() { LC_ALL=C sed -n "s/^$1$TAB//p" "${2:-$work/findings}"; }
count() { LC_ALL=C grep -c "^$1$TAB" "${2:-$work/findings}"; }
has() { count "$@" >/dev/null; }

# each_row TAG FILE COMMAND...: runs the command with the fields of each such row.
each_row() {
  local fields found
  found=$(rows "$1" "$2")
  [[ $found ]] || return 0
  while IFS=$TAB read -r -u 3 -a fields; do "${@:3}" "${fields[@]}"; done 3<<<"$found"
}
each() { each_row "$1" "$work/findings" "${@:2}"; }

# json TAG: writes those findings as a reassignment file, and prints its path.
json() {
  printf '{"version":1,"partitions":[%s]}\n' "$(rows "$1" | paste -s -d , -)" >"$work/$1.json"
  printf '%s\n' "$work/$1.json"
}

# keep NAME: stores standard input in the state folder, whole or not at all.
keep() { cat >"$STATE/$1.$$" && mv "$STATE/$1.$$" "$STATE/$1"; }

program() { LC_ALL=C awk -f "$HERE/run/$1.awk" "${@:2}"; }

# words ID NAME=VALUE...: a text from run/messages.tsv, with each {NAME} filled in.
words() {
  local text field
  text=$(rows "$1" "$HERE/run/messages.tsv")
  for field in "${@:2}"; do text=${text//"{${field%%=*}}"/"${field#*=}"}; done
  printf '%s\n' "$text"
}
say() { printf '%s %s\n' "$(date +%H:%M:%S)" "$(words "$@")"; }
die() {
  say "$@" >&2
  exit 1
}

check_hash() {
  local tool=(sha256sum) sum
  command -v sha256sum >/dev/null || tool=(shasum -a 256)
  [[ -f $HERE/$1 ]] && sum=$("${tool[@]}" <"$HERE/$1") && [[ ${sum%% *} == "$2" ]] && return
  die run-file-changed "file=$1"
}

# check_file_hashes NUMBER FILE HASH ROLLBACK HASH: nothing starts whose way back is damaged.
check_file_hashes() {
  check_hash "$2" "$3"
  [[ $4 == - ]] || check_hash "$4" "$5"
}
