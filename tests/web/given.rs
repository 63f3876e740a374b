//! What is given beside the cluster: overrides of definitions, an earlier snapshot, and placements.

use crate::{Page, fingerprint};
use reseat::{
    input::InputFile,
    message::Lang,
    output::review::Verdict,
    project::{Project, Share},
    request::{Balance, Overrides, Request, Trigger},
    web::{Download, Job, Reply},
};
use std::{
    fs,
    io::{Cursor, read_to_string},
    process::Command,
};

const NOW: u64 = 1_800_007_200;

/// Four brokers, of which the first two hold everything.
fn lopsided() -> InputFile {
    let row = |n| format!("Topic: t Partition: {n} Leader: 1 Replicas: 1,2 Isr: 1,2\n");
    let other = "Topic: u Partition: 0 Leader: 3 Replicas: 3,4 Isr: 3,4\n";
    InputFile::new("cluster.txt", (0..4).map(row).collect::<String>() + other)
}

fn defined() -> Vec<InputFile> {
    let yaml = "apiVersion: v1\nkind: topic\nmetadata: {name: t}\nspec: {partitions: 4, replicationFactor: 2}";
    vec![lopsided(), InputFile::new("t.yaml", yaml)]
}

fn overridden() -> Request {
    let overrides = Overrides {
        balance: Some(Balance::All),
        maintain_leaders: Some(true),
    };
    Request {
        overrides,
        ..Request::default()
    }
}

/// Broker 4 is dead.
fn snapshot(name: &str, time: u64) -> InputFile {
    let alive = |id| format!("k{id}:9092 (id: {id} rack: null) -> (\n)\n");
    let brokers: String = (1..=3).map(alive).collect();
    let topics = "Topic: t Partition: 0 Leader: 1 Replicas: 1,4 Isr: 1\nTopic: t Partition: 1 Leader: 2 Replicas: 2,3 Isr: 2,3";
    InputFile::new(
        name,
        format!("# reseat-collected-at: {time}\n{brokers}{topics}\n"),
    )
}

fn snapshots() -> Vec<InputFile> {
    vec![snapshot("now.txt", NOW), snapshot("then.txt", NOW - 7200)]
}

fn auto(grace_seconds: u64) -> Request {
    Request {
        auto: Some(Trigger::EmptyBroker),
        grace_seconds,
        ..Request::default()
    }
}

fn moved(page: &mut Page, request: &Request) -> usize {
    let review = page.plan(request).unwrap();
    let work = review
        .work()
        .unwrap_or_else(|| panic!("{:?}", review.verdict));
    work.tally.partitions
}

