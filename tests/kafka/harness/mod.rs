//! A real KRaft cluster on loopback, and an operator's way of working with it.

mod brokers;
mod folder;
mod records;

pub use folder::Folder;

use brokers::Brokers;
use reseat::{
    cluster::{Cluster, PartitionIx, Replica},
    input::{self, InputFile, Options},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
    process::{Command, Output},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

/// Each partition's replicas in order, as broker and log dir.
pub type Layout = BTreeMap<String, Vec<(u32, String)>>;

static BROKERS: LazyLock<Mutex<Brokers>> = LazyLock::new(|| Mutex::new(Brokers::start()));

/// One test's turn with the cluster.
pub struct Kafka {
    pub brokers: MutexGuard<'static, Brokers>,
    /// The ids of the records that Kafka has acknowledged.
    written: BTreeSet<String>,
    topics: Vec<String>,
}

impl Kafka {
    pub fn take_turn() -> Self {
        let mut brokers = BROKERS.lock().unwrap_or_else(PoisonError::into_inner);
        brokers.revive();
        Self {
            brokers,
            written: BTreeSet::new(),
            topics: Vec::new(),
        }
    }

    /// Runs one of Kafka's tools, which must succeed. Options are cut at spaces.
    pub fn tool(&self, name: &str, options: &str) -> String {
        succeed(self.brokers.tool(name).args(options.split(' ')))
    }

    /// `assignment` is as in `1:2,2:3`, for two partitions.
    pub fn create(&mut self, topic: &str, assignment: &str, configs: &[&str]) {
        let configs: String = configs.iter().map(|c| format!(" --config {c}")).collect();
        let options = format!("--topic={topic} --replica-assignment {assignment}{configs}");
        self.tool("topics", &format!("--create {options}"));
        self.adopt(topic);
        let partitions = assignment.split(',').count();
        self.wait_until_listed(topic, partitions);
    }

    /// Has the topic read at the end of the turn, and then deleted.
    pub fn adopt(&mut self, topic: &str) {
        self.topics.push(topic.to_owned());
    }

    fn wait_until_listed(&self, topic: &str, partitions: usize) {
        let last = format!("\"{topic}-{}\"", partitions - 1);
        wait_for(&last, || {
            self.tool("log-dirs", "--describe").contains(&last)
        });
    }

    /// Runs the collection script, and gives the file that it wrote.
    pub fn collect(&self) -> PathBuf {
        let script = self.brokers.home.join("collect.sh");
        let output = self.brokers.home.join("cluster.txt");
        fs::write(&script, input::collect_script(&self.brokers.bootstrap())).unwrap();
        let mut collect = Command::new("bash");
        collect.arg(script).arg("--output").arg(&output);
        succeed(collect.arg("--kafka-bin").arg(&self.brokers.bin));
        output
    }

    pub fn cluster(&self) -> Cluster {
        let file = InputFile::new("cluster.txt", fs::read(self.collect()).unwrap());
        input::read(&[file], &Options::default()).unwrap().cluster
    }

    pub fn layout(&self) -> Layout {
        layout_of(&self.cluster())
    }

    /// Every setting of a broker or topic that is its own, as sorted `entity key=value` lines.
    pub fn settings(&self) -> BTreeSet<String> {
        let describe = |kind| self.tool("configs", &format!("--describe --entity-type {kind}"));
        let text = describe("brokers") + &describe("topics");
        let mut entity = "";
        let mut settings = BTreeSet::new();
        for line in text.lines() {
            match line.split_once(" sensitive=") {
                Some((setting, _)) => _ = settings.insert(format!("{entity} {}", setting.trim())),
                None => entity = line.split(' ').nth(4).unwrap_or(""),
            }
        }
        settings
    }

    /// Every record is readable, nothing is moving, and the settings are these: no throttle is left.
    pub fn assert_intact(&self, settings: &BTreeSet<String>) {
        assert_eq!(&self.settings(), settings);
        let moving = self.tool("reassign-partitions", "--list");
        assert!(moving.contains("No partition reassignments"), "{moving}");
        self.read_back();
    }
}

impl Drop for Kafka {
    fn drop(&mut self) {
        let topics = format!("--topic=({})", self.topics.join("|"));
        _ = self
            .brokers
            .tool("topics")
            .args(["--delete", &topics])
            .output();
    }
}

pub fn layout_of(cluster: &Cluster) -> Layout {
    let replicas = |ix: PartitionIx| {
        let replicas = cluster[ix].replicas.iter();
        let seat = |r: &Replica| (cluster[r.broker].id, cluster[r.disk].path.clone());
        (cluster.partition_name(ix), replicas.map(seat).collect())
    };
    cluster.partition_ixs().map(replicas).collect()
}

fn text_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Gives the command's standard output.
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", text_of(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// Patient enough for a machine that is badly overloaded.
pub fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(
            start.elapsed().as_secs() < 300,
            "gave up waiting for {what}"
        );
        thread::sleep(Duration::from_millis(500));
    }
}
