//! What scripts and people rely on: standard output, standard error, the zip and `plan.json`.

use super::*;
use reseat::{
    input::{InputFile, Options},
    output::Manifest,
    pipeline,
    request::Request,
};
use std::{io::Read, os::unix::fs::PermissionsExt};

#[test]
fn bad_usage_and_bad_input_exit_1_with_the_object() {
    let desk = Desk::small();
    for usage in [
        "",
        "replan",
        "plan",
        "plan topic.csv -o out --frobnicate",
        "plan topic.csv -o out --throttle 9M --no-throttle",
    ] {
        assert!(desk.refuse(usage, 1, "BAD_PARAM").json["message"].is_string());
    }
    desk.refuse("plan absent.csv -o out", 1, "BAD_INPUT")
        .mentions("absent.csv");
    desk.refuse("plan . -o out", 1, "BAD_INPUT");
    desk.refuse("plan broker.csv -o out", 1, "BAD_INPUT");
}

#[test]
fn each_stage_tells_four_lines_in_either_language() {
    let desk = Desk::small();
    for (lang, labels) in [
        ("en", ["Stage:", "Inputs:", "Outputs:", "Validation:"]),
        ("zh", ["阶段：", "输入：", "产物：", "校验："]),
    ] {
        for stage in [ALLOCATE, MERGE, EMIT] {
            let said = desk.pass(&format!("{stage} --lang {lang}"));
            assert!(said.stderr.lines().count() >= 4);
            assert!(
                said.stderr
                    .lines()
                    .zip(labels)
                    .all(|(line, label)| line.starts_with(label)),
                "{}",
                said.stderr
            );
        }
    }
    desk.pass(&format!("{PLAN} --lang=zh"))
        .mentions("out/report.html");
    assert!(desk.text("out/report.html").contains("lang=\"zh"));
}

#[test]
fn help_and_completions_cover_the_flags() {
    let desk = Desk::new();
    for (line, words) in [
        ("plan --help", "The ceiling on disk usage"),
        ("plan --lang zh --help", "磁盘使用率上限"),
        ("completions bash", "--disk-threshold"),
        ("completions zsh", "--disk-threshold"),
        ("completions fish", "disk-threshold"),
    ] {
        let output = desk.shell(&format!("reseat {line}"));
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stdout).contains(words),
            "{line}"
        );
    }
}

#[test]
fn the_zip_holds_what_the_folder_holds() {
    let desk = Desk::small();
    desk.pass(PLAN);
    let files = ["topic.csv", "broker.csv"].map(|name| InputFile::new(name, desk.text(name)));
    let loaded = pipeline::load(&files, &Options::default()).unwrap();
    let bytes = pipeline::run(&loaded, &Request::default(), &mut |_| {})
        .zip()
        .unwrap();
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let folder = desk.tree("out");
    assert_eq!(zip.len(), folder.len());
    for (name, bytes) in folder {
        let (mut file, mut zipped) = (zip.by_name(&name).unwrap(), Vec::new());
        file.read_to_end(&mut zipped).unwrap();
        assert!(zipped == bytes, "{name}");
        let on_disk = desk
            .path("out")
            .join(&name)
            .metadata()
            .unwrap()
            .permissions()
            .mode();
        for mode in [file.unix_mode().unwrap(), on_disk] {
            assert_eq!(mode & 0o100 != 0, name == "run.sh", "{name}");
        }
    }
}

#[test]
fn plan_json_says_what_each_file_does() {
    let desk = Desk::with_tables(
        "a,0,1,/d,1 a,0,2,/d,1",
        "1,/d,100,1, 2,/d,100,1, 3,/d,100,1,",
    );
    desk.pass(&format!("{PLAN} --drain 1"));
    let batch = &desk.json("out/plan.json")["batches"][0];
    let listed = |key: &str| batch["partitions"][0][key].to_string();
    assert_eq!(
        ["addingReplicas", "removingReplicas", "previousReplicas"].map(listed),
        ["[3]", "[1]", "[1,2]"]
    );
    assert_eq!(
        listed("replicas"),
        serde_json::json!(desk.placed()["a-0"]).to_string()
    );
    let sum = desk.shell("sha256sum out/json/1common.json").stdout;
    assert_eq!(batch["sha256"].as_str().unwrap().as_bytes(), &sum[..64]);
}

#[test]
fn plan_json_of_version_1_still_opens() {
    let stored = include_str!("../fixtures/plan-v1.json");
    let manifest = Manifest::parse(stored.as_bytes()).unwrap();
    assert_eq!(manifest.request.drain[0].broker, 1);
    assert_eq!(manifest.batches[0].partitions[0].adding_replicas[..], [3]);
    let desk = Desk::new();
    desk.write(
        "now.txt",
        "Topic: a Partition: 0 Leader: 1 Replicas: 1,2 Isr: 1,2",
    );
    desk.write("out/plan.json", stored);
    assert_eq!(*desk.pass("progress out now.txt").stat("pending"), 1);
    desk.write(
        "out/plan.json",
        stored.replacen("\"version\":1", "\"version\":2", 1),
    );
    desk.refuse("progress out now.txt", 1, "BAD_INPUT")
        .mentions("newer Reseat");
    desk.write("out/plan.json", &stored[..200]);
    desk.refuse("progress out now.txt", 1, "BAD_INPUT")
        .mentions("damaged");
}

#[test]
fn standard_input_is_a_file_like_any_other() {
    let desk = Desk::small();
    let from_files = desk.pass(PLAN).json["fingerprint"].clone();
    assert_eq!(
        desk.pass("plan - broker.csv -o out < topic.csv").json["fingerprint"],
        from_files
    );
}

#[test]
fn the_object_stays_small() {
    let topics: String = (0..1500)
        .map(|number| format!("topic{number},0,1,/d,0 "))
        .collect();
    let desk = Desk::with_tables(&topics, "1,/d,100,1, 2,/d,100,1,");
    let said = desk.pass(&format!("{PLAN} --strategy per_topic"));
    assert_eq!(*said.stat("files_generated"), 1500);
    assert!(said.json.to_string().len() < 70_000 && said.stderr.len() < 2_000);
}
