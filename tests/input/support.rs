//! Short ways to write input and to look at what was read.

use reseat::{
    cluster::{Cluster, Disk, Partition},
    failure::Failure,
    input::{self, InputFile, Options, Reading},
    message::Lang,
};
use serde_json::json;
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

pub const TOPICS: &str = "\
Topic,PartitionCount,Partition,Broker ID,Path,Size(bytes),Size(GB)
orders,2,0,1,/data1,10737418240,10
orders,2,1,0,/data1,1610612736,1.5
007,1,0,1,/data2,0,0
";

pub const BROKERS: &str = "\
Broker ID,Path,Total(GB),Used(GB),Usage(%)
0,/data1,1500,95,6.33
1,/data1,100,37.84,37.84
1,/data2,100,0,0
";

/// The files are named `a`, `b` and so on.
pub fn try_with(texts: &[&str], options: &Options) -> Result<Reading, Failure> {
    let named = ('a'..).zip(texts);
    let files: Vec<_> = named
        .map(|(name, text)| InputFile::new(name, *text))
        .collect();
    input::read(&files, options)
}

#[track_caller]
pub fn read(texts: &[&str]) -> Reading {
    try_with(texts, &Options::default()).unwrap_or_else(|failure| panic!("{failure}"))
}

pub fn read_file(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Reading, Failure> {
    input::read(&[InputFile::new(name, bytes)], &Options::default())
}

#[track_caller]
pub fn refusal(texts: &[&str]) -> String {
    let failure = try_with(texts, &Options::default()).expect_err("a refusal");
    assert_eq!(failure.reason.exit_code(), 1);
    assert_ne!(failure.message.text(Lang::Zh), failure.to_string());
    failure.to_string()
}

pub fn clean() -> Cluster {
    read(&[TOPICS, BROKERS]).cluster
}

#[track_caller]
pub fn assert_names(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in: {text}");
    }
}

pub fn warnings(reading: &Reading) -> String {
    let texts = reading.warnings.iter().map(|w| w.text(Lang::En));
    texts.collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn partition<'a>(cluster: &'a Cluster, name: &str) -> &'a Partition {
    let (topic, number) = name.rsplit_once('-').unwrap();
    &cluster[cluster
        .partition_by_name(topic, number.parse().unwrap())
        .expect(name)]
}

/// The disks of a partition's replicas, such as `1:/data1 2`.
#[track_caller]
pub fn seats(cluster: &Cluster, name: &str) -> String {
    let seats = partition(cluster, name).seats();
    let names: Vec<_> = seats.iter().map(|&disk| cluster.disk_name(disk)).collect();
    names.join(" ")
}

#[track_caller]
pub fn disk<'a>(cluster: &'a Cluster, name: &str) -> &'a Disk {
    let found = cluster.disk_ixs().find(|&ix| cluster.disk_name(ix) == name);
    &cluster[found.unwrap_or_else(|| panic!("no {name} in {:?}", cluster.disks))]
}

/// Topics, partitions, replicas and brokers.
pub fn counts(cluster: &Cluster) -> [usize; 4] {
    let (topics, partitions) = (cluster.topics.len(), cluster.partitions.len());
    [
        topics,
        partitions,
        cluster.replica_count(),
        cluster.brokers.len(),
    ]
}

pub fn dead(cluster: &Cluster) -> Vec<u32> {
    let dead = cluster.brokers.iter().filter(|broker| broker.dead);
    dead.map(|broker| broker.id).collect()
}

/// `describe` lines from `partition leader replicas isr`, separated by semicolons.
pub fn describe(rows: &str) -> String {
    let line = |row: &str| {
        let words: Vec<_> = row.split_whitespace().collect();
        let (topic, number) = words[0].rsplit_once('-').unwrap();
        let (leader, replicas, isr) = (words[1], words[2], words[3]);
        format!(
            "\tTopic: {topic}\tPartition: {number}\tLeader: {leader}\tReplicas: {replicas}\tIsr: {isr}\n"
        )
    };
    rows.split(';').map(line).collect()
}

/// `log-dirs` output from `broker dir partition=size ...`, separated by semicolons.
///
/// A dir that starts with `!` is offline, and a partition that starts with `+` is a future copy.
pub fn log_dirs(rows: &str) -> String {
    let broker = |row: &str| {
        let words: Vec<_> = row.split_whitespace().collect();
        let log = |word: &&str| {
            let (name, size) = word.trim_start_matches('+').split_once('=').unwrap();
            let size: u64 = size.parse().unwrap();
            json!({"partition": name, "size": size, "offsetLag": 0, "isFuture": word.starts_with('+')})
        };
        json!({"broker": words[0].parse::<u32>().unwrap(), "logDirs": [{
            "logDir": words[1].trim_start_matches('!'),
            "error": words[1].starts_with('!').then_some("KafkaStorageException"),
            "partitions": words[2..].iter().map(log).collect::<Vec<_>>(),
        }]})
    };
    let brokers: Vec<_> = rows.split(';').map(broker).collect();
    format!("{}\n", json!({"version": 1, "brokers": brokers}))
}

/// `api-versions` lines for brokers on hosts `kafka-a.example` (id 1), `kafka-b.example` and so on.
pub fn api_versions(ids: &[u8]) -> String {
    let line = |id: &u8| {
        let host = char::from(b'a' + id - 1);
        format!(
            "kafka-{host}.example:9092 (id: {id} rack: null) -> (\n\tProduce(0): 0 to 9 [usable: 9]\n)\n"
        )
    };
    ids.iter().map(line).collect()
}

pub fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An ods file with one sheet of these rows.
pub fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>\
         <table:table table:name=\"Sheet1\">{rows}</table:table>\
         </office:spreadsheet></office:body></office:document-content>"
    );
    zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}
