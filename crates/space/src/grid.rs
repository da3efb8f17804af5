use rustc_hash::FxHashMap;

use crate::plane::Area;

/// Finds things by where they are on the map. Empty cells cost nothing.
pub struct Grid<T> {
    cell_size: f64,
    items: Vec<T>,
    /// Looked up, and never iterated.
    cells: FxHashMap<(i32, i32), Vec<u32>>,
}

impl<T> Grid<T> {
    pub fn new(cell_size: f64, items: impl IntoIterator<Item = (Area, T)>) -> Self {
        let mut grid = Self { cell_size, items: Vec::new(), cells: FxHashMap::default() };
        items.into_iter().for_each(|(area, item)| grid.insert(area, item));
        grid
    }

    pub fn insert(&mut self, area: Area, item: T) {
        for cell in cells_of(area, self.cell_size) {
            self.cells.entry(cell).or_default().push(self.items.len() as u32);
        }
        self.items.push(item);
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Everything that may overlap an area. What spans several cells may come more than once.
    pub fn near(&self, area: Area) -> impl Iterator<Item = &T> {
        self.indexes(area).map(|index| &self.items[index as usize])
    }

    /// The same, with each item once.
    pub fn distinct_near(&self, area: Area) -> impl Iterator<Item = &T> {
        let mut indexes: Vec<_> = self.indexes(area).collect();
        indexes.sort_unstable();
        indexes.dedup();
        indexes.into_iter().map(|index| &self.items[index as usize])
    }

    fn indexes(&self, area: Area) -> impl Iterator<Item = u32> {
        cells_of(area, self.cell_size).filter_map(|cell| self.cells.get(&cell)).flatten().copied()
    }
}

fn cells_of(area: Area, cell_size: f64) -> impl Iterator<Item = (i32, i32)> {
    let [first, last] = [area.min, area.max].map(|corner| (corner / cell_size).floor().as_ivec2());
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (x, y)))
}
