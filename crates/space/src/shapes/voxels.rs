//! Parts made of cells.

use oneiro_kernel::math::{DVec3, UVec3};
use oneiro_scene::dream::VoxelShape;
use oneiro_scene::{VoxelEdit, Voxels};

use super::Shell;

/// Which cells of a grid are full.
pub struct Cells {
    grid: UVec3,
    full: Vec<bool>,
}

impl Cells {
    pub fn of(voxels: &Voxels) -> Self {
        let mut cells =
            Self { grid: voxels.grid, full: vec![false; voxels.grid.element_product() as usize] };
        for edit in &voxels.edits {
            for cell in between(edit.from, edit.to).filter(|&cell| covers(edit, cell)) {
                let index = cells.index(cell);
                cells.full[index] = edit.fill;
            }
        }
        cells
    }

    /// The cells whose centres are inside a shell: those with an odd number of its faces before
    /// them along X.
    pub(super) fn inside(shell: &Shell, grid: UVec3) -> Self {
        // Rays start off centre, so that none runs along an edge of a symmetrical shape.
        const SKEW: DVec3 = DVec3::new(0.5, 0.500_013, 0.500_029);
        let mut cells = Self { grid, full: vec![false; grid.element_product() as usize] };
        for triangle in &shell.triangles {
            let [a, b, c] =
                triangle.map(|index| (shell.points[index as usize] + 0.5) * grid.as_dvec3() - SKEW);
            let (first, last) =
                (a.min(b).min(c).ceil().as_uvec3(), a.max(b).max(c).ceil().as_uvec3().min(grid));
            for row in between(first.with_x(0), last.with_x(1)) {
                let ray = row.as_dvec3();
                let weights = DVec3::from(
                    [(b, c), (c, a), (a, b)].map(|(from, to)| (from - ray).cross(to - ray).x),
                );
                let weights = weights / weights.element_sum();
                if weights.cmpge(DVec3::ZERO).all() {
                    let hit = weights.dot(DVec3::new(a.x, b.x, c.x)).ceil() as u32;
                    let start = cells.index(row);
                    cells.full[start..][..grid.x as usize]
                        .iter_mut()
                        .skip(hit as usize)
                        .for_each(|is_full| *is_full ^= true);
                }
            }
        }
        cells
    }

    /// Of the equal blocks that the grid is cut into, the corners of those that have a full cell.
    pub(super) fn full_blocks(&self, chunks: UVec3) -> impl Iterator<Item = (UVec3, UVec3)> {
        let size = self.grid / chunks;
        let blocks =
            between(UVec3::ZERO, chunks).map(move |chunk| (chunk * size, (chunk + 1) * size));
        blocks.filter(|&(from, to)| between(from, to).any(|cell| self.is_full(cell)))
    }

    /// The outer faces, merged into as few rectangles as a greedy sweep finds: two triangles each.
    pub fn shell(&self) -> Shell {
        let mut shell = Shell::default();
        for axis in 0..3 {
            for layer in 0..self.grid[axis] {
                self.sweep(axis, layer, false, &mut shell);
                self.sweep(axis, layer, true, &mut shell);
            }
        }
        shell
    }

    /// Adds the faces of one layer that look forwards, or backwards, along an axis.
    fn sweep(&self, axis: usize, layer: u32, forwards: bool, shell: &mut Shell) {
        let [out, across, up] = [0, 1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3]);
        let cell = |x: u32, y: u32| out * layer + across * x + up * y;
        let shows = |cell: UVec3| {
            let beyond = if forwards { cell + out } else { cell.wrapping_sub(out) };
            self.is_full(cell) && !self.is_full(beyond)
        };
        // A row is at most 32 cells, one bit each.
        let row =
            |y| (0..self.grid.dot(across)).filter(|&x| shows(cell(x, y))).map(|x| 1_u64 << x).sum();
        let mut rows: Vec<u64> = (0..self.grid.dot(up)).map(row).collect();

        for bottom in 0..rows.len() {
            while rows[bottom] != 0 {
                let left = rows[bottom].trailing_zeros();
                let right = left + (rows[bottom] >> left).trailing_ones();
                let run = (1 << right) - (1 << left);
                let top =
                    bottom + rows[bottom..].iter().take_while(|&&row| row & run == run).count();
                rows[bottom..top].iter_mut().for_each(|row| *row &= !run);

                let mut corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
                    .map(|(x, y)| self.unit_point(cell(x, y as u32) + out * u32::from(forwards)));
                if !forwards {
                    corners.reverse();
                }
                shell.face(&corners);
            }
        }
    }

    fn unit_point(&self, corner: UVec3) -> DVec3 {
        corner.as_dvec3() / self.grid.as_dvec3() - 0.5
    }

    fn is_full(&self, cell: UVec3) -> bool {
        cell.cmplt(self.grid).all() && self.full[self.index(cell)]
    }

    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.grid.y + cell.y) * self.grid.x + cell.x) as usize
    }
}

fn between(from: UVec3, to: UVec3) -> impl Iterator<Item = UVec3> {
    (from.z..to.z).flat_map(move |z| {
        (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| UVec3::new(x, y, z)))
    })
}

fn covers(edit: &VoxelEdit, cell: UVec3) -> bool {
    let share = || ((cell - edit.from).as_dvec3() + 0.5) / (edit.to - edit.from).as_dvec3();
    edit.shape == VoxelShape::Box || (share() * 2.0 - 1.0).length_squared() <= 1.0
}
