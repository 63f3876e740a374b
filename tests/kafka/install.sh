#!/usr/bin/env bash
# Fetches Kafka VERSION from Maven, unless it is cached, and prints the folder of its tools.
set -euo pipefail

version=$1
here=$(cd "$(dirname "$0")" && pwd)
home=${XDG_CACHE_HOME:-$HOME/.cache}/reseat/kafka-$version

if [[ ! -d $home/libs ]]; then
  rm -rf "$home/partial"
  mvn --quiet --batch-mode --file "$here/pom.xml" "-Dkafka.version=$version" \
    dependency:copy-dependencies -DincludeScope=runtime "-DoutputDirectory=$home/partial" >&2
  mv "$home/partial" "$home/libs"
fi

# A class archive fits one JVM only.
bin=$home/bin-$({ java -version 2>&1 && cat "$here/tool.sh"; } | cksum | cut -d ' ' -f 1)
mkdir -p "$bin"
for tool in topics log-dirs configs reassign-partitions leader-election broker-api-versions cluster \
  storage server-start console-producer console-consumer verifiable-producer; do
  [[ -x $bin/kafka-$tool.sh ]] || install -m 755 "$here/tool.sh" "$bin/kafka-$tool.sh"
done
echo "$bin"
