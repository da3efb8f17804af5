//! What an object comes apart into.

use indexmap::IndexMap;
use oneiro_kernel::math::UVec3;
use oneiro_scene::dream::VoxelShape;
use oneiro_scene::{Form, Object, Part, VoxelEdit, Voxels};

use super::voxels::Cells;

/// The parts of each piece: a fragment, a chunk of voxels, or a loose part. What stays standing when
/// its zones are gone is in none.
pub fn pieces(object: &Object) -> Vec<Vec<Part>> {
    let mut pieces: IndexMap<_, Vec<Part>> = IndexMap::new();
    for part in object.parts.iter().filter(|part| object.is_destructible() || part.zone.is_some()) {
        for (chunk, portion) in chunks(part).into_iter().enumerate() {
            pieces
                .entry((part.fragment.as_ref().unwrap_or(&part.id), chunk))
                .or_default()
                .push(portion);
        }
    }
    pieces.into_values().collect()
}

/// The part with all but one block of its grid cut away, for each block that is not empty.
fn chunks(part: &Part) -> Vec<Part> {
    let Form::Voxels(voxels @ Voxels { grid, chunks: Some(chunks), .. }) = &part.form else {
        return vec![part.clone()];
    };
    let cut = |from, to| VoxelEdit { fill: false, shape: VoxelShape::Box, from, to };
    let alone = |(from, to): (UVec3, UVec3)| {
        let sides = UVec3::AXES.into_iter().flat_map(|axis| {
            [cut(UVec3::ZERO, grid - axis * (grid - from)), cut(axis * to, *grid)]
        });
        let edits = voxels.edits.iter().cloned().chain(sides).collect();
        Part { form: Form::Voxels(Voxels { grid: *grid, edits, chunks: None }), ..part.clone() }
    };
    Cells::of(voxels).full_blocks(*chunks).map(alone).collect()
}
