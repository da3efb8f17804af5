//! Parts made of cells, and what they may cost.

use oneiro_kernel::math::UVec3;
use oneiro_scene::dream::{self, Cut, Fill};
use oneiro_scene::{Form, Object, Part, VoxelEdit, Voxels};
use oneiro_space::shapes::voxels::Cells;
use oneiro_syntax::{Code, Diagnostic};

use super::parts::Slot;
use super::visuals::{Frame, euler};
use crate::check::Node;
use crate::eval::Evaluator;
use crate::findings::Outcome;
use crate::limits;

/// What one object's voxel parts have spent.
#[derive(Default)]
pub(super) struct Budget {
    cells: usize,
    work: usize,
}

impl Budget {
    pub(super) fn part<'a>(
        &mut self,
        eval: &mut Evaluator<'a, '_>,
        node: &'a Node<'a>,
        frame: &Frame,
    ) -> Outcome<Part> {
        let dream::Voxels { material, at, size, grid, chunks, rot_deg } = eval.read(node)?;
        let mut edits = Vec::new();
        let form = eval
            .run_block(node, &mut |eval, node| edit(eval, node, grid).map(|edit| edits.push(edit)))
            .and_then(|()| self.form(eval, node, Voxels { grid, edits, chunks }));
        Slot { at, rotation: euler(rot_deg), size, motion: None }
            .fill(eval, node, frame, &material, form)
    }

    fn form(&mut self, eval: &mut Evaluator, node: &Node, voxels: Voxels) -> Outcome<Form> {
        self.cells += voxels.grid.element_product() as usize;
        self.work += voxels
            .edits
            .iter()
            .map(|edit| (edit.to - edit.from).element_product() as usize)
            .sum::<usize>();
        let mut spend = |what: &str, count: usize, limit: usize| {
            let error = || {
                Diagnostic::error(
                    Code::Limit,
                    node.head(),
                    format!("{what} come to {count}; the limit is {limit}"),
                )
            };
            if count <= limit { Ok(()) } else { Err(eval.report(error())) }
        };
        spend("this part's fills and cuts", voxels.edits.len(), limits::VOXEL_EDITS)?;
        spend("the cells of this object's grids", self.cells, limits::OBJECT_VOXEL_CELLS)?;
        spend(
            "the cells that this object's fills and cuts cover",
            self.work,
            limits::OBJECT_VOXEL_WORK,
        )?;
        let quads = Cells::of(&voxels).shell().triangles.len() / 2;
        spend("this part's merged faces", quads, limits::VOXEL_QUADS)?;
        eval.require(quads > 0, node.head(), || "no cell of this part is left filled".into())?;
        let divides = voxels.chunks.is_none_or(|chunks| voxels.grid % chunks == UVec3::ZERO);
        eval.require(divides, node.span_of("chunks"), || {
            format!("`chunks` must divide the grid, {}, exactly", voxels.grid)
        })?;
        Ok(Form::Voxels(voxels))
    }
}

fn edit(eval: &mut Evaluator, node: &Node, grid: UVec3) -> Outcome<VoxelEdit> {
    let edit = if node.is::<Fill>() {
        eval.read(node).map(|Fill { from, to, shape }| VoxelEdit { fill: true, shape, from, to })?
    } else {
        eval.read(node).map(|Cut { from, to, shape }| VoxelEdit { fill: false, shape, from, to })?
    };
    let VoxelEdit { from, to, .. } = edit;
    let rule = || {
        format!("`to` must be past `from`, {from}, and within the grid, {grid}, along every axis")
    };
    eval.require(from.cmplt(to).all() && to.cmple(grid).all(), node.span_of("to"), rule)
        .map(|()| edit)
}

pub(crate) fn cell_count(object: &Object) -> usize {
    let cells = |part: &Part| {
        if let Form::Voxels(voxels) = &part.form { voxels.grid.element_product() } else { 0 }
    };
    object.parts.iter().map(cells).sum::<u32>() as usize
}
