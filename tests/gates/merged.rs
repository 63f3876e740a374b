use super::*;
use reseat::{
    check::{self, MergedRow},
    output::Changes,
};

fn gate(damage: impl FnOnce(&mut Vec<String>, &mut Vec<MergedRow>)) -> Findings {
    let (before, waves) = (
        cluster(&[&[11], &[21]]),
        [moves(&[&[11, 21, 31], &[21, 31, 41]])],
    );
    let changes = Changes::new(&before, &waves);
    let (mut columns, mut rows) = (changes.merged_columns(), changes.rows(|_| 3).collect());
    damage(&mut columns, &mut rows);
    check::merged(&before, &columns, rows.into_iter())
}

#[test]
fn each_partition_has_one_row_in_order() {
    assert_sound(&gate(|_, _| {}));
    assert_fails(&gate(|_, rows| rows.truncate(1)), &["2.1", "2.4"]);
    assert_fails(&gate(|_, rows| rows.push(rows[1].clone())), &["2.1", "2.5"]);
    assert_eq!(with(Status::Warn, &gate(|_, rows| rows.reverse())), ["2.2"]);
}

#[test]
fn the_columns_hold_every_allocation() {
    assert_fails(
        &gate(|columns, _| columns.retain(|own| own != "Size(GB)")),
        &["2.3"],
    );
    assert_fails(
        &gate(|columns, _| columns.retain(|own| !own.ends_with(" 2"))),
        &["2.3"],
    );
    assert_fails(&gate(|columns, _| columns.push("Topic".into())), &["2.3"]);
}

#[test]
fn rows_are_complete_and_agree_on_sizes() {
    assert_fails(&gate(|_, rows| rows[0].to.truncate(1)), &["2.4"]);
    assert_fails(&gate(|_, rows| rows[0].to[2] = disk(22)), &["2.5"]);
    assert_fails(&gate(|_, rows| rows[0].size += GB), &["2.6"]);
    assert_fails(&gate(|_, rows| rows[0].to.truncate(2)), &["2.7"]);
    assert_fails(&gate(|_, rows| rows[0].marked = true), &["2.7"]);
}