/// The fingerprint that `reseat plan` gives among these files, and the project that it saves.
fn by_command(files: &[InputFile], words: &str) -> (String, InputFile) {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        fs::write(folder.path().join(&file.name), &file.bytes).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_reseat"))
        .args(format!("plan -o out --save-project saved {words}").split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let saved = InputFile::new("project", fs::read(folder.path().join("saved")).unwrap());
    (answer["fingerprint"].as_str().unwrap().into(), saved)
}

#[test]
fn overrides_give_the_commands_plan_and_travel_both_ways() {
    let flags = "-P topic.spec.managedAssignments.balance=all -P topic.spec.maintainLeaders=true";
    let (expected, saved) = by_command(&defined(), &format!("cluster.txt t.yaml {flags}"));
    let mut page = Page::with(defined());
    assert_eq!(moved(&mut page, &Request::default()), 0);
    assert!(moved(&mut page, &overridden()) > 0);
    assert_eq!(fingerprint(page.plan(&overridden())), expected);

    let link = page.link(&overridden(), Share::Everything, defined());
    let sent = Project::from_link(&link).unwrap().to_file();
    assert!(sent == saved.bytes);
    assert_eq!(
        by_command(&[saved], "project --max-partitions 999").0,
        expected
    );
    let (mut colleague, mut request, _) = Page::following(link);
    assert_eq!(request.overrides, overridden().overrides);
    assert_eq!(fingerprint(colleague.plan(&request)), expected);
    request.overrides = Overrides::default();
    assert_eq!(moved(&mut colleague, &request), 0);

    let settings = page.link(&overridden(), Share::Settings, Vec::new());
    assert_eq!(Project::from_link(&settings).unwrap().request, overridden());
}

#[test]
fn definitions_go_with_their_file() {
    let link = Page::with(defined()).link(&overridden(), Share::Everything, defined());
    let (_, request, _) = Page::following(link);
    assert_eq!(Page::with(vec![lopsided()]).plan(&request), None);
}

#[test]
fn an_earlier_snapshot_heals_as_the_command_does_and_travels_both_ways() {
    let words = "now.txt --auto empty-broker --earlier then.txt";
    let (expected, saved) = by_command(&snapshots(), words);
    assert_eq!(
        moved(&mut Page::with(snapshots()[..1].into()), &auto(3600)),
        0
    );
    let (mut page, summary) = Page::loading(snapshots(), 1);
    assert_eq!(summary.earlier, Some(Ok(7200)));
    assert_eq!(moved(&mut page, &auto(3600)), 1);
    assert_eq!(fingerprint(page.plan(&auto(3600))), expected);

    let link = page.link(&auto(3600), Share::Everything, snapshots());
    assert!(Project::from_link(&link).unwrap().to_file() == saved.bytes);
    assert_eq!(by_command(&[saved], "project").0, expected);
    let (mut colleague, request, inputs) = Page::following(link);
    assert_eq!((&request, inputs), (&auto(3600), (snapshots(), 1)));
    assert_eq!(fingerprint(colleague.plan(&request)), expected);

    let settings = page.link(&auto(3600), Share::Settings, Vec::new());
    let settings = Project::from_link(&settings).unwrap();
    assert_eq!(
        (settings.request, settings.earlier),
        (auto(3600), Vec::new())
    );
}

#[test]
fn a_saved_wait_keeps_its_grace_period() {
    let link = Page::loading(snapshots(), 1)
        .0
        .link(&auto(7200), Share::Everything, snapshots());
    let (mut colleague, request, _) = Page::following(link);
    assert_eq!(request, auto(7200));
    assert_eq!(moved(&mut colleague, &request), 0);
    assert_eq!(moved(&mut colleague, &auto(7199)), 1);
}

#[test]
fn an_earlier_snapshot_that_is_no_use_says_why_and_heals_nothing() {
    let with = |earlier| {
        let (page, summary) = Page::loading(vec![snapshot("now.txt", NOW), earlier], 1);
        (page, summary.earlier.unwrap().unwrap_err().text(Lang::En))
    };
    for (earlier, cause) in [
        (snapshot("later.txt", NOW + 7200), "not older"),
        (lopsided(), "when it was taken"),
    ] {
        let (mut page, problem) = with(earlier);
        assert!(problem.contains(cause), "{problem}");
        assert_eq!(moved(&mut page, &auto(3600)), 0);
    }
    let (mut page, problem) = with(InputFile::new("notes.txt", "what?"));
    assert!(problem.contains("notes.txt"), "{problem}");
    assert!(matches!(
        page.plan(&auto(3600)).unwrap().verdict,
        Verdict::Failed(_)
    ));
    let heal = Request {
        heal: true,
        ..Request::default()
    };
    assert_eq!(moved(&mut page, &heal), 1);
}

#[test]
fn a_manifest_is_known_under_any_name() {
    let heal = Request {
        heal: true,
        ..Request::default()
    };
    let now = snapshot("now.txt", NOW);
    let mut page = Page::with(vec![now.clone()]);
    let mut zip = zip::ZipArchive::new(Cursor::new(page.download(&heal, Download::Zip))).unwrap();
    let manifest = read_to_string(zip.by_name("plan.json").unwrap()).unwrap();
    let files = vec![InputFile::new("plan (1).json", manifest), now];
    let Reply::Compared(outlook) = page.ask(Job::Progress(Request::default()), files).0 else {
        panic!("no comparison");
    };
    assert_eq!(outlook.unwrap().progress.total.pending, 1);
}

#[test]
fn a_file_of_placements_gives_the_commands_plan() {
    let json =
        r#"{"version": 1, "partitions": [{"topic": "t", "partition": 2, "replicas": [4, 1]}]}"#;
    let files = [lopsided(), InputFile::new("mine.json", json)];
    let mut page = Page::with(files[..1].into());
    let Reply::Placed(assignments) = page.ask(Job::Place, files[1..].into()).0 else {
        panic!("no placements");
    };
    let request = Request {
        assignments,
        ..Request::default()
    };
    let (expected, _) = by_command(&files, "cluster.txt --assignments mine.json");
    assert_eq!(fingerprint(page.plan(&request)), expected);
    assert!(matches!(
        page.ask(Job::Place, vec![lopsided()]).0,
        Reply::Refused(_)
    ));
}
