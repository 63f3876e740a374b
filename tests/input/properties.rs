//! What holds for any input.

use crate::support::*;
use fastrand::Rng;
use reseat::{
    cluster::Cluster,
    health,
    input::{self, InputFile, Options, print},
    message::Lang,
    sample::Sample,
    units::Percent,
};

fn sample(seed: u64, partitions: usize) -> Cluster {
    let mut rng = Rng::with_seed(seed);
    let sample = Sample {
        seed,
        partitions,
        factor: rng.usize(1..=3),
        empty_brokers: rng.usize(0..=1),
        racks: rng.usize(0..=3),
        disks: vec![1; rng.usize(1..=3)],
        ..Sample::default()
    };
    sample.cluster()
}

fn read_all(files: &[InputFile]) -> Cluster {
    input::read(files, &Options::default()).unwrap().cluster
}

#[test]
fn a_printed_cluster_reads_back_as_it_was() {
    for seed in 0..20 {
        let cluster = sample(seed, 100);
        let reading = input::read(print::files(&cluster), &Options::default()).unwrap();
        assert_eq!(warnings(&reading), "");
        let mut read = reading.cluster;
        read.disks.iter_mut().for_each(|disk| disk.device = None);
        assert_eq!(read, cluster, "seed {seed}");
    }
}

fn shuffled(rng: &mut Rng, header: &str, mut rows: Vec<String>) -> String {
    rng.shuffle(&mut rows);
    format!("{header}\n{}\n", rows.join("\n"))
}

fn shuffled_files(cluster: &Cluster, rng: &mut Rng) -> Vec<InputFile> {
    let mut logs: serde_json::Value =
        serde_json::from_str(print::log_dirs(cluster).lines().last().unwrap()).unwrap();
    let brokers = logs["brokers"].as_array_mut().unwrap();
    rng.shuffle(brokers);
    for broker in brokers {
        rng.shuffle(broker["logDirs"].as_array_mut().unwrap());
    }
    let disks = cluster.disks.iter().map(|disk| {
        let (id, total) = (cluster[disk.broker].id, disk.capacity.unwrap());
        format!("{id},{},{total},{}", disk.path, disk.used)
    });
    let lines = |text: String| text.lines().map(str::to_owned).collect();
    let mut texts = [
        shuffled(rng, "", lines(print::describe(cluster))),
        shuffled(rng, "", lines(print::api_versions(cluster))),
        shuffled(
            rng,
            "Broker ID,Mount,Total(bytes),Used(bytes)",
            disks.collect(),
        ),
        logs.to_string(),
    ];
    rng.shuffle(&mut texts);
    ('a'..)
        .zip(texts)
        .map(|(name, text)| InputFile::new(name, text))
        .collect()
}

#[test]
fn the_order_of_files_topics_and_disks_leaves_no_trace() {
    for seed in 0..20 {
        let (cluster, mut rng) = (sample(seed, 60), Rng::with_seed(seed));
        assert_eq!(
            read_all(&shuffled_files(&cluster, &mut rng)),
            cluster,
            "seed {seed}"
        );
    }
}

#[track_caller]
pub fn assert_sound(cluster: &Cluster) {
    assert!(cluster.racks.is_sorted_by(|a, b| a < b));
    assert!(cluster.brokers.is_sorted_by(|a, b| a.id < b.id));
    assert!(cluster.topics.is_sorted_by(|a, b| a.name < b.name));
    assert!(
        cluster
            .disks
            .is_sorted_by(|a, b| (a.broker, &a.path) < (b.broker, &b.path))
    );
    assert!(
        cluster
            .partitions
            .is_sorted_by(|a, b| (a.topic, a.number) < (b.topic, b.number))
    );
    assert!(
        cluster
            .broker_ixs()
            .all(|broker| cluster.disks_of(broker).len() > 0)
    );
    let mut held = vec![0; cluster.disks.len()];
    for partition in &cluster.partitions {
        assert!(!partition.replicas.is_empty());
        for replica in &partition.replicas {
            let disk = &cluster[replica.disk];
            assert_eq!(disk.broker, replica.broker);
            assert!(usize::from(replica.log_dir) < disk.log_dirs.len().max(1));
            assert!(std::ptr::eq(
                partition.replica_on(replica.broker).unwrap(),
                replica
            ));
            assert!(replica.size <= partition.size);
            held[replica.disk.index()] += replica.size;
        }
    }
    for (disk, held) in cluster.disks.iter().zip(held) {
        assert!(disk.used >= held && disk.capacity != Some(0));
    }
}

