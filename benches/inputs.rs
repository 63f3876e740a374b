//! Writes a sample cluster for the benchmark: `xlsx/`, `text/`, and `cluster.json` for the peers.

use clap::Parser;
use reseat::{
    cluster::{BrokerIx, Cluster, Leader},
    input, output,
    sample::Sample,
    units::Percent,
};
use serde_json::{Value, json};
use std::{fs, io, path::PathBuf};

#[derive(Parser)]
struct Shape {
    folder: PathBuf,
    #[arg(long)]
    partitions: usize,
    #[arg(long)]
    factor: usize,
    #[arg(long)]
    brokers: usize,
    #[arg(long)]
    empty_brokers: usize,
    #[arg(long)]
    fill: Percent,
    /// The first broker is dead.
    #[arg(long)]
    dead: bool,
}

fn main() -> io::Result<()> {
    let shape = Shape::parse();
    let sample = Sample {
        partitions: shape.partitions,
        factor: shape.factor,
        brokers: shape.brokers,
        empty_brokers: shape.empty_brokers,
        fill: shape.fill,
        disks: vec![1; 4],
        ..Sample::default()
    };
    let mut cluster = sample.cluster();
    if shape.dead {
        kill(&mut cluster, BrokerIx(0));
    }
    let write = |form: &str, name: &str, bytes: &[u8]| {
        let folder = shape.folder.join(form);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(name), bytes)
    };
    for file in input::print::files(&cluster) {
        write("text", &file.name, &file.bytes)?;
    }
    for file in output::export_tables(&cluster) {
        write("xlsx", &file.path, &file.bytes)?;
    }
    write(
        ".",
        "cluster.json",
        for_peers(&cluster).to_string().as_bytes(),
    )
}

fn kill(cluster: &mut Cluster, broker: BrokerIx) {
    cluster[broker].dead = true;
    for partition in &mut cluster.partitions {
        for replica in &mut partition.replicas {
            replica.in_sync = Some(replica.broker != broker);
        }
        let alive = partition.replicas.iter().find(|r| r.broker != broker);
        partition.leader = alive.map_or(Leader::None, |r| Leader::Broker(r.broker));
    }
}

fn for_peers(cluster: &Cluster) -> Value {
    let brokers = cluster.brokers.iter();
    let brokers = brokers.map(|broker| json!([broker.id, broker.rack.map(|rack| &cluster[rack])]));
    let partitions = cluster.partitions.iter().map(|p| {
        let replicas: Vec<_> = p.replicas.iter().map(|r| cluster[r.broker].id).collect();
        json!([cluster[p.topic].name, p.number, p.size, replicas])
    });
    json!({"brokers": Value::from_iter(brokers), "partitions": Value::from_iter(partitions)})
}
