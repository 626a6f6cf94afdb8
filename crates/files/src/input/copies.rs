//! Gathering and merging the levels that are the same puzzle.

use std::collections::{HashMap, HashSet};

use pushpack_core::duplicates;
use pushpack_format::{Losses, Part};

use crate::Item;

/// A level, and those after it that are the same puzzle.
#[derive(Debug)]
#[non_exhaustive]
pub struct Copies {
    /// Where the puzzle first appears.
    pub first: Item,
    /// Where it appears again.
    pub later: Vec<Item>,
}

/// Every one of `items`, in the order in which each puzzle first appears.
pub fn group_copies(items: impl Iterator<Item = Item>) -> Vec<Copies> {
    let mut groups: Vec<Copies> = Vec::new();
    let mut indices = HashMap::new();
    for item in items.map(Item::without_source) {
        let key = duplicates::key(&item.level, item.collection());
        let index = key.map(|key| *indices.entry(key).or_insert(groups.len()));
        match index.and_then(|index| groups.get_mut(index)) {
            Some(group) => group.later.push(item),
            None => groups.push(Copies {
                first: item,
                later: Vec::new(),
            }),
        }
    }
    groups
}

/// The first copy of each puzzle, with what the later ones know. The rest is added to `dropped`.
pub fn merge_copies(groups: Vec<Copies>, dropped: &mut Losses) -> Vec<Item> {
    // A collection that has nothing but copies leaves its name and its licence with the first.
    let firsts = groups.iter().map(|group| group.first.collection());
    let mut credited: HashSet<_> = HashSet::<_>::from_iter(firsts)
        .into_iter()
        .cloned()
        .collect();
    let merge = |Copies { mut first, later }| {
        dropped.add(Part::Duplicate, later.len());
        let own = &first.input.collection;
        let copies = Vec::from_iter(later.into_iter().map(|mut copy: Item| {
            let other = &copy.input.collection;
            if other != own {
                first.level.inherit(own, false);
                copy.level.inherit(other, credited.insert(other.clone()));
            }
            copy.level
        }));
        if !copies.is_empty() {
            *dropped += &duplicates::merge_all(&mut first.level, &copies);
        }
        first
    };
    groups.into_iter().map(merge).collect()
}