fn mutate(text: &str, others: &[String], rng: &mut Rng) -> String {
    const PIECES: [&str; 22] = [
        "",
        "\n",
        " ",
        ",",
        ":",
        "\"",
        "{\"",
        "/",
        "-",
        "0",
        "1",
        "4294967295",
        "2147483647",
        "18446744073709551615",
        "é",
        "％",
        "\x1b[",
        "Topic:",
        "Total",
        "/kafka-logs",
        "%",
        "e9",
    ];
    let place = |text: &str, rng: &mut Rng| text.floor_char_boundary(rng.usize(..=text.len()));
    let start = place(text, rng);
    let end = text.ceil_char_boundary(start + [0, 0, 1, 3, 40][rng.usize(..5)]);
    let other = &others[rng.usize(..others.len())];
    let piece = match rng.u8(..5) {
        0 => &other[place(other, rng)..],
        _ => PIECES[rng.usize(..PIECES.len())],
    };
    [&text[..start], piece, &text[end..]].concat()
}

#[test]
fn no_text_makes_a_reader_panic_or_breaks_the_model() {
    let printed = print::files(&sample(1, 4)).into_iter();
    let mut seeds: Vec<_> = printed
        .map(|f| String::from_utf8(f.bytes).unwrap())
        .collect();
    seeds.extend([TOPICS, BROKERS].map(str::to_owned));
    seeds.extend([
        log_dirs("0 /data1/kafka-logs orders-1=5 +orders-0=1; 1 !/data2; 1 /data1 orders-0=9"),
        describe("orders-0 1 1 1; orders-1 none 0 0"),
        " 1 brokers:\n broker 1 at a:1\n topic \"t\" with 1 partitions:\n partition 0, leader 1, replicas: 1, isrs: 1".into(),
        r#"{"partitions":[{"topic":"t","partition":0,"replicas":[1,0],"log_dirs":["/data1/x","any"]}]}"#.into(),
        "1 a 9092 r fenced broker\nroot@a:~# df -BM\n/dev/a 9 1 8 12% /data1".into(),
        "Topic;Bytes In (MB/s)\norders;1,5".into(),
    ]);
    let (mut rng, mut passed) = (Rng::with_seed(7), 0);
    for _ in 0..4000 {
        let file = |name: usize| {
            let mut text = seeds[rng.usize(..seeds.len())].clone();
            for _ in 0..rng.u8(..3) {
                text = mutate(&text, &seeds, &mut rng);
            }
            InputFile::new(name.to_string(), text)
        };
        let files: Vec<_> = (0..3).map(file).collect();
        _ = input::read_reassignment(&files[0]);
        let messages = match input::read(&files, &Options::default()) {
            Err(failure) => vec![failure.message],
            Ok(reading) => {
                passed += 1;
                assert_sound(&reading.cluster);
                let findings = health::inspect(&reading.cluster, Percent::whole(70));
                findings
                    .into_iter()
                    .map(|f| f.message)
                    .chain(reading.warnings)
                    .collect()
            }
        };
        assert!(
            messages
                .iter()
                .all(|message| message.text(Lang::Zh).len() < 4000)
        );
    }
    assert!(passed > 500, "only {passed} inputs reached the merge");
}
