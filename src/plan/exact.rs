//! Tries every way to fill a few slots, where the local search falls short.

use super::{
    layout::{Layout, Seat},
    vacancy::Vacancy,
};

pub const MOST_SLOTS: usize = 300;

pub enum Exact<'a> {
    Found(Box<Layout<'a>>),
    /// Nothing is within the limits.
    Impossible,
    Unknown,
}

pub struct Puzzle<'p> {
    /// The empty slots to fill, the hardest first.
    pub slots: &'p [usize],
    /// A level that no copy of any size above 0 may take its disk past, besides the limits.
    pub peak: f64,
    pub is_usable: &'p dyn Fn(&Layout) -> bool,
    /// Bounds the work: about one for each seat that is looked at.
    pub steps: usize,
}

impl Puzzle<'_> {
    pub fn solve<'a>(&self, layout: Layout<'a>) -> Exact<'a> {
        if self.slots.len() > MOST_SLOTS {
            return Exact::Unknown;
        }
        let mut walk = Walk {
            layout,
            puzzle: self,
            steps: 0,
            is_complete: true,
        };
        match walk.fill(0) {
            true => Exact::Found(Box::new(walk.layout)),
            false if walk.is_complete => Exact::Impossible,
            false => Exact::Unknown,
        }
    }
}

struct Walk<'a, 'p> {
    layout: Layout<'a>,
    puzzle: &'p Puzzle<'p>,
    steps: usize,
    /// Whether everything passed over so far breaks a limit.
    is_complete: bool,
}

impl Walk<'_, '_> {
    fn fill(&mut self, depth: usize) -> bool {
        let Some(&slot) = self.puzzle.slots.get(depth) else {
            self.steps += 100 * depth;
            self.is_complete = false;
            return (self.puzzle.is_usable)(&self.layout);
        };
        self.steps += 8 + self.layout.disks.len();
        for seat in self.seats(depth) {
            if self.steps > self.puzzle.steps {
                self.is_complete = false;
                return false;
            }
            self.layout.put(slot, seat.disk);
            if self.fill(depth + 1) {
                return true;
            }
            self.layout.lift(slot);
        }
        false
    }

    /// The seats that fit: those that need no copy first, then the tightest.
    fn seats(&self, depth: usize) -> Vec<Seat> {
        let (layout, puzzle) = (&self.layout, self.puzzle);
        let (site, slots, slot) = (layout.site, &layout.demand.slots, puzzle.slots[depth]);
        // Two like slots of one part give the same layouts in either order.
        let is_twin =
            |&twin: &usize| slots[twin] == slots[slot] && !layout.demand.part_of(slot).is_movable;
        let after = depth
            .checked_sub(1)
            .map(|before| puzzle.slots[before])
            .filter(is_twin)
            .and_then(|twin| layout.at[twin]);
        let spare = |seat: &Seat| {
            let (own, load) = (
                site.disks[seat.disk.index()],
                layout.disks[seat.disk.index()],
            );
            own.limit.min(puzzle.peak * own.capacity) - load.used - seat.bytes
        };
        let fits = |seat: &Seat| {
            Some(seat.disk) > after
                && layout.fits(seat)
                && (puzzle.peak.is_infinite() || seat.bytes == 0.0 || spare(seat) >= 0.0)
        };
        let mut seats: Vec<_> = Vacancy::new(layout, slot)
            .all_seats()
            .filter(fits)
            .collect();
        seats.sort_by(|a, b| {
            a.is_copy
                .cmp(&b.is_copy)
                .then(spare(a).total_cmp(&spare(b)))
        });
        seats
    }
}
