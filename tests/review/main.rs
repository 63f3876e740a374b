//! What people are shown and send each other: the report, charts, audits, projects and links.

mod audit;
mod charts;
mod project;
mod report;
mod theme;

use reseat::{
    cluster::Cluster,
    input::{InputFile, Options, print},
    pipeline::{self, Loaded, Run},
    request::Request,
};

fn load(files: &[InputFile]) -> Loaded {
    pipeline::load(files, &Options::default()).unwrap()
}

/// The cluster as Kafka's tools would print it, read back.
fn printed(cluster: &Cluster) -> Loaded {
    load(&print::files(cluster))
}

fn tables(topics: &str, brokers: &str) -> Vec<InputFile> {
    let topics = format!("Topic,Partition,Broker ID,Path,Size(GB)\n{topics}");
    let brokers = format!("Broker ID,Path,Total(GB),Used(GB),Rack\n{brokers}");
    vec![
        InputFile::new("topic.csv", topics),
        InputFile::new("broker.csv", brokers),
    ]
}

fn request(json: &str) -> Request {
    serde_json::from_str(json).unwrap()
}

fn run(loaded: &Loaded, json: &str) -> Run {
    pipeline::run(loaded, &request(json), &mut |_| {})
}

#[track_caller]
fn assert_says(html: &str, words: &[&str]) {
    let missing: Vec<_> = words.iter().filter(|word| !html.contains(**word)).collect();
    let body = html.rsplit("</style>").next().unwrap();
    assert!(missing.is_empty(), "{missing:?} not in {body}");
}
