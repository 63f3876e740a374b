//! Files that ask for much memory or time. The command runs under a cap on both.
#![cfg(target_os = "linux")]

use crate::support::*;
use flate2::{Compression, write::GzEncoder};
use reseat::{input::MAX_INPUT_BYTES, project::Project};
use rust_xlsxwriter::Workbook;
use std::{fs, io::Write, process::Command};

/// What `reseat inspect` says of a file, within 500 MB and a minute of CPU time.
fn inspect(bytes: impl AsRef<[u8]>) -> (i32, String) {
    inspect_within(500, bytes)
}

fn inspect_within(megabytes: u32, bytes: impl AsRef<[u8]>) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, bytes).unwrap();
    let mut shell = Command::new("sh");
    let line = format!(r#"ulimit -v {megabytes}000; ulimit -t 60; exec "$0" inspect "$1""#);
    shell.args(["-c", &line]);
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
    assert_refusal(inspect(bytes), cause);
}

/// For a limit that only input as large as the largest cluster's can pass. That takes about 800 MB,
/// and the allocator reserves more.
#[track_caller]
fn assert_large_is_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    assert_refusal(inspect_within(3000, bytes), cause);
}

#[track_caller]
fn assert_refusal((code, answer): (i32, String), cause: &str) {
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

#[test]
fn too_many_partitions_are_refused() {
    let entries = (0..1000).map(|n| format!(r#"{{"topic":"@","partition":{n},"replicas":[1]}}"#));
    let line = entries.collect::<Vec<_>>().join(",");
    let topic = |n: u32| {
        format!(
            "{{\"partitions\":[{}]}}\n",
            line.replace('@', &n.to_string())
        )
    };
    let text: String = (0..3001).map(topic).collect();
    assert_large_is_refused(text, "3,000,000 partitions");
}

#[test]
fn too_many_replicas_in_all_are_refused() {
    let ids: Vec<_> = (0..20).collect();
    let entry = serde_json::json!({"topic": "t", "partition": 0, "replicas": ids});
    let line = format!("{}\n", serde_json::json!({"partitions": vec![entry; 1000]}));
    assert_large_is_refused(line.repeat(501), "10,000,000 replicas");
}

#[test]
fn too_many_disks_in_all_are_refused() {
    let row = |n| format!("{},/d{},9,1\n", n / 250, n % 250);
    let rows: String = (0..200_001).map(row).collect();
    assert_refused(
        format!("Broker ID,Mount,Total(GB),Used(GB)\n{rows}"),
        "200,000 disks",
    );
}

#[test]
fn too_many_cells_are_refused() {
    let header = "Topic,Partition,Broker ID\n";
    let row = "1,".repeat(999) + "1\n";
    assert_large_is_refused(header.to_owned() + &row.repeat(40_000), "40,000,000 cells");
    assert_refused(
        header.to_owned() + &",".repeat(70_000_000),
        "40,000,000 cells",
    );
}

#[test]
fn too_many_sheets_or_header_rows_are_refused() {
    let mut book = Workbook::new();
    (0..1001).for_each(|_| _ = book.add_worksheet());
    assert_refused(book.save_to_buffer().unwrap(), "1,000 sheets");
    let table = "Topic,Partition,Broker ID\nt,0,1\n";
    assert_eq!(inspect(table).0, 0);
    assert_refused(table.repeat(1001), "1,000 sheets or header rows");
}

const DEFINITION: &str = "apiVersion: v1\nkind: topic\n";

#[test]
fn definitions_that_nest_deeply_are_refused() {
    let lists = format!("{DEFINITION}a:\n{}", "- ".repeat(100_000));
    assert_refused(lists, "definition: recursion limit");
    for opening in ["[", "{a: ", "[\"]\",", "[ # ]\n"] {
        let text = format!("{DEFINITION}a: {}", opening.repeat(1 << 20));
        assert_refused(text, "too deeply");
    }
}

#[test]
fn definitions_that_aliases_multiply_are_refused() {
    let bomb = |first: &str, levels: usize, aliases: usize| {
        let level = |n| {
            format!(
                "x{n}: &x{n} [{}]\n",
                format!("*x{},", n - 1).repeat(aliases)
            )
        };
        let levels: String = (1..=levels).map(level).collect();
        format!("{DEFINITION}x0: &x0 [{first}]\n{levels}")
    };
    let word = "a".repeat(40);
    let list = format!("{word},").repeat(3000);
    assert_refused(bomb(&word, 12, 8), "repetition limit");
    assert_refused(bomb(&list, 1, 100_000), "aliases");
    // Few aliases, each of which stands for much.
    assert_refused(bomb(&list, 5, 8), "aliases");
    let numbers = "1,".repeat(3000);
    assert_refused(bomb(&numbers, 1, 100_000), "aliases");
    assert_refused(DEFINITION.to_owned() + &" ".repeat(16 << 20), "16 MB");
}

#[test]
fn a_project_that_swells_is_refused() {
    let mut body = GzEncoder::new(b"reseat project 1\n".to_vec(), Compression::default());
    (0..600).for_each(|_| body.write_all(&[b' '; 1 << 20]).unwrap());
    assert_refused(body.finish().unwrap(), "unpacks to more than");
}

#[test]
fn a_link_that_is_too_long_is_refused() {
    let failure = Project::from_link(&format!("#reseat1.{}", "A".repeat(500_000))).unwrap_err();
    assert_names(&failure.to_string(), &["500,000"]);
}
