#!/usr/bin/env bash
# Stands in for each of Kafka's tools. It notes the call, and prints the snapshot of the present
# stage. Each --execute moves on to the next stage, if the test has made one.
here=${0%/*}
stage=$(cat "$here/stage")
echo "${0##*/} $*" >>"$here/calls"
case "${0##*/} $*" in
  kafka-topics*--describe*) cat "$here/$stage.topics" ;;
  kafka-log-dirs*) cat "$here/$stage.log-dirs" ;;
  kafka-broker-api-versions*) cat "$here/$stage.brokers" ;;
  kafka-configs*--all*) echo '  log.segment.delete.delay.ms=0 sensitive=false synonyms={}' ;;
  *--execute*) [[ ! -f $here/$((stage + 1)).topics ]] || echo $((stage + 1)) >"$here/stage" ;;
  *--verify*) echo 'Clearing broker-level throttles on brokers 1,2,3' ;;
esac
