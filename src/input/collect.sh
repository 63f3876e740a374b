#!/usr/bin/env bash
# Collects what Reseat needs to plan. It only reads, and writes one file.
set -euo pipefail

bootstrap=localhost:9092
output=kafka-cluster.txt
kafka_bin=${KAFKA_HOME:+$KAFKA_HOME/bin}
df_via=
config=()

usage() {
  cat <<'TEXT'
Usage: collect.sh [options]
  --bootstrap-server HOST:PORT
  --command-config FILE   client settings, for TLS or SASL
  --kafka-bin DIR         where Kafka's tools are, if not on PATH or in $KAFKA_HOME/bin
  --output FILE           default: kafka-cluster.txt
  --ssh                   also read each broker's disk sizes, with df over ssh
  --df-via COMMAND        the same through another command, such as
                          'kubectl exec kafka-{id} --' or 'ssh admin@{host}'
TEXT
}

fail() {
  echo "collect.sh: $1" >&2
  exit 1
}

while (($#)); do
  case $1 in
    -h | --help) usage; exit ;;
    --ssh) df_via='ssh {host}'; shift; continue ;;
    --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
  esac
  case $1 in
    --bootstrap-server) bootstrap=${2-} ;;
    --command-config) config=(--command-config "${2-}") ;;
    --kafka-bin) kafka_bin=${2-} ;;
    --output) output=${2-} ;;
    --df-via) df_via=${2-} ;;
    *) usage >&2; fail "unknown option $1" ;;
  esac
  [[ -n ${2-} ]] || fail "$1 needs a value"
  shift 2
done

# Runs one of Kafka's tools, whether or not its name ends in .sh.
kafka() {
  local name=$1 tool
  shift
  for tool in ${kafka_bin:+"$kafka_bin/$name.sh" "$kafka_bin/$name"} "$name.sh" "$name"; do
    if command -v "$tool" >/dev/null; then
      echo "Running $name" >&2
      "$tool" --bootstrap-server "$bootstrap" ${config[@]+"${config[@]}"} "$@" </dev/null
      return
    fi
  done
  fail "$name not found: give --kafka-bin DIR"
}

# The tools print their errors among their output, so a failure shows its end.
collect() {
  kafka "$@" >>"$partial" || { tail -n 20 "$partial" >&2; fail "$1 failed"; }
  echo >>"$partial"
}

# Prints df for one broker, under a label that names it.
disks_of() {
  local id=$1 host=$2 via words rows
  via=${df_via//\{id\}/$id}
  read -ra words <<<"${via//\{host\}/$host}"
  echo "Running df for broker $id" >&2
  # df fails if any one mount is unreadable, and still lists the rest.
  rows=$("${words[@]}" df -Pk </dev/null) || true
  if [[ -n $rows ]]; then
    printf '# broker %s\n%s\n' "$id" "$rows"
  else
    echo "collect.sh: no disk sizes for broker $id" >&2
  fi
}

partial=$(mktemp "$output.XXXXXX")
trap 'rm -f -- "$partial"' EXIT

echo "# reseat-collected-at: $(date +%s)" >"$partial"
collect kafka-broker-api-versions
brokers=$(sed -n 's/^\([[:alnum:]][[:alnum:]._:-]*\):[0-9]* (id: \([0-9]*\) .*) -> .*/\2 \1/p' "$partial")
[[ -n $brokers ]] || fail "no broker answered at $bootstrap"
collect kafka-topics --describe
collect kafka-log-dirs --describe
if [[ -n $df_via ]]; then
  while read -r id host; do
    disks_of "$id" "$host" >>"$partial"
  done <<<"$brokers"
else
  echo "Kafka prints no disk sizes: add --ssh or --df-via, or type them in Reseat." >&2
fi

mv -- "$partial" "$output"
echo "Wrote $output" >&2
