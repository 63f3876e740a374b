use crate::{assert_says, load, printed, run, tables};
use reseat::{
    check::{self, Findings, Replay},
    cluster::Traffic,
    message::Lang::En,
    output::{
        Document, Layout,
        charts::{Metric, Moment, compare, curve, map, timeline},
    },
    sample::Sample,
    units::{GB, MB, Percent},
};

const PACED_REBALANCE: &str =
    r#"{"rebalance": true, "strategy": {"name": "paced", "bytes": 21474836480}}"#;

fn grown(seed: u64) -> Sample {
    Sample {
        seed,
        brokers: 9,
        empty_brokers: 3,
        ..Sample::default()
    }
}

#[test]
fn each_step_agrees_with_a_replay_of_the_written_file() {
    let requests = [
        PACED_REBALANCE,
        r#"{"replica_count": 3, "drain": ["2"], "disk_threshold": 100}"#,
    ];
    for (seed, request) in (1..=6).zip(requests.iter().cycle()) {
        let run = run(&printed(&grown(seed).cluster()), request);
        let (planned, layout) = (run.planned().unwrap(), run.review().layout);
        let cluster = planned.cluster;
        let (mut replay, mut findings) =
            (Replay::new(cluster, layout.ceiling), Findings::default());
        assert_eq!(layout.steps.len(), planned.schedule.batches.len());
        for (index, batch) in planned.schedule.batches.iter().enumerate() {
            let json = Document::new(cluster, batch).forward.bytes;
            let entries = check::parse("", &json, &mut findings);
            let peaks = replay.run("", &entries, &mut findings).peaks;
            let changes = layout.steps[index].changes.iter();
            let shown: Vec<_> = changes.filter_map(|c| Some((c.0.into(), c.1?))).collect();
            assert_eq!(shown, peaks, "seed {seed}, file {index}");
            let used = layout
                .loads_after(index + 1)
                .into_iter()
                .map(|load| load.bytes);
            assert!(used.eq(cluster.disk_ixs().map(|disk| replay.used(disk))));
        }
        let applied = Layout::of(&planned.plan.apply(cluster), layout.ceiling);
        let after = layout.disks.iter().map(|disk| disk.after);
        assert!(
            after.eq(applied.disks.iter().map(|disk| disk.before)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_swap_shows_a_peak_above_both_ends() {
    let loaded = load(&tables(
        "a,0,1,/d,20\nb,0,2,/d,10",
        "1,/d,100,20,x\n2,/d,100,10,x",
    ));
    let swap = r#"{"strategy": {"name": "single_file"}, "assignments": [
        {"topic": "a", "partition": 0, "replicas": ["2"]},
        {"topic": "b", "partition": 0, "replicas": ["1"]}]}"#;
    let layout = run(&loaded, swap).review().layout;
    let drawn = |moment| map(&layout, Metric::Bytes, moment, En);
    assert_says(
        &drawn(Moment::Step(0)),
        &["peak 30.0%", "20.0% → 10.0%", "--at:30%", "Loses"],
    );
    assert!(!drawn(Moment::Before).contains('→') && !drawn(Moment::After).contains("peak"));
    assert_says(&drawn(Moment::Step(99)), &["10.0%"]);
}

#[test]
fn a_cluster_without_a_plan_is_drawn_at_any_size() {
    for brokers in [3, 300] {
        let mut cluster = Sample {
            brokers,
            ..Sample::default()
        }
        .cluster();
        cluster.disks[0].used = cluster.disks[0].capacity.unwrap();
        let layout = Layout::of(&cluster, Percent::whole(70));
        for metric in Metric::known(&layout) {
            let html = map(&layout, metric, Moment::Before, En);
            assert_eq!(html.matches("data-broker=").count(), brokers);
            assert_eq!(html.contains("c-dense"), brokers == 300);
            assert_eq!(html.contains("Above the ceiling"), metric == Metric::Bytes);
        }
    }
}

#[test]
fn a_leader_carries_consumers_and_followers() {
    let mut cluster = Sample {
        partitions: 1,
        factor: 3,
        ..Sample::default()
    }
    .cluster();
    let layout = |cluster: &_| Layout::of(cluster, Percent::whole(70));
    assert!(!Metric::known(&layout(&cluster)).contains(&Metric::Traffic));
    cluster.partitions[0].traffic = Some(Traffic {
        bytes_in: MB,
        bytes_out: 4 * MB,
    });
    let html = map(&layout(&cluster), Metric::Traffic, Moment::Before, En);
    assert_eq!(html.matches(">7 MB/s<").count(), 1);
    assert_eq!(html.matches(">1 MB/s<").count(), 2);
}

#[test]
fn the_timeline_names_the_limiting_broker_with_few_files_or_many() {
    let loaded = printed(&grown(1).cluster());
    for request in [
        r#"{"rebalance": true}"#,
        r#"{"rebalance": true, "max_partitions": 2}"#,
    ] {
        let layout = run(&loaded, request).review().layout;
        let html = timeline(&layout, Some(0), En);
        assert_eq!(html.matches("data-step=").count(), layout.steps.len());
        assert_eq!(html.matches("c-current").count(), 1);
        assert_says(
            &html,
            &[&format!(
                "limited by broker {}",
                layout.steps.iter().find_map(|s| s.bottleneck).unwrap()
            )],
        );
    }
}

#[test]
fn the_curve_runs_from_the_present_to_the_whole_plan() {
    let loaded = printed(&grown(2).cluster());
    let review = run(&loaded, PACED_REBALANCE).review();
    let work = review.work().unwrap();
    let (first, last) = (work.curve[0], work.curve[work.curve.len() - 1]);
    assert_eq!((first.bytes, last.bytes), (0, work.tally.bytes));
    assert!(work.curve.is_sorted_by_key(|point| point.bytes));
    let half = work.curve[work.curve.len() / 2].off_mean;
    assert!(
        first.off_mean > half && half > last.off_mean,
        "{:?}",
        work.curve
    );
    assert_says(
        &curve(&review, En),
        &["<polyline", "The furthest disk starts"],
    );
    assert_eq!(
        curve(&run(&loaded, r#"{"replica_count": 3}"#).review(), En),
        ""
    );
}

#[test]
fn a_comparison_names_the_better_side_in_words() {
    let loaded = load(&tables(
        "a,0,1,/d,10",
        "1,/d,100,10,x\n2,/d,100,0,y\n3,/d,100,0,z",
    ));
    let [two, three, blocked] =
        [2, 3, 4].map(|n| run(&loaded, &format!(r#"{{"replica_count": {n}}}"#)).review());
    assert_eq!(three.work().unwrap().tally.bytes, 20 * GB);
    let html = compare(&two, &three, En);
    assert_says(
        &html,
        &[r#"10 GB <span class="c-tag">better"#, "20 GB<span"],
    );
    assert!(!compare(&two, &two, En).contains("better"));
    assert!(!compare(&two, &blocked, En).contains("better"));
}
