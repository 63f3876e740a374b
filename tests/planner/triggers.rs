//! `--auto`: when it acts, and when it waits.

use crate::{request, support::*};
use reseat::{
    cluster::{BrokerIx, Cluster},
    pipeline::{self, Loaded},
};
use std::sync::Arc;

fn moves(now: &Cluster, earlier: Option<&Cluster>, trigger: &str) -> usize {
    let loaded = Loaded {
        earlier: earlier.cloned().map(Arc::new),
        ..loaded(now)
    };
    passed(pipeline::run(
        &loaded,
        &request!("auto": trigger),
        &mut |_| {},
    ))
    .plan
    .moves()
    .count()
}

#[test]
fn each_trigger_acts_only_where_it_holds() {
    let even = brokers("--", 1).topic("t", 10, &[&[1], &[2], &[1], &[2]]);
    let uneven = brokers("--", 1).topic("t", 10, &[&[1], &[2], &[1], &[1]]);
    let empty = brokers("--", 1).topic("t", 10, &[&[1], &[1], &[1], &[1]]);
    assert_eq!(
        [&even, &uneven, &empty].map(|cluster| moves(cluster, None, "empty-broker")),
        [0, 0, 2]
    );
    assert_eq!(
        [&even, &uneven, &empty].map(|cluster| moves(cluster, None, "uneven-load")),
        [0, 1, 2]
    );
}

#[test]
fn a_broker_is_healed_only_after_the_grace_period() {
    let at = |seconds, is_dead| {
        let mut cluster = brokers("---", 1).topic("t", 10, &[&[1, 2], &[1, 2]]);
        cluster[BrokerIx(1)].dead = is_dead;
        Cluster {
            taken_at: Some(seconds),
            ..cluster
        }
    };
    let now = at(10_000, true);
    assert_eq!(moves(&now, None, "uneven-load"), 0);
    assert_eq!(moves(&now, Some(&at(9_000, true)), "uneven-load"), 0);
    assert_eq!(moves(&now, Some(&at(1_000, false)), "uneven-load"), 0);
    assert_eq!(moves(&now, Some(&at(1_000, true)), "uneven-load"), 2);
}
