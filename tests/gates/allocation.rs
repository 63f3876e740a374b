use super::*;
use reseat::{
    check::{self, Allocation},
    cluster::{BrokerIx, RackIx},
};

const RAISE: &str = r#"{"replica_count": 2}"#;
const LOWER: &str = r#"{"replica_count": 2, "allow_lower": true}"#;
const REBALANCE: &str = r#"{"rebalance": true}"#;

fn in_waves(cluster: &Cluster, goal: &Goal, waves: &[Vec<Move>], misstated: u64) -> Findings {
    let mut used = reseat::plan::used_after(cluster, waves);
    used[0] += misstated;
    let changes = waves
        .iter()
        .map(|wave| wave.iter().map(|m| (m.partition, &m.to[..])).collect());
    let allocation = Allocation {
        waves: changes.collect(),
        created: Vec::new(),
        used: &used,
    };
    check::allocation(cluster, goal, &allocation)
}

fn gate(cluster: &Cluster, request: &str, after: &[&[u32]]) -> Findings {
    in_waves(cluster, &goal(cluster, request), &[moves(after)], 0)
}

#[test]
fn a_disk_may_reach_the_ceiling_but_not_pass_it() {
    let mut before = cluster(&[&[11]]);
    before[disk(21)].used = 60 * GB;
    assert_sound(&gate(&before, RAISE, &[&[11, 21]]));
    before[disk(21)].used += 1;
    assert_fails(&gate(&before, RAISE, &[&[11, 21]]), &["1.1"]);
}

#[test]
fn a_disk_above_the_ceiling_is_reported_and_takes_not_even_an_empty_replica() {
    let mut before = cluster(&[&[11]]);
    before[disk(21)].used = 90 * GB;
    before.partitions[0].size = 0;
    assert_eq!(
        with(Status::Warn, &gate(&before, RAISE, &[&[11, 22]])),
        ["1.1"]
    );
    assert_fails(&gate(&before, RAISE, &[&[11, 21]]), &["1.1"]);
}

#[test]
fn freed_space_counts_only_in_a_later_wave() {
    let mut before = cluster(&[&[11], &[21]]);
    before[disk(21)].used = 70 * GB;
    let (goal, swap) = (goal(&before, REBALANCE), moves(&[&[21], &[11]]));
    assert_fails(
        &in_waves(&before, &goal, std::slice::from_ref(&swap), 0),
        &["1.1"],
    );
    let waves = [vec![swap[1].clone()], vec![swap[0].clone()]];
    assert_sound(&in_waves(&before, &goal, &waves, 0));
}

#[test]
fn the_replica_count_is_met_on_distinct_brokers() {
    let before = cluster(&[&[11], &[21]]);
    assert_fails(&gate(&before, RAISE, &[&[11, 21], &[]]), &["1.2"]);
    assert_fails(&gate(&before, RAISE, &[&[11, 21, 31], &[21, 31]]), &["1.2"]);
    assert_fails(&gate(&before, RAISE, &[&[11, 12], &[21, 31]]), &["1.3"]);
}

