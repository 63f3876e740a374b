//! The guards of `run.sh`, against `tool.sh`.

use crate::fixture::{Written, cluster, moved, request, with_config};
use reseat::{
    cluster::{Cluster, DiskState, Leader, RackIx},
    input::print,
    message::Lang,
    request::Request,
    units::GB,
};
use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::symlink,
    process::{Command, Stdio},
    time::SystemTime,
};
use tempfile::TempDir;

/// Topic `a` leaves broker 2 for broker 3's second disk.
const MOVE: (u32, &[u32]) = (0, &[0, 5]);

struct Folder(TempDir);

impl Folder {
    /// The cluster goes through these stages, one for each `--execute`.
    fn new(written: &Written, stages: &[&Cluster]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for file in &written.files {
            folder.write(&file.path, &file.bytes);
        }
        folder.write("bin/stage", b"0");
        folder.write("bin/calls", b"");
        for (number, cluster) in stages.iter().enumerate() {
            let write = |kind, text: String| folder.write(&format!("bin/{number}.{kind}"), text);
            write("topics", print::describe(cluster));
            write("log-dirs", print::log_dirs(cluster));
            write("brokers", print::api_versions(cluster));
        }
        let tools =
            "topics log-dirs configs reassign-partitions leader-election broker-api-versions";
        for tool in tools.split(' ') {
            let own = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/running/tool.sh");
            symlink(own, folder.0.path().join(format!("bin/kafka-{tool}"))).unwrap();
        }
        folder
    }

    fn moving(stages: &[&Cluster]) -> Self {
        Self::new(&Written::new(&cluster(), &request(), &[MOVE]), stages)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn calls(&self) -> String {
        fs::read_to_string(self.0.path().join("bin/calls")).unwrap()
    }

    /// In a time zone where it is just past midnight.
    fn script(&self, arguments: &str) -> Command {
        let hour = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() / 3600 % 24;
        let mut script = Command::new("bash");
        script
            .current_dir(self.0.path())
            .env("TZ", format!("TEST+{hour}"));
        script.args([
            "run.sh",
            "--kafka-bin=bin",
            "--bootstrap-server",
            "stand-in:1",
        ]);
        script.env("TMPDIR", self.0.path());
        script.args(arguments.split_whitespace());
        script
    }

    fn outcome(&self, arguments: &str, success: bool) -> String {
        let output = self.script(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), success, "{text}");
        text
    }

    fn assert_unchanged(&self) {
        let is_reading = |call: &str| call.contains("--describe") || call.contains("versions");
        assert!(self.calls().lines().all(is_reading), "{}", self.calls());
        assert!(!self.0.path().join(".running").exists());
    }

    fn assert_refuses(&self, arguments: &str, why: &str) {
        let printed = self.outcome(arguments, false);
        assert!(printed.contains(why), "{printed}");
        self.assert_unchanged();
    }
}

fn changed(change: impl FnOnce(&mut Cluster)) -> Cluster {
    let mut cluster = cluster();
    change(&mut cluster);
    cluster
}

fn after() -> Cluster {
    moved(&cluster(), MOVE.0, MOVE.1)
}

#[test]
fn it_stops_on_every_kind_of_drift() {
    let grown = changed(|c| c.partitions[0].replicas[0].size = 71 * GB);
    let cases = [
        (
            moved(&cluster(), 0, &[2, 0]),
            "replicas are 2,1, and the plan assumed 1,2",
        ),
        (
            moved(&cluster(), 0, &[1, 2]),
            "is in 1:/data2/kafka-logs, and the plan assumed 1:/data1",
        ),
        (
            changed(|c| c.topics[0].name = "other".into()),
            "a-0 no longer exists",
        ),
        (
            changed(|c| c.brokers[2].dead = true),
            "Broker 3 is to hold replicas",
        ),
        (
            changed(|c| c.brokers[2].rack = Some(RackIx(0))),
            "Broker 3 is in rack zone-a",
        ),
        (
            changed(|c| c.disks[5].state = DiskState::Offline),
            "no online log dir /data2/kafka-logs",
        ),
        (
            changed(|c| c.partitions[0].leader = Leader::None),
            "a-0 has no leader",
        ),
        (grown, "disk 3:/data2 to 71.00%, over the ceiling of 70%"),
    ];
    for (live, why) in cases {
        Folder::moving(&[&live]).assert_refuses("", why);
    }
}

