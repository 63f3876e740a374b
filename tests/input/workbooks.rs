//! xlsx, xls and ods.

use crate::support::*;
use reseat::cluster::Traffic;
use rust_xlsxwriter::{Format, Workbook, Worksheet};

/// Numbers become number cells, as in a spreadsheet.
fn sheet<'a>(book: &'a mut Workbook, csv: &str) -> &'a mut Worksheet {
    let sheet = book.add_worksheet();
    for (row, line) in (0..).zip(csv.lines()) {
        for (column, cell) in (0..).zip(line.split(',')) {
            match cell.parse::<f64>() {
                Ok(number) if cell != "007" => sheet.write(row, column, number),
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    sheet
}

fn merge(sheet: &mut Worksheet, column: u16, rows: [u32; 2], text: &str) {
    let [first, last] = rows;
    sheet
        .merge_range(first, column, last, column, text, &Format::new())
        .unwrap();
}

fn open(book: &mut Workbook) -> Result<reseat::input::Reading, String> {
    read_file("book.xlsx", book.save_to_buffer().unwrap()).map_err(|f| f.to_string())
}

#[test]
fn both_tables_are_found_among_other_sheets() {
    let mut book = Workbook::new();
    sheet(&mut book, "Notes\nAsk ops first").set_active(true);
    sheet(&mut book, &format!("Disks of cluster east\n\n{BROKERS}"));
    sheet(&mut book, "Topic,Size(GB)\norders,11.5");
    sheet(&mut book, &TOPICS.replace("orders", "old")).set_hidden(true);
    sheet(&mut book, TOPICS);
    let reading = open(&mut book).unwrap();
    assert_eq!(reading.cluster, clean());
    assert_names(&warnings(&reading), &["skipped", "Sheet3"]);
}

#[test]
fn a_table_may_go_on_in_a_further_sheet() {
    let mut book = Workbook::new();
    sheet(&mut book, "Topic,Partition,Broker ID\nt,0,2");
    sheet(&mut book, "Topic,Partition,Broker ID\nt,0,1");
    assert_eq!(seats(&open(&mut book).unwrap().cluster, "t-0"), "2 1");
}

#[test]
fn merged_cells_are_filled_down() {
    let mut book = Workbook::new();
    let topics = sheet(
        &mut book,
        "Topic,Partition,Broker ID,Bytes In\n,0\n,1\nu,0,2\nt,2,1",
    );
    merge(topics, 0, [1, 2], "t");
    merge(topics, 2, [1, 2], "1");
    merge(topics, 3, [1, 2], "30");
    merge(sheet(&mut book, "Broker ID,Rack\n1\n2"), 1, [1, 2], "east");
    let cluster = open(&mut book).unwrap().cluster;
    assert_eq!(seats(&cluster, "t-1"), "1");
    assert!(cluster.brokers.iter().all(|broker| broker.rack.is_some()));
    let share = Traffic {
        bytes_in: 10,
        bytes_out: 0,
    };
    assert_eq!(partition(&cluster, "t-1").traffic, Some(share));
}

#[test]
fn what_the_spreadsheet_has_changed_is_refused() {
    let mut book = Workbook::new();
    sheet(&mut book, "Topic,Partition,Broker ID\n1.10,0,1");
    assert_names(
        &open(&mut book).unwrap_err(),
        &["sheet “Sheet1”, row 2", "1.1", "as text"],
    );

    let mut book = Workbook::new();
    let date = Format::new().set_num_format("d-mmm");
    let table = sheet(&mut book, "Topic,Partition,Broker ID\nt,0");
    table.write_number_with_format(1, 2, 45293, &date).unwrap();
    assert_names(&open(&mut book).unwrap_err(), &["Broker ID", "#DATE"]);
}

#[test]
fn xls_is_read_with_its_merges() {
    let reading = read_file("both.xls", include_bytes!("fixtures/both.xls")).unwrap();
    assert_eq!(reading.cluster, clean());
    assert_eq!(warnings(&reading), "");
}

#[test]
fn ods_is_read_with_its_merges() {
    let cell = |text: &str| match text {
        "" => "<table:covered-table-cell/>".to_owned(),
        _ => {
            let span = if text == "orders" { 2 } else { 1 };
            format!(
                "<table:table-cell office:value-type=\"string\" table:number-rows-spanned=\"{span}\">\
                 <text:p>{text}</text:p></table:table-cell>"
            )
        }
    };
    let padding = "<table:table-cell table:number-columns-repeated=\"16000\"/>";
    let row = |line: &str| {
        let cells: String = line.split(',').map(cell).collect();
        format!("<table:table-row>{cells}{padding}</table:table-row>")
    };
    let text = TOPICS.replace("orders,2,1", ",2,1") + BROKERS;
    let rows: String = text.lines().map(row).collect();
    let rest = format!(
        "<table:table-row table:number-rows-repeated=\"1048000\">{padding}</table:table-row>"
    );
    let reading = read_file("both.ods", ods(&(rows + &rest))).unwrap();
    assert_eq!(reading.cluster, clean());
    assert_eq!(warnings(&reading), "");
}

#[test]
fn a_damaged_or_foreign_file_is_named() {
    let mut book = Workbook::new();
    sheet(&mut book, "Name,Age\nx,1");
    assert_names(
        &open(&mut book).unwrap_err(),
        &["book.xlsx", "no visible table"],
    );
    let whole = book.save_to_buffer().unwrap();
    let xls = include_bytes!("fixtures/both.xls");
    for bytes in [
        &whole[..whole.len() / 2],
        &zip(&[("a.txt", "a")]),
        &xls[..600],
    ] {
        assert_names(
            &read_file("x", bytes).unwrap_err().to_string(),
            &["x can't be opened"],
        );
    }
}

#[test]
fn no_damage_to_an_xls_file_makes_the_reader_panic() {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let mut bytes = include_bytes!("fixtures/both.xls").to_vec();
        for _ in 0..rng.u8(1..4) {
            let (at, any) = (rng.usize(8..bytes.len()), rng.u8(..));
            bytes[at] = [0, 1, 255, any][rng.usize(..4)];
        }
        refused += usize::from(read_file("x", bytes).is_err());
    }
    assert!(refused > 100, "only {refused} were damaged");
}
