use crate::{assert_says, load, printed, request, run, tables};
use reseat::{
    cluster::{BrokerIx, DiskIx, Leader, PartitionIx},
    input::{InputFile, print},
    message::Lang,
    msg,
    output::{Evidence, Planned, Review, report, report::Section},
    plan::{Cause, Move, Plan},
    request::Goal,
    sample::Sample,
    schedule::schedule,
    units::GB,
};

const TOPICS: &str = "orders,0,1,/a,10\norders,1,2,/a,20\naudit,0,1,/a,5";
const BROKERS: &str = "1,/a,100,15,x\n2,/a,100,20,y\n2,/b,100,0,y";

fn review(topics: &str, brokers: &str, request: &str) -> Review {
    run(&load(&tables(topics, brokers)), request).review()
}

#[test]
fn a_passed_run_shows_its_figures_checks_and_commands() {
    let review = review(
        TOPICS,
        BROKERS,
        r#"{"replica_count": 2, "throttle": {"rate": 10485760}}"#,
    );
    let says =
        |section: Section, words: &[&str]| assert_says(&section.html(&review, Lang::En), words);
    says(Section::Verdict, &["Ready to run", "3 partitions"]);
    says(Section::Figures, &["35 GB", "10 MB/s", "35.0%"]);
    says(
        Section::Disks,
        &["15.0% → 35.0%", "Ceiling 70%", "log dir guessed"],
    );
    says(Section::Brokers, &["2 → 3", "1 → 3"]);
    says(
        Section::Bounds,
        &["<td>35 GB</td><td>35 GB</td><td>none</td>"],
    );
    says(Section::Warnings, &["2:/b/kafka-logs"]);
    says(Section::Topics, &["orders", "1 → 2", "30 GB"]);
    says(Section::Checks, &["Stage 1", "Stage 2", "Stage 3", "3.10"]);
    says(
        Section::Parameters,
        &["Disk ceiling</dt><dd>70%", "Topic table: 3 rows"],
    );

    let files = Section::Files.html(&review, Lang::En);
    let position = |name| files.find(name).unwrap();
    assert!(position("json/1common.json") < position("json/2orders.json"));
    assert_says(&files, &["--execute", "--throttle 10485760"]);
    assert_says(
        &report(&review, Lang::En),
        &[&review.work().unwrap().fingerprint],
    );
}

