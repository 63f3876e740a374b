#!/usr/bin/env bash
# Stands in for Kafka's bin/kafka-*.sh, which Maven does not carry, and is tuned to start quickly.
set -euo pipefail

tools=org.apache.kafka.tools
case ${0##*/kafka-} in
  topics.sh) class=$tools.TopicCommand ;;
  log-dirs.sh) class=$tools.LogDirsCommand ;;
  configs.sh) class=kafka.admin.ConfigCommand ;;
  reassign-partitions.sh) class=$tools.reassign.ReassignPartitionsCommand ;;
  leader-election.sh) class=$tools.LeaderElectionCommand ;;
  broker-api-versions.sh) class=$tools.BrokerApiVersionsCommand ;;
  cluster.sh) class=$tools.ClusterTool ;;
  storage.sh) class=kafka.tools.StorageTool ;;
  server-start.sh) class=kafka.Kafka ;;
  console-producer.sh) class=$tools.ConsoleProducer ;;
  console-consumer.sh) class=$tools.consumer.ConsoleConsumer ;;
  verifiable-producer.sh) class=$tools.VerifiableProducer ;;
esac
if [[ $0 == */kafka-3.* ]]; then
  case $class in
    *.BrokerApiVersionsCommand) class=kafka.admin.BrokerApiVersionsCommand ;;
    *.ConsoleProducer) class=kafka.tools.ConsoleProducer ;;
  esac
fi

read -r -a options <<<"-Xmx400m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
  -Xlog:disable -Dorg.slf4j.simpleLogger.defaultLogLevel=warn ${KAFKA_OPTS:-}"
java=(java -cp "${0%/*}/../libs/*" "${options[@]}")

# The first call of a tool saves the classes that it loaded. Those that get killed could not.
archive=${0%.sh}.jsa
case $class in kafka.Kafka | *Consumer | *VerifiableProducer) exec "${java[@]}" "$class" "$@" ;; esac
[[ ! -f $archive ]] || exec "${java[@]}" "-XX:SharedArchiveFile=$archive" "$class" "$@"
"${java[@]}" "-XX:ArchiveClassesAtExit=$archive.$$" "$class" "$@"
[[ ! -f $archive.$$ ]] || mv -f "$archive.$$" "$archive"
