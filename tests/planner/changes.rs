//! Each kind of change, as grids of broker ids before and after.

use crate::{request, support::*};
use reseat::{
    cluster::{BrokerIx, DiskIx, DiskState, Leader, Traffic},
    plan::Cause,
    request::Request,
    units::{GB, MB},
};

#[test]
fn a_raise_keeps_the_order_and_fills_the_missing_rack() {
    let cluster = brokers("aabc", 1).topic("t", 5, &[&[2, 3], &[4, 1], &[3, 4, 1]]);
    let after = planned(&cluster, &request!("replica_count": 3)).after;
    assert_eq!(after.grid("t"), [[2, 3, 4], [4, 1, 3], [3, 4, 1]]);
}

#[test]
fn the_large_copy_gets_the_large_room() {
    let cluster = brokers("---", 1)
        .topic("a", 10, &[&[1]])
        .topic("b", 30, &[&[1]])
        .filled(2, 40)
        .filled(3, 60);
    let after = planned(&cluster, &Request::default()).after;
    assert_eq!([after.grid("a"), after.grid("b")], [[[1, 3]], [[1, 2]]]);
}

#[test]
fn a_little_data_is_spread_and_not_piled_on_the_emptiest_disk() {
    let mut cluster = brokers("----", 1).topic("t", 0, &[]);
    (0..30).for_each(|_| cluster.partition(MB, &[DiskIx(0)]));
    let after = planned(
        &cluster.filled(2, 10).filled(3, 20).filled(4, 30),
        &Request::default(),
    )
    .after;
    assert_eq!(after.counts().0, [30, 10, 10, 10]);
}

#[test]
fn a_drain_changes_only_the_leaders_that_it_must() {
    let cluster = brokers("abcb", 1).topic("t", 5, &[&[1, 2, 3], &[2, 3, 1], &[3, 1, 4]]);
    let result = planned(&cluster, &request!("drain": ["2"]));
    assert_eq!(result.after.grid("t"), [[1, 4, 3], [4, 3, 1], [3, 1, 4]]);
    assert_eq!(result.copied, 10 * GB);
}

#[test]
fn a_drained_disk_keeps_its_leaders_on_their_broker_while_there_is_room() {
    let cluster = brokers("---", 2).topic("t", 30, &[&[1], &[1]]);
    let after = planned(&cluster, &request!("drain": ["1:/d1"])).after;
    assert_eq!(after.grid("t"), [[1], [1]]);
    assert_eq!(after.levels()[..2], [0.0, 60.0]);
    let after = planned(
        &cluster,
        &request!("drain": ["1:/d1/logs"], "disk_threshold": 50),
    )
    .after;
    assert_eq!(after.levels()[..2], [0.0, 30.0]);
}

#[test]
fn a_successor_takes_the_very_positions_of_the_broker_that_it_replaces() {
    let cluster = brokers("abca", 1).topic("t", 5, &[&[1, 2], &[2, 3], &[3, 2]]);
    let after = planned(&cluster, &request!("replace": [[2, 4]])).after;
    assert_eq!(after.grid("t"), [[1, 4], [4, 3], [3, 4]]);
}

#[test]
fn a_heal_replaces_dead_brokers_and_offline_disks() {
    let mut cluster = brokers("----", 2).topic("t", 5, &[&[1, 2], &[1, 3], &[1, 4]]);
    cluster[BrokerIx(1)].dead = true;
    cluster[DiskIx(4)].state = DiskState::Offline;
    (0..2).for_each(|index| cluster.partitions[index].replicas[1].in_sync = Some(false));
    let result = planned(&cluster, &request!("heal": true));
    assert_eq!(result.after.grid("t"), [[1, 4], [1, 4], [1, 4]]);
    assert!(result.plan.moves().all(|own| own.cause == Cause::Heal));
}

#[test]
fn a_lowering_keeps_the_leader_the_in_sync_replicas_and_the_racks() {
    let mut cluster = brokers("aabc", 1).topic("t", 5, &[&[1, 2, 3], &[1, 3, 4], &[2, 4, 3]]);
    cluster.partitions[1].replicas[1].in_sync = Some(false);
    cluster.partitions[2].leader = Leader::Broker(BrokerIx(2));
    let result = planned(&cluster, &request!("replica_count": 2, "allow_lower": true));
    assert_eq!(result.after.grid("t"), [[1, 3], [1, 4], [2, 3]]);
    assert_eq!(result.copied, 0);
}

#[test]
fn a_lowering_stops_at_min_insync_replicas_and_skips_internal_topics() {
    let mut cluster = brokers("---", 1)
        .topic("__consumer_offsets", 1, &[&[1, 2, 3]])
        .topic("t", 1, &[&[1, 2, 3]]);
    cluster.topics[1].configs = Some([("min.insync.replicas".into(), "2".into())].into());
    let lengths = |request| {
        planned(&cluster, &request)
            .after
            .partitions
            .iter()
            .map(|p| p.replicas.len())
            .collect::<Vec<_>>()
    };
    assert_eq!(lengths(request!("replica_count": 1)), [3, 3]);
    assert_eq!(
        lengths(request!("replica_count": 1, "allow_lower": true)),
        [3, 2]
    );
    assert_eq!(
        lengths(request!("topic_replica_counts": {"__consumer_offsets": 2}, "allow_lower": true)),
        [2, 3]
    );
}

