// Generated from crates/net by `cargo xtask generate`. Do not edit.

/** How a surface is shaded, by the code in the alpha byte of a vertex's colour. */
export const FINISHES = ["toon","grain","glow","stripes","cloth","brick","wood","stone","grass","asphalt","paving"] as const;

export type Slice = { offset: number, length: number, };

export type MeshLayout = { positions: Slice, normals: Slice, colors: Slice, accents: Slice, patterns: Slice, indices: Slice, };

export type Model = { label: string, mesh: MeshLayout, min: [number, number, number], max: [number, number, number], scale: number, };

export type Instance = { id: string, model: number, position: [number, number, number], rotation: [number, number, number, number], scale: number, };

export type Stage = { size: [number, number], ground: MeshLayout, paint: MeshLayout, structures: MeshLayout, water: MeshLayout, instances: Array<Instance>, };

export type Scenery = { revision: number, title: string, models: Array<Model>, stage: Stage | null, };

export type Notice = { "type": "scenery", revision: number, } | { "type": "problems", reports: Array<string>, } | { "type": "refused", code: string, message: string, };
