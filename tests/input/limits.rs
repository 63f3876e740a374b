//! Small files that ask for much memory or time. The command runs under a cap on both.
#![cfg(target_os = "linux")]

use crate::support::*;
use reseat::input::MAX_INPUT_BYTES;
use rust_xlsxwriter::Workbook;
use std::{fs, process::Command};

/// What `reseat inspect` says of a file, within 500 MB and a minute of CPU time.
fn inspect(bytes: impl AsRef<[u8]>) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, bytes).unwrap();
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -v 500000; ulimit -t 60; exec "$0" inspect "$1""#,
    ]);
    let output = shell
        .arg(env!("CARGO_BIN_EXE_reseat"))
        .arg(path)
        .output()
        .unwrap();
    let code = output.status.code().unwrap_or_else(|| panic!("{output:?}"));
    (code, String::from_utf8(output.stdout).unwrap())
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let (code, answer) = inspect(bytes);
    assert_eq!(code, 1, "{answer}");
    assert_names(&answer, &["BAD_INPUT", cause]);
}

fn xlsx(parts: &[(&str, &str)]) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id=\"r\" Target=\"{target}\" \
             Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}\"/></Relationships>"
        )
    };
    let (root, book) = (
        link("officeDocument", "xl/workbook.xml"),
        link("worksheet", "s.xml"),
    );
    let frame = [
        ("_rels/.rels", &*root),
        ("xl/_rels/workbook.xml.rels", &book),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name=\"s\" r:id=\"r\"/></sheets></workbook>",
        ),
    ];
    zip(&[&frame, parts].concat())
}

#[test]
fn cells_far_apart_cost_nothing() {
    for (row, column) in [(1_048_575, 94), (6000, 16_383), (1_048_575, 16_383)] {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        sheet
            .write_row(0, 0, ["Topic", "Partition", "Broker ID"])
            .unwrap();
        sheet.write_row(1, 0, ["t", "0", "1"]).unwrap();
        sheet.write(row, column, "note").unwrap();
        assert_eq!(inspect(book.save_to_buffer().unwrap()).0, 0);
    }
}

#[test]
fn a_workbook_that_inflates_too_far_is_refused_unopened() {
    let strings = format!("<sst><si><t>{}</t></si></sst>", "a".repeat(40 << 20));
    let mut bomb = xlsx(&[("xl/sharedStrings.xml", &strings)]);
    assert_refused(&bomb, "larger than 32 MB");

    let declared = (strings.len() as u32).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == declared) {
        bomb[at..at + 4].copy_from_slice(&100u32.to_le_bytes());
    }
    assert_refused(&bomb, "declared");
}

#[test]
fn one_long_string_in_many_cells_is_refused() {
    let strings = format!("<sst><si><t>{}</t></si></sst>", "a".repeat(1 << 20));
    let rows = "<row><c t=\"s\"><v>0</v></c></row>".repeat(100_000);
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    assert_refused(
        xlsx(&[("xl/sharedStrings.xml", &strings), ("xl/s.xml", &sheet)]),
        "Unpacked",
    );
}

#[test]
fn repeats_in_ods_are_refused() {
    let repeated = |rows, columns, text: &str| {
        ods(&format!(
            "<table:table-row table:number-rows-repeated=\"{rows}\">\
             <table:table-cell office:value-type=\"string\" table:number-columns-repeated=\"{columns}\">\
             <text:p>{text}</text:p></table:table-cell></table:table-row>"
        ))
    };
    assert_refused(repeated(1_000_000, 99, "a"), "5,000,000 cells");
    assert_refused(repeated(1000, 1000, &"a".repeat(30_000)), "Unpacked");
    assert_refused(
        repeated(1000, 1000, "a<text:s text:c=\"30000\"/>"),
        "Unpacked",
    );
}

#[test]
fn too_many_brokers_replicas_or_log_dirs_are_refused() {
    let rows: String = (0..10_001).map(|n| format!("t,{n},{n}\n")).collect();
    assert_refused(
        format!("Topic,Partition,Broker ID\n{rows}"),
        "10,000 brokers",
    );
    let ids: Vec<_> = (0..100_000).map(|id| id.to_string()).collect();
    assert_refused(
        describe(&format!("t-0 0 {} 0", ids.join(","))),
        "128 replicas",
    );
    let dirs: Vec<_> = (0..256).map(|n| format!("1 /d{n}")).collect();
    assert_refused(log_dirs(&dirs.join(";")), "255 log dirs");
    let disks: String = (0..100_000).map(|n| format!("1,/d{n},9,1\n")).collect();
    assert_refused(
        format!("Broker ID,Mount,Total(GB),Used(GB)\n{disks}"),
        "255 log dirs",
    );
    let disks: String = (0..200).map(|n| format!("{n},8000T,1\n")).collect();
    assert_refused(
        format!("Broker ID,Total(GB),Used(GB)\n{disks}"),
        "add up to",
    );
}

#[test]
fn a_huge_count_is_only_a_number() {
    let header = "Topic: t PartitionCount: 4294967295 ReplicationFactor: 1 Configs:\n";
    let (code, answer) = inspect(header.to_owned() + &describe("t-2147483647 1 1 1"));
    assert_eq!(code, 0);
    assert_names(&answer, &["t (0-2147483646, "]);
}

#[test]
fn deep_or_endless_text_is_read_once() {
    for piece in [
        "{\"a\":",
        "{\"a\":\n",
        "{\"a\":[",
        "{\n",
        "Topic: ",
        "Topic:x Configs:",
        "\x1b[mx",
        "a \\\n",
    ] {
        assert_refused(piece.repeat(200_000), "nothing that Reseat reads");
    }
    assert_refused("{\"partitions\":[]} ".repeat(200_000), "20 JSON documents");
}

#[test]
fn too_many_bytes_or_styles_are_refused_unread() {
    let failure = read_file("huge", vec![0; MAX_INPUT_BYTES + 1])
        .map(drop)
        .unwrap_err();
    assert_names(&failure.to_string(), &["larger than 1 GB"]);
    assert_refused(
        xlsx(&[("xl/styles.xml", &"<xf/>".repeat(2 << 20))]),
        "cell styles",
    );
}
