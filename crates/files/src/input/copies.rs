//! Gathering the levels that are the same puzzle.

use std::collections::HashMap;

use pushpack_core::duplicates;

use super::Item;

/// A level, and those after it that are the same puzzle.
pub struct Copies {
    pub first: Item,
    pub later: Vec<Item>,
}

/// Every one of `items`, in the order in which each puzzle first appears.
pub fn group_copies(items: impl Iterator<Item = Item>) -> Vec<Copies> {
    let mut groups: Vec<Copies> = Vec::new();
    let mut indices = HashMap::new();
    for item in items.map(Item::without_source) {
        let key = duplicates::key(&item.level, &item.file.collection);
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
