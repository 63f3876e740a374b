use crate::{assert_says, load, printed, run, tables};
use reseat::{
    audit::{Audit, audit},
    check::Status::{self, *},
    input::InputFile,
    message::Lang::En,
    output::Document,
    pipeline::Loaded,
    request::Request,
    sample::Sample,
    units::{GB, Percent},
};

/// Brokers 1 and 2 share a rack.
fn cluster() -> Loaded {
    let topics = "t,0,\"1,3\",/d,30\nt,1,\"3,2\",/d,10\nt,2,\"2,4\",/d,10\nt,3,\"4,1\",/d,10";
    load(&tables(
        topics,
        "1,/d,100,40,x\n2,/d,100,20,x\n3,/d,100,40,y\n4,/d,100,55,z",
    ))
}

/// A partition of topic `t`, and its brokers.
type Entry<'a> = (u32, &'a [u32]);

fn file(entries: &[Entry]) -> String {
    let entry = |(number, replicas): &Entry| {
        format!(r#"{{"topic":"t","partition":{number},"replicas":{replicas:?}}}"#)
    };
    let entries: Vec<_> = entries.iter().map(entry).collect();
    format!(r#"{{"version":1,"partitions":[{}]}}"#, entries.join(","))
}

fn judge(loaded: &Loaded, files: &[String]) -> Audit {
    let files: Vec<_> = files
        .iter()
        .map(|json| InputFile::new("p.json", json.as_str()))
        .collect();
    audit(loaded, &Request::default(), &files).unwrap()
}

fn passed(audit: &Audit) -> bool {
    !statuses(audit).contains(&Fail)
}

/// Kafka, disks, racks, leaders, factors, holds.
fn statuses(audit: &Audit) -> Vec<Status> {
    audit.checks.iter().map(|check| check.status).collect()
}

#[test]
fn a_sound_plan_passes_and_an_idle_entry_is_no_fault() {
    let audit = judge(&cluster(), &[file(&[(1, &[3, 1]), (2, &[2, 4])])]);
    assert_eq!(statuses(&audit), [Pass; 6]);
    assert_eq!(audit.stats()["plan"]["bytes"], 10 * GB);
    assert_says(
        &audit.report(En),
        &["No fault found", "1 change nothing", "default-src"],
    );
}

#[test]
fn each_thing_that_kafka_refuses_is_named() {
    let with_dirs =
        |dirs| file(&[(0, &[1, 2])]).replace("]}]", &format!(r#"],"log_dirs":{dirs}}}]"#));
    let cases = [
        (file(&[(0, &[1, 9])]), "broker 9"),
        (file(&[(0, &[1, 1])]), "broker 1 twice"),
        (file(&[(7, &[1, 2])]), "no partition t-7"),
        (file(&[(0, &[])]), "no replica"),
        (file(&[(1, &[3, 1]), (1, &[3, 1])]), "listed twice"),
        (file(&[]), "lists no partition"),
        (with_dirs(r#"["any"]"#), "log_dirs of length 1"),
        (with_dirs(r#"["any","/<b>"]"#), "/&lt;b&gt;"),
        (file(&[(0, &[1, 2])]).replace(":0", r#":"0""#), "can't read"),
        ("{".into(), "can't read"),
    ];
    for (json, cause) in cases {
        let audit = judge(&cluster(), &[json]);
        assert_eq!(
            (audit.counts.refused, passed(&audit)),
            (1, false),
            "{cause}"
        );
        assert_says(&audit.html(En), &["Kafka would refuse", cause]);
    }
}

#[test]
fn a_disk_overflows_in_mid_file_but_not_if_space_is_freed_first() {
    let (frees, fills): (&[_], &[_]) = (&[(2, &[2, 3][..]), (3, &[2, 3])], &[(0, &[1, 4][..])]);
    let together = judge(&cluster(), &[file(&[frees, fills].concat())]);
    assert_eq!(together.checks[1].status, Fail);
    assert_says(
        &together.html(En),
        &["Disk 4:/d goes from 55% to a peak of 85%"],
    );
    let in_turn = judge(&cluster(), &[file(frees), file(fills)]);
    assert!(passed(&in_turn));
    assert_eq!(in_turn.figures.peak, Some(Percent::whole(65)));
}

#[test]
fn a_partition_that_moves_twice_is_copied_twice() {
    let audit = judge(&cluster(), &[file(&[(1, &[3, 1])]), file(&[(1, &[3, 4])])]);
    assert_eq!(audit.figures.bytes, Some(20 * GB));
    assert_eq!(audit.layout.disks[0].after.bytes, 40 * GB);
    assert_eq!(audit.layout.disks[0].peak, Some(50 * GB));
}

#[test]
fn worse_racks_leaders_and_factors_warn_by_name() {
    let cases: [(&[Entry], _, _); 3] = [
        (
            &[(0, &[1, 2])],
            [Pass, Pass, Warn, Pass, Pass, Pass],
            "t-0 ends with its 2 replicas in 1 rack",
        ),
        (
            &[(3, &[1, 4])],
            [Pass, Pass, Pass, Warn, Pass, Pass],
            "broker 1 go from 1 to 2",
        ),
        (
            &[(0, &[1])],
            [Pass, Pass, Pass, Pass, Warn, Pass],
            "t-0 falls to 1",
        ),
    ];
    for (entries, expected, words) in cases {
        let audit = judge(&cluster(), &[file(entries)]);
        assert_eq!(statuses(&audit), expected);
        assert!(passed(&audit));
        assert_says(&audit.html(En), &[words]);
    }
}

#[test]
fn describe_alone_leaves_disks_and_racks_unchecked_but_shows_min_isr() {
    let describe = "Topic: t PartitionCount: 1 ReplicationFactor: 2 Configs: min.insync.replicas=2\n\
        Topic: t Partition: 0 Leader: 1 Replicas: 1,2 Isr: 1,2\n";
    let audit = judge(
        &load(&[InputFile::new("d.txt", describe)]),
        &[file(&[(0, &[1])])],
    );
    assert_eq!(
        statuses(&audit),
        [Pass, NotChecked, NotChecked, Pass, Fail, Pass]
    );
    assert_eq!(audit.figures.bytes, None);
    assert_says(&audit.html(En), &["kafka-log-dirs"]);
}

#[test]
fn a_partition_with_no_leader_can_not_move() {
    let describe = "Topic: t Partition: 0 Leader: none Replicas: 1 Isr: 1\n\
        Topic: t Partition: 1 Leader: 2 Replicas: 2 Isr: 2\n";
    let audit = judge(
        &load(&[InputFile::new("d.txt", describe)]),
        &[file(&[(0, &[2])])],
    );
    assert_eq!(audit.checks[5].status, Warn);
    assert_says(&audit.checks[5].detail.text(En), &["t-0"]);
}

#[test]
fn the_output_of_generate_is_judged_by_its_proposal() {
    let (current, proposed) = (file(&[(1, &[3, 2])]), file(&[(1, &[3, 1])]));
    let output = format!(
        "Current partition replica assignment\n{current}\n\n\
         Proposed partition reassignment configuration\n{proposed}\n$ "
    );
    assert_eq!(judge(&cluster(), &[output]), judge(&cluster(), &[proposed]));
}

#[test]
fn a_wasteful_drain_stands_beside_a_lean_one() {
    let reshuffle = file(&[(0, &[3, 2]), (1, &[4, 2]), (2, &[2, 3]), (3, &[3, 2])]);
    let audit = judge(&cluster(), &[reshuffle]);
    assert_eq!(
        audit.own_request.as_ref().unwrap().drain,
        ["1".parse().unwrap()]
    );
    assert_eq!(audit.figures.bytes, Some(70 * GB));
    assert_eq!(audit.own.unwrap().bytes, Some(40 * GB));
}

#[test]
fn reseats_own_files_pass_and_tie() {
    let sample = Sample {
        fill: Percent::whole(25),
        ..Sample::default()
    };
    let loaded = printed(&sample.cluster());
    let lower = r#"{"replica_count": 1, "allow_lower": true}"#;
    for request in [r#"{"replica_count": 3}"#, r#"{"drain": ["4"]}"#, lower] {
        let run = run(&loaded, request);
        let planned = run.planned().unwrap();
        let documents = planned
            .schedule
            .batches
            .iter()
            .map(|b| Document::new(planned.cluster, b));
        let files: Vec<_> = documents
            .map(|d| String::from_utf8(d.forward.bytes).unwrap())
            .collect();
        let audit = judge(&loaded, &files);
        assert_eq!(statuses(&audit)[..3], [Pass; 3], "{request}");
        assert_eq!(audit.own, Ok(audit.figures), "{request}");
        let json = serde_json::to_string(&audit).unwrap();
        assert_eq!(serde_json::from_str::<Audit>(&json).unwrap(), audit);
    }
}
