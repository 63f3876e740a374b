//! The time estimate against a real throttled move: `cargo bench --profile dev --bench estimate`.

#[allow(unused, reason = "the tests use the rest")]
#[path = "../tests/kafka/harness/mod.rs"]
mod harness;

use harness::{Folder, Kafka};
use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

/// Fetches keep their default size.
const BROKER_SETTINGS: &str = "";

fn main() {
    let mut kafka = Kafka::take_turn();
    kafka.create("events", "1,2,3,1,2,3", &[]);
    kafka.write("events", 600_000);
    println!("| Change | Throttle | Copied | Estimate | Copying | All of `run.sh` |");
    println!("|---|---|---|---|---|---|");
    for factor in ["2", "3"] {
        let plan = kafka.plan(factor, &["--replica-count", factor, "--throttle", "2MB"]);
        let estimate = plan.manifest.seconds.expect("sizes and a throttle");
        let bytes: u64 = plan.manifest.batches.iter().map(|batch| batch.bytes).sum();
        let (copying, whole) = time(&plan, &kafka.brokers.home);
        let megabytes = bytes >> 20;
        println!(
            "| raise to {factor} | 2 MB/s | {megabytes} MB | {estimate} s | {copying} s | {whole} s |"
        );
    }
}

/// The seconds from the first byte that lands in a log dir to the last, and those of the script.
fn time(plan: &Folder, home: &Path) -> (u64, u64) {
    let (start, mut most) = (Instant::now(), stored(home));
    let mut growth = Vec::new();
    thread::scope(|scope| {
        let script = scope.spawn(|| plan.run(&[]));
        while !script.is_finished() {
            thread::sleep(Duration::from_millis(250));
            let now = stored(home);
            growth.extend((now > most).then(Instant::now));
            most = most.max(now);
        }
    });
    let copying = growth[growth.len() - 1] - growth[0];
    (copying.as_secs(), start.elapsed().as_secs())
}

/// The bytes of the topic's segments under this folder.
fn stored(folder: &Path) -> u64 {
    let is_replica = folder.to_string_lossy().contains("/events-");
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let size = |entry: fs::DirEntry| match entry.path().extension() {
        Some(own) if is_replica && own == "log" => entry.metadata().map_or(0, |file| file.len()),
        _ => stored(&entry.path()),
    };
    entries.map(size).sum()
}