#[test]
fn closed_disks_and_dead_brokers_receive_nothing() {
    let mut before = cluster(&[&[11]]);
    assert_fails(
        &gate(&before, r#"{"cordon": ["2:/data1"]}"#, &[&[11, 21]]),
        &["1.4"],
    );
    assert_fails(
        &gate(&before, r#"{"brokers": [3]}"#, &[&[11, 21]]),
        &["1.4"],
    );
    before[BrokerIx(1)].dead = true;
    assert_fails(&gate(&before, RAISE, &[&[11, 21]]), &["1.4"]);
}

#[test]
fn a_drain_leaves_nothing_behind() {
    let (before, drain) = (cluster(&[&[11, 21], &[31, 22]]), r#"{"drain": ["2"]}"#);
    assert_sound(&gate(&before, drain, &[&[11, 51], &[31, 51]]));
    assert_fails(&gate(&before, drain, &[&[11, 51], &[]]), &["1.5"]);
}

#[test]
fn replicas_piled_on_one_broker_are_a_warning() {
    let before = cluster(&[&[11], &[31], &[41], &[61], &[12], &[32]]);
    let piled: &[&[u32]] = &[
        &[11, 21],
        &[31, 21],
        &[41, 21],
        &[61, 22],
        &[12, 22],
        &[32, 22],
    ];
    assert_eq!(with(Status::Warn, &gate(&before, RAISE, piled)), ["1.6"]);
}

#[test]
fn the_broker_table_agrees_with_the_moves() {
    let before = cluster(&[&[11]]);
    assert_fails(
        &in_waves(&before, &goal(&before, RAISE), &[moves(&[&[11, 21]])], 1),
        &["1.7"],
    );
}

#[test]
fn a_new_replica_goes_to_a_rack_that_its_partition_lacks() {
    let before = cluster(&[&[11]]);
    assert_fails(&gate(&before, RAISE, &[&[11, 41]]), &["1.8"]);
    assert_sound(&gate(&before, r#"{"brokers": [4]}"#, &[&[11, 41]]));
    let pinned = r#"{"replica_count": 2,
        "assignments": [{"topic": "orders", "partition": 0, "replicas": ["1", "4"]}]}"#;
    for chosen in [r#"{"relax_racks": true}"#, pinned] {
        let findings = gate(&before, chosen, &[&[11, 41]]);
        assert_fails(&findings, &[]);
        assert_eq!(with(Status::Warn, &findings), ["1.8"]);
    }
}

#[test]
fn a_rack_whose_brokers_are_at_their_limit_is_not_missed() {
    let before = cluster(&[&[11], &[21, 31]]);
    let limited = r#"{"max_replicas": 1, "brokers": [2, 3, 4]}"#;
    assert_sound(&gate(&before, limited, &[&[11, 41]]));
}

#[test]
fn a_lowering_keeps_a_rack_unless_that_costs_an_in_sync_replica() {
    let mut before = cluster(&[&[11, 41, 21]]);
    assert_sound(&gate(&before, LOWER, &[&[11, 21]]));
    assert_fails(&gate(&before, LOWER, &[&[11, 41]]), &["1.8"]);
    before.partitions[0].replicas[2].in_sync = Some(false);
    assert_sound(&gate(&before, LOWER, &[&[11, 41]]));
    assert_fails(&gate(&before, LOWER, &[&[11, 21]]), &["1.13"]);
}

#[test]
fn a_rebalance_never_gives_up_a_rack() {
    let closed = r#"{"rebalance": true, "brokers": [1, 4]}"#;
    assert_fails(
        &gate(&cluster(&[&[11, 21]]), closed, &[&[11, 41]]),
        &["1.8"],
    );
}

#[test]
fn assignments_rack_constraints_and_successors_are_followed() {
    let before = cluster(&[&[11, 21]]);
    let pinned =
        r#"{"assignments": [{"topic": "orders", "partition": 0, "replicas": ["1", "3:/data2"]}]}"#;
    assert_sound(&gate(&before, pinned, &[&[11, 32]]));
    for wrong in [&[][..], &[11, 31], &[32, 11]] {
        assert_fails(&gate(&before, pinned, &[wrong]), &["1.9"]);
    }
    assert_sound(&gate(&before, r#"{"replace": [[2, 5]]}"#, &[&[11, 51]]));
    assert_fails(
        &gate(&before, r#"{"replace": [[2, 5]]}"#, &[&[11, 31]]),
        &["1.9"],
    );
    let held_already = r#"{"replace": [[2, 1]], "rebalance": true}"#;
    assert_sound(&gate(&before, held_already, &[&[41, 31]]));
    let mut racked = goal(&before, RAISE);
    racked
        .rack_pins
        .insert(PartitionIx(0), vec![RackIx(0), RackIx(2)]);
    assert_sound(&in_waves(&before, &racked, &[moves(&[&[11, 61]])], 0));
    assert_fails(&in_waves(&before, &racked, &[], 0), &["1.9"]);
}

#[test]
fn a_frozen_partition_is_untouched() {
    let before = cluster(&[&[11]]);
    let mut frozen = goal(&before, RAISE);
    frozen.partitions[0].freedom = reseat::request::Freedom::Frozen;
    assert_sound(&in_waves(&before, &frozen, &[], 0));
    assert_fails(
        &in_waves(&before, &frozen, &[moves(&[&[11, 21]])], 0),
        &["1.10"],
    );
}

#[test]
fn nothing_is_dropped_or_led_anew_without_cause() {
    let (before, three) = (cluster(&[&[11, 21]]), r#"{"replica_count": 3}"#);
    assert_fails(&gate(&before, three, &[&[11, 51, 31]]), &["1.11"]);
    assert_fails(&gate(&before, three, &[&[11, 22, 31]]), &["1.11"]);
    assert_fails(&gate(&before, three, &[&[21, 11, 31]]), &["1.12"]);
    assert_sound(&gate(&before, r#"{"balance_leaders": true}"#, &[&[21, 11]]));
    assert_fails(
        &gate(&before, r#"{"balance_leaders": true}"#, &[&[21, 41]]),
        &["1.11"],
    );
    assert_sound(&gate(&before, r#"{"drain": ["1"]}"#, &[&[21, 41]]));
    assert_fails(
        &gate(&before, r#"{"drain": ["1:/data1"]}"#, &[&[21, 12]]),
        &["1.12"],
    );
    assert_fails(
        &gate(&cluster(&[&[11, 21, 31]]), LOWER, &[&[21, 31]]),
        &["1.12"],
    );
}

#[test]
fn a_lowering_stops_at_min_insync_replicas() {
    let mut before = cluster(&[&[11, 21, 31]]);
    let to_two = goal(&before, LOWER);
    before.topics[0].configs = Some([("min.insync.replicas".into(), "3".into())].into());
    assert_fails(
        &in_waves(&before, &to_two, &[moves(&[&[11, 21]])], 0),
        &["1.13"],
    );
}

#[test]
fn limits_on_bytes_and_replicas_hold() {
    let before = cluster(&[&[11], &[31]]);
    let after: &[&[u32]] = &[&[11, 21], &[31, 22]];
    let budget = |bytes| format!(r#"{{"max_move": {bytes}, "max_replicas": 2}}"#);
    assert_sound(&gate(&before, &budget(20 * GB), after));
    assert_fails(&gate(&before, &budget(20 * GB - 1), after), &["1.14"]);
    assert_fails(&gate(&before, r#"{"max_replicas": 1}"#, after), &["1.14"]);
}

#[test]
fn a_check_without_its_data_does_not_pass() {
    let mut before = cluster(&[&[11, 21, 31]]);
    before.has_sizes = false;
    before.racks.clear();
    before
        .brokers
        .iter_mut()
        .for_each(|broker| broker.rack = None);
    before.topics[0].configs = None;
    let findings = gate(&before, LOWER, &[&[11, 21]]);
    assert_eq!(
        with(Status::NotChecked, &findings),
        ["1.1", "1.7", "1.8", "1.13"]
    );
}
