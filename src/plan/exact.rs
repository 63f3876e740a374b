//! Tries every layout of a small problem, where the local search found none within the limits.

use super::{layout::Layout, vacancy::Vacancy};

const MOST_SLOTS: usize = 300;
const MOST_STEPS: u32 = 400_000;

pub enum Exact<'a> {
    Found(Box<Layout<'a>>),
    /// No layout is within the limits.
    Impossible,
    Unknown,
}

/// `layout` has only its fixed slots filled. A layout within the limits must also be `is_usable`.
pub fn exhaust<'a>(layout: Layout<'a>, is_usable: impl Fn(&Layout) -> bool) -> Exact<'a> {
    let demand = layout.demand;
    let mut order: Vec<_> = demand.open_slots().take(MOST_SLOTS + 1).collect();
    if order.len() > MOST_SLOTS {
        return Exact::Unknown;
    }
    // Copies are the likeliest not to fit, and the earlier that shows, the more is skipped.
    order.sort_by_key(|&slot| demand.slots[slot].start.is_some());
    let mut walk = Walk {
        layout,
        order,
        steps: 0,
        is_complete: true,
    };
    match walk.fill(0, &is_usable) {
        true => Exact::Found(Box::new(walk.layout)),
        false if walk.is_complete => Exact::Impossible,
        false => Exact::Unknown,
    }
}

struct Walk<'a> {
    layout: Layout<'a>,
    order: Vec<usize>,
    steps: u32,
    /// Whether everything passed over so far breaks a limit.
    is_complete: bool,
}

impl Walk<'_> {
    fn fill(&mut self, depth: usize, is_usable: &impl Fn(&Layout) -> bool) -> bool {
        let Some(&slot) = self.order.get(depth) else {
            self.steps += 10 * depth as u32;
            self.is_complete = false;
            return is_usable(&self.layout);
        };
        let (layout, slots) = (&self.layout, &self.layout.demand.slots);
        let budget = layout
            .site
            .goal
            .max_move
            .map_or(f64::INFINITY, |bytes| bytes as f64);
        // Two like slots of one part give the same layouts in either order.
        let twin = depth.checked_sub(1).map(|before| self.order[before]);
        let twin = twin.filter(|&twin| {
            (slots[twin].part, slots[twin].scope) == (slots[slot].part, slots[slot].scope)
                && slots[slot].start.is_none()
        });
        let after = twin
            .and_then(|twin| layout.at[twin])
            .filter(|_| !layout.demand.part_of(slot).is_movable);
        let vacancy = Vacancy::new(layout, slot);
        let mut seats: Vec<_> = vacancy
            .all_seats()
            .filter(|seat| {
                Some(seat.disk) > after
                    && layout.overflow(seat) == 0.0
                    && !layout.is_at_most_replicas(seat.broker, seat.is_arrival)
                    && (!seat.is_copy || layout.copied + seat.bytes <= budget)
            })
            .collect();
        seats.sort_by_key(|seat| seat.is_copy != slots[slot].start.is_none());
        self.steps += 1 + layout.disks.len() as u32 / 16;
        for seat in seats {
            if self.steps > MOST_STEPS {
                self.is_complete = false;
                return false;
            }
            self.layout.put(slot, seat.disk);
            if self.fill(depth + 1, is_usable) {
                return true;
            }
            self.layout.lift(slot);
        }
        false
    }
}
