//! The time estimate against a real throttled move: `cargo bench --profile dev --bench estimate`.

#[allow(unused, reason = "the tests use the rest")]
#[path = "../tests/kafka/harness/mod.rs"]
mod harness;

use harness::Kafka;
use std::time::Instant;

fn main() {
    let mut kafka = Kafka::take_turn();
    kafka.create("events", "1,2,3,1,2,3", &[]);
    kafka.write("events", 600_000);
    println!("| Change | Throttle | Copied | Estimate | run.sh | Error |");
    println!("|---|---|---|---|---|---|");
    for (name, change) in [
        ("raise 1 to 2", ["--replica-count", "2"]),
        ("raise 2 to 3", ["--replica-count", "3"]),
        ("drain", ["--drain", "1"]),
    ] {
        let plan = kafka.plan(name, &[&change[..], &["--throttle", "3MB"]].concat());
        let start = Instant::now();
        plan.run(&[]);
        let taken = start.elapsed().as_secs_f64();
        let estimate = plan.manifest.seconds.expect("sizes and a throttle") as f64;
        let bytes: u64 = plan.manifest.batches.iter().map(|batch| batch.bytes).sum();
        let (megabytes, error) = (bytes >> 20, 100.0 * (estimate - taken) / taken);
        println!(
            "| {name} | 3 MB/s | {megabytes} MB | {estimate} s | {taken:.0} s | {error:+.0}% |"
        );
    }
}