#[test]
fn space_that_a_lowering_frees_serves_a_raise_in_a_later_wave() {
    let cluster = brokers("--", 1)
        .topic("big", 40, &[&[1, 2]])
        .topic("small", 25, &[&[1]])
        .filled(2, 60);
    let result = planned(
        &cluster,
        &request!("topic_replica_counts": {"big": 1, "small": 2}, "allow_lower": true),
    );
    let causes: Vec<_> = result.plan.waves.iter().map(|wave| wave[0].cause).collect();
    assert_eq!(causes, [Cause::Lower, Cause::Raise]);
}

#[test]
fn balancing_leaders_reorders_as_few_as_it_can() {
    let cluster = brokers("---", 1).topic(
        "t",
        1,
        &[&[1, 2], &[1, 2], &[1, 2], &[2, 3], &[2, 3], &[1, 2]],
    );
    let result = planned(&cluster, &request!("balance_leaders": true));
    assert_eq!(result.after.counts().1, [2, 2, 2]);
    assert_eq!((result.plan.moves().count(), result.copied), (4, 0));
}

#[test]
fn a_replica_that_is_out_of_sync_is_not_made_leader() {
    let mut cluster = brokers("--", 1).topic("t", 1, &[&[1, 2], &[1, 2], &[1, 2], &[1, 2]]);
    (0..3).for_each(|index| cluster.partitions[index].replicas[1].in_sync = Some(false));
    let after = planned(&cluster, &request!("balance_leaders": true)).after;
    assert_eq!(after.grid("t"), [[1, 2], [1, 2], [1, 2], [2, 1]]);
}

#[test]
fn hot_leaders_trade_places_with_cold_ones() {
    let mut cluster = brokers("--", 1).topic("t", 1, &[&[1, 2], &[1, 2], &[2, 1], &[2, 1]]);
    for (partition, out) in cluster.partitions.iter_mut().zip([50, 50, 1, 1]) {
        partition.traffic = Some(Traffic {
            bytes_in: 0,
            bytes_out: out * MB,
        });
    }
    let result = planned(&cluster, &request!("balance_leaders": true));
    let grid = result.after.grid("t");
    assert!(
        grid[0][0] != grid[1][0] && grid[2][0] != grid[3][0],
        "{grid:?}"
    );
    assert_eq!(result.copied, 0);
}

#[test]
fn a_rebalance_repairs_racks() {
    let cluster = brokers("aabb", 1).topic("t", 5, &[&[1, 2], &[3, 4], &[2, 1], &[4, 3]]);
    let result = planned(&cluster, &request!("rebalance": true));
    assert!(
        result
            .after
            .grid("t")
            .iter()
            .all(|row| (row[0] <= 2) != (row[1] <= 2))
    );
    assert_eq!(
        (result.copied, result.after.counts().0),
        (20 * GB, vec![2; 4])
    );
}

#[test]
fn a_rebalance_moves_between_one_brokers_disks() {
    let cluster = brokers("-", 2).topic("t", 10, &[&[1], &[1], &[1], &[1]]);
    assert_eq!(
        planned(&cluster, &request!("rebalance": true))
            .after
            .levels(),
        [20.0, 20.0]
    );
}

#[test]
fn a_full_cluster_is_rebalanced_in_waves() {
    let cluster = brokers("--", 1)
        .topic("a", 30, &[&[1]])
        .topic("b", 10, &[&[2], &[2]])
        .filled(1, 60)
        .filled(2, 40);
    let result = planned(&cluster, &request!("rebalance": true));
    assert_eq!(
        (result.after.levels(), result.plan.waves.len()),
        (vec![50.0, 50.0], 2)
    );
}

#[test]
fn limits_say_what_may_move_and_where_to() {
    let cluster = brokers("-----", 1)
        .topic("a", 1, &[&[1], &[1]])
        .topic("b", 1, &[&[1]])
        .topic("c", 1, &[&[1]]);
    let request = request!("topics": "a, b", "exclude_topics": "b", "brokers": [2, 3, 4], "cordon": ["2"], "max_replicas": 1);
    assert_eq!(
        planned(&cluster, &request).after.counts().0,
        [4, 0, 1, 1, 0]
    );
}

#[test]
fn the_rest_is_planned_around_a_manual_assignment() {
    let cluster = brokers("aab", 2)
        .topic("t", 60, &[&[1]])
        .topic("u", 5, &[&[2]]);
    let request = Request {
        assignments: vec![assignment("t", 0, "2:/d2,1")],
        ..request!("replica_count": 2)
    };
    let after = planned(&cluster, &request).after;
    assert_eq!([after.grid("t"), after.grid("u")], [[[2, 1]], [[2, 3]]]);
    assert_eq!(after.levels()[..4], [60.0, 0.0, 5.0, 60.0]);
}

#[test]
fn an_imagined_broker_is_like_the_largest_and_is_marked() {
    let cluster = brokers("ab", 2).topic("t", 5, &[&[1, 2]]);
    let after = planned(
        &cluster,
        &request!("replica_count": 3, "broker_edits": [{"broker": 0, "rack": "A"}]),
    )
    .after;
    assert_eq!(after.grid("t"), [[1, 2, 0]]);
    assert_eq!(
        after
            .disks
            .iter()
            .filter(|disk| disk.hypothetical && disk.capacity == Some(100 * GB))
            .count(),
        2
    );
}

#[test]
fn without_sizes_it_plans_by_counts() {
    let mut cluster = brokers("----", 1).topic("t", 0, &[&[1, 2], &[2, 1], &[1, 2], &[2, 1]]);
    cluster.has_sizes = false;
    cluster
        .disks
        .iter_mut()
        .for_each(|disk| disk.capacity = None);
    assert_eq!(
        planned(&cluster, &request!("rebalance": true))
            .after
            .counts(),
        (vec![2; 4], vec![1; 4])
    );
}
