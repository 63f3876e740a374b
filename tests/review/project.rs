use crate::{assert_says, load, request, tables};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use reseat::{
    input::{InputFile, Options, print},
    message::Lang::En,
    output::report::Section,
    pipeline::{self, Run},
    project::{Project, Share, is_link, is_project},
    sample::Sample,
    units::Percent,
};
use serde_json::{Value, json};
use std::io::{Read, Write};

const HEAD: &[u8] = b"reseat project 1\n";

fn planned(files: Vec<InputFile>, json: &str) -> (Project, Run) {
    let run = crate::run(&load(&files), json);
    assert!(run.planned().is_some(), "{:?}", run.outcome);
    (
        Project::new(files, Options::default(), request(json), Some(&run)),
        run,
    )
}

/// The planner puts the new replica on broker 2. Broker 3 has room too, and broker 4 has none.
fn small() -> Project {
    let brokers = "1,/d,100,10,x\n2,/d,100,0,y\n3,/d,100,30,y\n4,/d,100,65,y";
    planned(tables("t,0,1,/d,10", brokers), r#"{"replica_count": 2}"#).0
}

fn reopen(project: &Project) -> Run {
    let mut loaded = pipeline::load(&project.files, &project.options).unwrap();
    loaded.earlier = pipeline::load_earlier(&project.earlier, &project.options).unwrap();
    project.restore(&loaded, &mut |_| {}).unwrap()
}

fn inflate(body: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    GzDecoder::new(body).read_to_end(&mut plain).unwrap();
    plain
}

fn file_of(plain: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(HEAD.to_vec(), Compression::default());
    encoder.write_all(plain).unwrap();
    encoder.finish().unwrap()
}

/// The project's file after somebody has edited its JSON.
fn forged(project: &Project, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let plain = inflate(&project.to_file()[HEAD.len()..]);
    let (line, rest) = plain.split_at(plain.iter().position(|&c| c == b'\n').unwrap());
    let mut header = serde_json::from_slice(line).unwrap();
    edit(&mut header);
    file_of(&[header.to_string().as_bytes(), rest].concat())
}

fn refusal(file: &[u8]) -> String {
    Project::from_file(file).unwrap_err().to_string()
}

#[test]
fn a_file_and_a_full_link_give_the_same_plan_and_files() {
    let requests = [
        r#"{"rebalance": true, "strategy": {"name": "paced", "bytes": 21474836480}}"#,
        r#"{"drain": ["2"], "throttle": {"deadline": 360000}}"#,
        r#"{"rebalance": true, "broker_edits": [{"broker": 99, "rack": "zone-a"}], "lang": "zh"}"#,
        r#"{"replica_count": 2}"#,
    ];
    for (seed, request) in (1..).zip(requests) {
        let cluster = Sample {
            seed,
            fill: Percent::whole(20),
            ..Sample::default()
        }
        .cluster();
        let (project, run) = planned(print::files(&cluster), request);
        let (file, link) = (
            project.to_file(),
            project.to_link(Share::Everything).unwrap(),
        );
        assert!(is_project(&file) && is_link(&link) && !is_link("#review"));
        assert_eq!(Project::from_file(&file).unwrap(), project);
        assert_eq!(Project::from_link(&link).unwrap(), project);
        let again = reopen(&project);
        assert_eq!(
            again.fingerprint(),
            run.fingerprint(),
            "{:?}",
            again.outcome
        );
        assert_eq!(
            again.planned().unwrap().schedule,
            run.planned().unwrap().schedule
        );
        assert_eq!(again.evidence.checks, run.evidence.checks);
    }
}

/// These were written by the first release, and are never written again. Their plan is not the one
/// that the planner would choose.
#[test]
fn version_1_still_opens_with_its_own_plan() {
    let file = Project::from_file(include_bytes!("fixtures/v1.reseat")).unwrap();
    assert_eq!(
        Project::from_link(include_str!("fixtures/v1-full.link")).unwrap(),
        file
    );
    let run = reopen(&file);
    assert_eq!(run.fingerprint(), Some("988f1e527e981a0a"));
    let fresh = pipeline::run(&load(&file.files), &file.request, &mut |_| {});
    assert_ne!(fresh.fingerprint().unwrap(), run.fingerprint().unwrap());

    let settings = Project::from_link(include_str!("fixtures/v1-settings.link")).unwrap();
    assert_eq!(settings.request.replica_count, Some(2));
    assert!(settings.files.is_empty() && settings.notice().is_some());
}

/// The first release saved what `-P` and `--earlier` had led to, and not these themselves.
#[test]
fn version_1_keeps_its_overrides_and_its_triggered_heal() {
    let file = Project::from_file(include_bytes!("fixtures/v1-overrides.reseat")).unwrap();
    let properties: Vec<_> = file.request.overrides.properties().collect();
    assert_eq!(properties, ["topic.spec.managedAssignments.balance=all"]);
    assert_eq!(reopen(&file).fingerprint(), Some("412d5dd60def4fa0"));

    let file = Project::from_file(include_bytes!("fixtures/v1-heal.reseat")).unwrap();
    assert_eq!(reopen(&file).fingerprint(), Some("27f6a9cb9fe7f922"));
}

#[test]
fn version_2_still_opens_with_its_earlier_snapshot_and_overrides() {
    let file = Project::from_file(include_bytes!("fixtures/v2.reseat")).unwrap();
    assert_eq!(file.earlier[0].name, "then.txt");
    assert_eq!(file.request.overrides.maintain_leaders, Some(true));
    assert_eq!(reopen(&file).fingerprint(), Some("27f6a9cb9fe7f922"));
}

#[test]
fn a_default_link_names_nothing_in_the_cluster() {
    let mut project = small();
    let plain = Project::from_link(&project.to_link(Share::default()).unwrap()).unwrap();
    assert_eq!((&plain.request, plain.notice()), (&project.request, None));

    project.files[0].name = "secret.csv".into();
    project.earlier = project.files.clone();
    project.options.log_dir_suffix = "/secret".into();
    project.options.disk_sizes = vec!["7777:/secret=1T".parse().unwrap()];
    project.options.df_owners = [("secret".into(), Some(7777))].into();
    project.request = request(
        r#"{"disk_threshold": 65, "topics": "secret", "exclude_topics": "secret",
        "topic_replica_counts": {"secret": 3}, "drain": ["7777:/secret"], "cordon": ["7777"],
        "replace": [[7777, 7777]], "brokers": [7777], "broker_edits": [{"broker": 7777, "rack": "secret"}],
        "assignments": [{"topic": "secret", "partition": 0, "replicas": ["7777"]}]}"#,
    );
    let kdef = "apiVersion: v1\nkind: topic\nmetadata:\n  name: secret\nspec:\n  partitions: 1\n  replicationFactor: 1\n";
    project.request.definitions = reseat::request::parse_definitions("secret", kdef).unwrap();
    let link = project.to_link(Share::default()).unwrap();
    let body = URL_SAFE_NO_PAD
        .decode(link.split_once('.').unwrap().1)
        .unwrap();
    let text = String::from_utf8(inflate(&body)).unwrap();
    assert!(!text.contains("secret") && !text.contains("7777"), "{text}");
    let opened = Project::from_link(&link).unwrap();
    assert_eq!(opened.request, request(r#"{"disk_threshold": 65}"#));
    assert!(opened.files.is_empty() && opened.plan.is_none() && opened.notice().is_some());
}

#[test]
fn a_forged_plan_is_never_handed_over() {
    let first = "/plan/files/0/moves/0";
    let twice = json!(["t", 0, "raise", [0, 1]]);
    let forgeries = [
        (format!("{first}/3"), json!([0, 2]), "fingerprint"),
        (format!("{first}/3"), json!([0, 3]), "ceiling"),
        (format!("{first}/3"), json!([1, 2]), "1.11"),
        (format!("{first}/3"), json!([0, 0]), "twice"),
        (
            format!("{first}/3"),
            json!([0, 4_000_000_000u32]),
            "does not fit",
        ),
        (format!("{first}/3"), json!([]), "does not fit"),
        (format!("{first}/0"), json!("<script>"), "&lt;script&gt;"),
        (format!("{first}/1"), json!(9), "t-9"),
        ("/plan/disks/1/0".into(), json!(77), "does not fit"),
        (
            "/plan/files/0/moves".into(),
            json!([twice, twice]),
            "does not fit",
        ),
        ("/plan/files/0/moves".into(), json!([]), "does not fit"),
        (
            "/plan/files/0/name".into(),
            json!("../$(x).json"),
            "not a safe file name",
        ),
        ("/plan/files".into(), json!([]), "replica count"),
        ("/plan/created".into(), json!([twice]), "does not fit"),
        ("/plan/fingerprint".into(), json!("0"), "fingerprint"),
        ("/request/disk_threshold".into(), json!(5), "ceiling"),
        ("/request/throttle".into(), json!({"rate": 0}), "No plan"),
    ];
    for (pointer, value, cause) in forgeries {
        let file = forged(&small(), |header| {
            *header.pointer_mut(&pointer).unwrap() = value
        });
        let run = reopen(&Project::from_file(&file).unwrap());
        assert!(run.planned().is_none(), "{pointer}: {cause}");
        let shown = [Section::Verdict, Section::Checks].map(|s| s.html(&run.review(), En));
        assert_says(&shown.concat(), &["No plan", cause]);
    }
}

#[test]
fn any_cut_or_flipped_bit_is_refused_or_harmless() {
    let project = small();
    let (file, link) = (
        project.to_file(),
        project.to_link(Share::Everything).unwrap(),
    );
    for end in 0..file.len() {
        assert!(Project::from_file(&file[..end]).is_err());
        let mut flipped = file.clone();
        flipped[end] ^= 1 << (end % 8);
        // Gzip's checksum does not cover the time stamp in its header.
        assert!(Project::from_file(&flipped).map_or(true, |opened| opened == project));
    }
    for end in 0..link.len() {
        let failure = Project::from_link(&link[..end]).unwrap_err();
        assert_says(&failure.to_string(), &["link is damaged or cut short"]);
    }
}

#[test]
fn a_link_survives_mail() {
    let link = small().to_link(Share::Everything).unwrap();
    let (start, end) = link.split_at(70);
    let mailed = format!("<https://example.org/reseat/#{start}\r\n {end}>.");
    assert_eq!(Project::from_link(&mailed).unwrap(), small());
}

#[test]
fn a_newer_format_is_named_as_such() {
    assert_says(
        &refusal(b"reseat project 3\n\0"),
        &["newer Reseat", "format is 3"],
    );
    assert_says(
        &Project::from_link("#reseat7.*").unwrap_err().to_string(),
        &["format is 7"],
    );
    let setting = forged(&small(), |header| {
        header["request"]["teleport"] = true.into()
    });
    assert_says(&refusal(&setting), &["newer Reseat", "teleport"]);
    assert_says(&refusal(b"PK"), &["not a Reseat project"]);
}

#[test]
fn a_small_file_can_not_swell() {
    assert_says(
        &refusal(&file_of(&vec![b' '; 40 << 20])),
        &["unpacks to more than"],
    );
    for length in [1 << 30, u64::MAX] {
        let claim = forged(&small(), |header| header["files"][0][1] = length.into());
        assert_says(&refusal(&claim), &["unpacks to more than"]);
        let claim = forged(&small(), |header| {
            header["earlier"] = json!([["then", length]])
        });
        assert_says(&refusal(&claim), &["unpacks to more than"]);
    }
}

#[test]
fn whatever_is_saved_opens_and_what_is_too_long_offers_the_file() {
    let mut project = small();
    project
        .files
        .push(InputFile::new("blank.txt", vec![b'\n'; 24 << 20]));
    assert!(Project::from_file(&project.to_file()).unwrap() == project);
    let failure = project.to_link(Share::Everything).unwrap_err();
    assert_says(&failure.to_string(), &["Use the project file"]);
}