#[test]
fn the_peak_counts_other_data_and_topics_made_since() {
    let planned = changed(|c| c.disks[5].used = 11 * GB);
    let written = Written::new(&planned, &request(), &[MOVE]);
    let mut live = moved(&cluster(), 1, &[5]);
    live.topics[1].name = "newer".into();
    let folder = Folder::new(&written, &[&live]);
    folder.assert_refuses("", "to 71.00%");
    folder.outcome("--dry-run --ceiling 71", true);
}

#[test]
fn it_drops_nothing_that_leaves_too_few_in_sync() {
    let strict = with_config(&cluster(), "min.insync.replicas", "2");
    let mut lagging = strict.clone();
    lagging.partitions[0].replicas[0].in_sync = Some(false);
    let why = "a-0 would be left with 1 in sync, and needs 2";
    Folder::moving(&[&lagging]).assert_refuses("", why);

    let lowering = Written::new(&cluster(), &request(), &[(0, &[0])]);
    Folder::new(&lowering, &[&strict]).assert_refuses("", why);

    let raise = Written::new(&moved(&cluster(), 0, &[0]), &request(), &[(0, &[0, 2])]);
    Folder::new(&raise, &[&strict]).assert_refuses("rollback", why);
}

#[test]
fn it_runs_no_file_that_was_changed() {
    for (path, command) in [
        ("json/a.json", ""),
        ("run/plan.tsv", ""),
        ("rollback/a.json", "rollback"),
    ] {
        let live = if command.is_empty() {
            cluster()
        } else {
            after()
        };
        let folder = Folder::moving(&[&live]);
        folder.write(path, "{}");
        folder.assert_refuses(
            command,
            &format!("{path} is missing or is not as it was planned"),
        );
    }
}

#[test]
fn bad_options_are_named_and_no_server_is_assumed() {
    let folder = Folder::moving(&[&cluster()]);
    folder.assert_refuses("--window 1-5", "\"1-5\" is not a value for --window");
    folder.assert_refuses("--at 25:00", "\"25:00\" is not a value for --at");
    folder.assert_refuses("throttle 0", "would never finish");
    folder.assert_refuses("throttle 50", "as in 50MB");
    folder.assert_refuses("rolback", "Unknown command or option: rolback");
    folder.assert_refuses("--command-config absent", "Cannot read absent");
    folder.assert_refuses("--kafka-bin absent", "Cannot find kafka-topics.sh");
    let bare = Command::new("bash")
        .arg(folder.0.path().join("run.sh"))
        .output();
    assert!(String::from_utf8_lossy(&bare.unwrap().stderr).contains("Say which cluster"));
    assert_eq!(folder.calls(), "");
}

#[test]
fn a_dry_run_and_status_change_nothing() {
    let folder = Folder::moving(&[&cluster()]);
    let printed = folder.outcome("--dry-run", true);
    assert!(
        printed.contains("json/a.json --timeout 120000 --throttle 31457280"),
        "{printed}"
    );
    for command in [
        "rollback --dry-run",
        "cancel --dry-run",
        "throttle 1MB --dry-run",
    ] {
        folder.outcome(command, true);
    }
    let status = folder.outcome("status", true);
    assert!(status.contains("1 pending, 0 drifted. 30.0 GB to copy, time left 0:17:04"));
    folder.assert_unchanged();
    assert!(!folder.0.path().join(".state").exists());
}

#[test]
fn an_exit_code_of_zero_is_not_taken_for_success() {
    let folder = Folder::moving(&[&cluster()]);
    let printed = folder.outcome("", false);
    assert!(
        printed.contains("json/a.json is neither done nor running"),
        "{printed}"
    );
    assert!(
        folder.calls().contains("--verify"),
        "the throttle stayed on"
    );
    assert!(folder.0.path().join(".running").exists());
}

#[test]
fn it_says_when_a_move_makes_no_progress() {
    let mut stuck = moved(&cluster(), 0, &[0, 5, 2]);
    stuck.partitions[0].replicas[1].size = GB;
    let folder = Folder::moving(&[&stuck]);
    let marks = "Isr: 1,2\tAdding Replicas: 3\tRemoving Replicas: 2";
    folder.write(
        "bin/0.topics",
        print::describe(&stuck).replace("Isr: 1,3,2", marks),
    );
    let mut script = folder.script("--stall 1");
    let mut running = script
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(running.stderr.take().unwrap())
        .lines()
        .next();
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(said.unwrap().unwrap().contains("No progress for 1 s: a-0."));
    assert!(folder.calls().contains("--additional"));
}

