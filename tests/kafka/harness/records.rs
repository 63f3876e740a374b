//! Writing records, and reading every one of them back. A record's value starts with its id.

use super::{Kafka, brokers::tethered, succeed, wait_for};
use std::{
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter, Write},
    path::PathBuf,
    process::{Child, Stdio},
};

const RECORD_BYTES: usize = 10_000;

impl Kafka {
    /// Writes about this many kilobytes, spread over the topic's partitions by key.
    pub fn write(&mut self, topic: &str, kilobytes: usize) {
        let path = self.brokers.home.join("records.txt");
        let mut file = BufWriter::new(File::create(&path).unwrap());
        for _ in 0..kilobytes * 1000 / RECORD_BYTES {
            let id = format!("r{}", self.written.len());
            writeln!(file, "{id}\t{id} {}", "x".repeat(RECORD_BYTES)).unwrap();
            self.written.insert(id);
        }
        file.flush().unwrap();
        let mut producer = self.brokers.tool("console-producer");
        producer.arg(format!("--topic={topic}"));
        producer.args(["--property", "parse.key=true"]);
        producer.args([
            "--request-required-acks",
            "-1",
            "--request-timeout-ms",
            "30000",
        ]);
        producer.args(["--message-send-max-retries", "100"]);
        succeed(producer.stdin(File::open(&path).unwrap()));
    }

    pub(super) fn read_back(&self) {
        let mut consumer = self.brokers.tool("console-consumer");
        consumer.arg(format!("--include=({})", self.topics.join("|")));
        consumer.args(["--from-beginning", "--timeout-ms", "120000"]);
        consumer.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut consumer = consumer.spawn().unwrap();
        let mut lines = BufReader::new(consumer.stdout.take().unwrap()).lines();
        let mut missing = self.written.clone();
        assert!(!missing.is_empty(), "the test wrote nothing");
        while !missing.is_empty()
            && let Some(Ok(line)) = lines.next()
        {
            missing.remove(line.split(' ').next().unwrap());
        }
        consumer.kill().unwrap();
        consumer.wait().unwrap();
        assert!(missing.is_empty(), "records are lost: {missing:?}");
    }

    /// Writes with `acks=all` and no retries until it is stopped, so every refusal shows.
    pub fn start_producer(&self, topic: &str) -> Producer {
        let log = self.brokers.home.join("producer.log");
        let mut producer = tethered(&self.brokers.bin.join("kafka-verifiable-producer.sh"));
        producer.args(["--bootstrap-server", &self.brokers.bootstrap()]);
        producer.args(["--topic", topic, "--acks", "-1", "--throughput", "10"]);
        producer.stdout(File::create(&log).unwrap());
        let producer = Producer {
            process: producer.stderr(Stdio::null()).spawn().unwrap(),
            log,
        };
        producer.wait_for_writes();
        producer
    }

    /// Gives the refusals. What was acknowledged must be readable at the end.
    pub fn stop_producer(&mut self, mut producer: Producer) -> Vec<String> {
        producer.process.wait().unwrap();
        self.written.extend(producer.events("success", "value"));
        producer.refusals()
    }
}

pub struct Producer {
    process: Child,
    log: PathBuf,
}

impl Producer {
    fn events(&self, kind: &str, field: &str) -> Vec<String> {
        let log = fs::read_to_string(&self.log).unwrap();
        let events = log
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok());
        events
            .filter(|event: &serde_json::Value| event["name"] == format!("producer_send_{kind}"))
            .map(|event| event[field].as_str().unwrap().to_owned())
            .collect()
    }

    pub fn refusals(&self) -> Vec<String> {
        self.events("error", "exception")
    }

    /// Waits for twenty more acknowledgements.
    pub fn wait_for_writes(&self) {
        let acknowledged = || self.events("success", "value").len();
        let enough = acknowledged() + 20;
        wait_for("acknowledged writes", || acknowledged() >= enough);
    }
}
