//! The collection script, against stand-ins for Kafka's tools.
#![cfg(unix)]

use crate::support::*;
use reseat::{
    input::{collect_commands, collect_script, print},
    sample::Sample,
};
use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

/// Writes a tool through the shell, as a file that this process had open could not be run at once.
fn tool(folder: &Path, name: &str, body: &str) {
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"printf '#!/bin/sh\n%s\n' "$2" > "$1" && chmod +x "$1""#,
        "sh",
    ]);
    assert!(
        shell
            .arg(folder.join(name))
            .arg(body)
            .status()
            .unwrap()
            .success()
    );
}

fn collect(folder: &Path, bootstrap: &str, arguments: &[&str]) -> Output {
    fs::write(folder.join("collect.sh"), collect_script(bootstrap)).unwrap();
    let mut bash = Command::new("bash");
    bash.current_dir(folder)
        .args(["collect.sh", "--kafka-bin", "."]);
    bash.args(arguments).output().unwrap()
}

#[test]
fn the_script_writes_one_file_that_gives_the_whole_cluster() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, cluster) = (folder.path(), Sample::default().cluster());
    for file in print::files(&cluster) {
        fs::write(folder.join(file.name), file.bytes).unwrap();
    }
    let log = r#"printf '[%s]' "$@" >> calls; echo >> calls"#;
    tool(
        folder,
        "kafka-topics.sh",
        &format!("{log}; cat describe.txt"),
    );
    tool(
        folder,
        "kafka-log-dirs",
        &format!("{log}; cat log-dirs.txt"),
    );
    tool(
        folder,
        "kafka-broker-api-versions.sh",
        &format!("{log}; cat brokers.txt"),
    );
    tool(
        folder,
        "remote",
        &format!("{log}; grep -A3 \"broker $1$\" df.txt | tail -n 3"),
    );

    let hostile = "a'; touch pwned; '$(touch pwned):9092";
    let arguments = [
        "--command-config=my client.conf",
        "--df-via",
        "./remote {id} {host}",
    ];
    let output = collect(folder, hostile, &arguments);
    assert!(output.status.success(), "{output:?}");
    assert!(!folder.join("pwned").exists());
    let call =
        format!("[--bootstrap-server][{hostile}][--command-config][my client.conf][--describe]");
    let calls = fs::read_to_string(folder.join("calls")).unwrap();
    assert_names(&calls, &[&call, "[6][kafka-6.example][df][-Pk]"]);

    let mut read = read(&[&fs::read_to_string(folder.join("kafka-cluster.txt")).unwrap()]).cluster;
    assert!(read.taken_at.take() > Some(1_700_000_000));
    read.disks.iter_mut().for_each(|disk| disk.device = None);
    assert_eq!(read, cluster);
}

#[test]
fn a_failed_tool_leaves_the_earlier_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("kafka-cluster.txt"), "earlier").unwrap();
    tool(
        folder,
        "kafka-broker-api-versions",
        "echo 'b:9092 (id: 1 rack: null) -> ('",
    );
    tool(
        folder,
        "kafka-topics",
        "echo 'Error: not authorised'; exit 1",
    );
    let output = collect(folder, "", &[]);
    assert_eq!(output.status.code(), Some(1));
    assert_names(
        &String::from_utf8_lossy(&output.stderr),
        &["not authorised", "kafka-topics failed"],
    );
    assert_eq!(
        fs::read_to_string(folder.join("kafka-cluster.txt")).unwrap(),
        "earlier"
    );
    assert_eq!(fs::read_dir(folder).unwrap().count(), 4);
}

#[test]
fn the_commands_carry_the_users_server() {
    let line = |bootstrap| collect_commands(bootstrap).remove(0).line;
    assert_eq!(
        line(" b1:9092 "),
        "kafka-topics.sh --bootstrap-server b1:9092 --describe"
    );
    assert_names(&line("$(id)"), &[" '$(id)' "]);
}