#[test]
fn it_waits_for_space_only_where_the_next_file_needs_it() {
    for (other_data, waits) in [(0, false), (20 * GB, true)] {
        let before = changed(|c| c.disks[0].used += other_data);
        let first = moved(&before, 0, &[1, 2]);
        let written = Written::new(&before, &request(), &[(0, &[1, 2]), (1, &[2, 0])]);
        let folder = Folder::new(&written, &[&before, &first, &moved(&first, 1, &[2, 0])]);
        assert_eq!(folder.outcome("", true).contains("Waiting 5 s"), waits);
    }
}

#[test]
fn every_call_gets_the_client_settings_and_a_displaced_leader_is_elected() {
    let mut led_by_other = after();
    led_by_other.partitions[0].leader = Leader::Broker(2usize.into());
    let folder = Folder::moving(&[&cluster(), &led_by_other]);
    folder.write("client", "");
    folder.outcome("--command-config client", true);
    assert!(folder.calls().contains("--election-type preferred"));
    for call in folder.calls().lines() {
        let flag = if call.contains("election") {
            "--admin.config"
        } else {
            "--command-config"
        };
        assert!(call.ends_with(&format!("{flag} client")), "{call}");
    }
}

#[test]
fn no_file_starts_before_its_time_or_outside_the_window() {
    for (arguments, said) in [
        ("--window 05:00-06:00", "Waiting for the window 05:00-06:00"),
        ("--window 06:00-00:00", "Waiting for the window"),
        ("--at 23:00", "Waiting until 23:00"),
        ("--at 2999-01-01T01:00", "Waiting until 2999-01-01 01:00"),
    ] {
        let folder = Folder::moving(&[&cluster()]);
        let mut script = folder.script(arguments);
        let mut waiting = script
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(waiting.stdout.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().contains(said));
        folder.outcome("cancel", true);
        assert!(!waiting.wait().unwrap().success());
        folder.assert_unchanged();
    }
    let folder = Folder::moving(&[&cluster(), &after()]);
    folder.outcome("--window 23:00-03:00 --at 2001-01-01T01:00", true);
    assert!(folder.calls().contains("--execute"));
}

#[test]
fn a_drain_fails_if_the_broker_has_gained_a_replica() {
    let before = moved(&cluster(), 1, &[0, 4]);
    let drain = Request {
        drain: vec!["2".parse().unwrap()],
        ..request()
    };
    let folder = Folder::new(
        &Written::new(&before, &drain, &[MOVE]),
        &[&cluster(), &after()],
    );
    assert!(folder.outcome("", false).contains("Broker 2 is not empty"));
}

#[test]
fn hostile_paths_and_racks_stay_text_in_chinese_too() {
    let hostile = "/磁盘 '\"$(touch x)`touch x`\\\t&{file}%s},{\"broker\":9\n\\";
    let before = changed(|c| {
        c.racks[2] = "$(touch x) \"'".into();
        c.disks[5].path = hostile.into();
        c.disks[5].log_dirs[0].path = hostile.into();
    });
    let chinese = Request {
        lang: Lang::Zh,
        ..request()
    };
    let written = Written::new(&before, &chinese, &[MOVE]);
    let folder = Folder::new(&written, &[&before, &moved(&before, MOVE.0, MOVE.1)]);
    assert!(folder.outcome("", true).contains("所有分区均已按计划就位"));
    let elsewhere = Folder::new(&written, &[&cluster()]);
    elsewhere.assert_refuses("", r#"/磁盘 '\"$(touch x)`touch x`\\\t&{file}%s},"#);
    for folder in [folder, elsewhere] {
        assert!(!folder.0.path().join("x").exists());
    }
}

#[test]
fn it_starts_nothing_in_a_folder_that_a_power_cut_left_incomplete() {
    for path in ["rollback/a.json", "run/check.awk", "run/actions.awk"] {
        let folder = Folder::moving(&[&cluster()]);
        folder.write(path, "");
        folder.assert_refuses("", &format!("{path} is missing or is not as"));
    }
}