#[test]
fn chinese_is_marked_as_such() {
    let html = report(&review(TOPICS, BROKERS, "{}"), Lang::Zh);
    assert_says(&html, &[r#"lang="zh-Hans""#, "可以执行", "阶段 1"]);
    assert!(!html.contains("Ready to run"));
}

#[test]
fn a_blocked_run_shows_blockers_advice_and_the_cluster_but_no_files() {
    let review = review("big,0,1,/a,50", "1,/a,100,50,x\n2,/a,100,21,y", "{}");
    assert_says(
        &Section::Verdict.html(&review, Lang::En),
        &["proven impossible", "1 GB"],
    );
    assert_says(&Section::Advice.html(&review, Lang::En), &["71%"]);
    assert_says(&Section::Disks.html(&review, Lang::En), &["21.0%"]);
    assert_eq!(Section::Files.html(&review, Lang::En), "");
}

#[test]
fn a_failed_run_and_a_met_request_say_so() {
    let verdict = |request| Section::Verdict.html(&review(TOPICS, BROKERS, request), Lang::En);
    assert_says(&verdict(r#"{"drain": ["77"]}"#), &["No plan", "77"]);
    assert_says(&verdict(r#"{"replica_count": 1}"#), &["Nothing to do"]);
}

#[test]
fn a_what_if_is_not_called_ready() {
    let request = r#"{"replica_count": 3, "broker_edits": [{"broker": 9, "rack": "z"}]}"#;
    let html = report(&review(TOPICS, BROKERS, request), Lang::En);
    assert_says(&html, &["Hypothetical plan", ">hypothetical<"]);
    assert!(!html.contains("Ready to run"));
}

#[test]
fn missing_data_is_named_with_the_command_that_supplies_it() {
    let describe = InputFile::new(
        "describe.txt",
        print::describe(&Sample::default().cluster()),
    );
    let review = run(&load(&[describe]), r#"{"replica_count": 3}"#).review();
    assert_says(
        &Section::Warnings.html(&review, Lang::En),
        &["Not checked", "kafka-log-dirs"],
    );
    assert_says(&Section::Verdict.html(&review, Lang::En), &["not checked"]);
    assert_eq!(Section::Disks.html(&review, Lang::En), "");
    assert!(!report(&review, Lang::En).contains(">0 B<"));
}

#[test]
fn a_move_off_a_dead_broker_is_irreversible() {
    let mut cluster = Sample::default().cluster();
    let dead = BrokerIx(0);
    cluster[dead].dead = true;
    for partition in &mut cluster.partitions {
        partition
            .replicas
            .iter_mut()
            .for_each(|r| r.in_sync = Some(r.broker != dead));
        let alive = partition.replicas.iter().find(|r| r.broker != dead);
        partition.leader = Leader::Broker(alive.unwrap().broker);
    }
    let lost = cluster
        .partitions
        .iter()
        .filter_map(|p| p.replica_on(dead))
        .count();
    let review = run(&printed(&cluster), r#"{"heal": true}"#).review();
    let html = report(&review, Lang::En);
    assert_says(
        &html,
        &[
            &format!("{lost} irreversible moves"),
            ">dead<",
            "No rollback",
        ],
    );
    // With a dead holder, `--throttle` would time out.
    let files = Section::Files.html(&review, Lang::En);
    assert_says(&files, &["Settings must change"]);
    assert!(!files.contains("--throttle"));
}

#[test]
fn users_text_stays_text_and_nothing_is_fetched() {
    let attack = "<img src=x onerror=alert(1)>`<script>`";
    let brokers = format!("1,/a,100,35,{attack}\n2,/{attack},100,0,y");
    let mut files = tables("orders,0,1,/a,10", &brokers);
    files[0].name = format!("{attack}.csv");
    let request = format!(r#"{{"replica_count": 2, "exclude_topics": "{attack}"}}"#);
    let html = report(&run(&load(&files), &request).review(), Lang::En);
    assert_says(
        &html,
        &["Ready to run", "&lt;img src=x", "default-src 'none'"],
    );
    for live in ["<img", "<script", "<link", "href=", "url(", "@import"] {
        assert!(!html.contains(live), "{live}");
    }
}

/// Each list that could grow is past its limit here, with names as long as Kafka allows.
#[test]
fn the_report_and_the_review_stay_small() {
    let sample = Sample {
        partitions: 16_000,
        factor: 1,
        brokers: 1500,
        disks: vec![1; 6],
        ..Sample::default()
    };
    let mut cluster = sample.cluster();
    for topic in &mut cluster.topics {
        topic.name = format!("{:_<200}", topic.name.clone() + "-");
    }
    for disk in &mut cluster.disks {
        disk.capacity = Some(1000 * GB);
        disk.path = format!("{:_<120}", disk.path);
        disk.log_dirs[0].path = format!("{}/logs", disk.path);
    }
    let request = request(r#"{"replica_count": 3, "strategy": {"name": "per_topic"}}"#);
    let raise = |partition: PartitionIx| {
        let first = cluster[partition].replicas[0].disk.index();
        let to = (0..3).map(|n| DiskIx::from((first + 7 * n) % cluster.disks.len()));
        Move {
            partition,
            to: to.collect(),
            cause: Cause::Raise,
        }
    };
    let plan = Plan {
        waves: vec![cluster.partition_ixs().map(raise).collect()],
        ..Plan::default()
    };
    let planned = Planned {
        cluster: &cluster,
        request: &request,
        goal: &Goal::new(&cluster, &request).unwrap(),
        plan: &plan,
        schedule: &schedule(&cluster, &request, &plan).unwrap(),
    };
    let evidence = Evidence {
        warnings: vec![msg!("report-bounds-why"); 5000],
        ..Evidence::default()
    };
    let review = Review::passed(planned, "", evidence);
    let work = review.work().unwrap();
    assert!(work.file_count > work.files.len() && work.topic_count > work.topics.len());
    assert_eq!(review.layout.steps.last().unwrap().last, work.file_count);

    let json = serde_json::to_string(&review).unwrap();
    assert_eq!(serde_json::from_str::<Review>(&json).unwrap(), review);
    assert!(json.len() < 5_000_000, "{}", json.len());
    for lang in [Lang::En, Lang::Zh] {
        let html = report(&review, lang);
        assert!(html.len() < 5_000_000, "{}", html.len());
    }
}

#[test]
fn an_election_alone_is_something_to_do() {
    let describe = "Topic: t Partition: 0 Leader: 2 Replicas: 1,2 Isr: 1,2\n";
    let request = r#"{"definitions": [{"apiVersion": "v1", "kind": "topic", "metadata": {"name": "t"},
        "spec": {"partitions": 1, "replicationFactor": 2, "maintainLeaders": true}}]}"#;
    let review = run(&load(&[InputFile::new("describe", describe)]), request).review();
    assert_says(
        &Section::Verdict.html(&review, Lang::En),
        &["Ready to run", "elects the preferred leader of one"],
    );
}
