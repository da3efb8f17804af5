use std::hash::Hash;

use indexmap::IndexSet;

/// Some things, and all that they lead to in any number of steps, nearest first.
pub(crate) fn closure<T: Copy + Eq + Hash>(
    starts: impl IntoIterator<Item = T>,
    mut onward: impl FnMut(T) -> Vec<T>,
) -> IndexSet<T> {
    let (mut reached, mut next) = (IndexSet::from_iter(starts), 0);
    while let Some(&here) = reached.get_index(next) {
        reached.extend(onward(here));
        next += 1;
    }
    reached
}
