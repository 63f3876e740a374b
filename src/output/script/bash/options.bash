# ---- Options -------------------------------------------------------------------------------------

read_options() {
  while (($#)); do
    case $1 in
      --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      -h | --help) words run-usage && exit ;;
      --dry-run) dry_run=1 ;;
      run | status | cancel | rollback) command=$1 ;;
      *) read_value "$1" "${2:-}" && shift ;;
    esac
    shift
  done
  [[ $bootstrap ]] || die run-needs-bootstrap
  [[ ! $client_config || -r $client_config ]] || die run-unreadable "file=$client_config"
}

read_value() {
  local clock='([01][0-9]|2[0-3]):[0-5][0-9]' form='^[^-]'
  local day='[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])'
  case $1 in
    --bootstrap-server) bootstrap=$2 ;;
    --command-config) client_config=$2 ;;
    --kafka-bin) kafka_bin=$2 ;;
    --at) start_at=${2/ /T} form="^(${day}[T ])?$clock\$" ;;
    --window) window=$2 form="^$clock-$clock\$" ;;
    --ceiling) ceiling=${2%\%} form='^([1-9][0-9]?(\.[0-9]+)?|100)%?$' ;;
    --stall) stall_seconds=$2 form='^[1-9][0-9]{0,8}$' ;;
    throttle)
      command=throttle new_rate=$2
      form='^([0-9]{1,12}|[0-9]{1,6}(\.[0-9]+)? ?[KMGkmg]i?)B?(/s)?$'
      [[ ! $2 =~ ^[1-9][0-9]{0,3}(/s)?$ ]] || die run-needs-unit "value=${2%/s}"
      ;;
    *) die run-unknown-option "option=$1" ;;
  esac
  [[ $2 =~ $form ]] || die run-bad-value "option=$1" "value=$2"
}

# bytes_in RATE: 50MB/s as 52428800.
bytes_in() {
  LC_ALL=C awk '{ unit = /[Gg]/ ? 1073741824 : /[Mm]/ ? 1048576 : /[Kk]/ ? 1024 : 1
    sub(/[^0-9.].*/, ""); printf "%.0f\n", $0 * unit }' <<<"$1"
}

# The throttle in bytes a second, or nothing if there is none.
wanted_rate() { cat "$STATE/rate" 2>/dev/null || rows throttle "$PLAN"; }
