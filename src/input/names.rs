//! Topic names and paths, each stored once.

use rustc_hash::FxHashMap;
use std::{ops::Index, rc::Rc};

/// Numbers each distinct name, so that millions of facts share it.
#[derive(Default)]
pub struct Names {
    names: Vec<Rc<str>>,
    numbers: FxHashMap<Rc<str>, u32>,
    /// Names mostly come in runs.
    last: u32,
}

impl Names {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn find(&mut self, name: &str) -> Option<u32> {
        if **self.names.get(self.last as usize)? != *name {
            self.last = *self.numbers.get(name)?;
        }
        Some(self.last)
    }

    pub fn add(&mut self, name: &str) -> u32 {
        let (name, number) = (Rc::<str>::from(name), self.names.len() as u32);
        self.numbers.insert(name.clone(), number);
        self.names.push(name);
        number
    }

    /// Puts the names in order for good. Gives each one's new number, by its old one.
    pub fn sort(&mut self) -> Vec<u32> {
        self.names.sort_unstable();
        let mut renumbered = vec![0; self.names.len()];
        for (new, name) in self.names.iter().enumerate() {
            renumbered[self.numbers[name] as usize] = new as u32;
        }
        self.numbers = FxHashMap::default();
        renumbered
    }
}

impl Index<u32> for Names {
    type Output = str;

    fn index(&self, number: u32) -> &str {
        &self.names[number as usize]
    }
}
