// Generated from crates/net by `cargo xtask generate`. Do not edit.

/** How a surface is shaded, by the code in the alpha byte of a vertex's colour. */
export const FINISHES = ["toon","grain","glow","stripes","cloth","brick","wood","stone","grass","asphalt","paving"] as const;

/** What something is doing, by the code in its pose. */
export const STANCES = ["still","active","performing","airborne","swimming","sitting","cycling","skating","flying","boosting"] as const;

export type Slice = { offset: number, length: number, };

export type MeshLayout = { positions: Slice, normals: Slice, colors: Slice, accents: Slice, patterns: Slice, indices: Slice, };

export type Model = { label: string, mesh: MeshLayout, min: [number, number, number], max: [number, number, number], scale: number, };

export type Instance = { id: string, model: number, position: [number, number, number], rotation: [number, number, number, number], scale: number, };

export type Site = { kind: string, label: string | null, door: [number, number], instance: number | null, };

export type Checkpoint = { position: [number, number, number], };

export type Landmarks = { sites: Array<Site>, checkpoints: Array<Checkpoint>, vehicles: Array<number>, };

export type Stage = { size: [number, number], landmarks: Landmarks, ground: MeshLayout, paint: MeshLayout, structures: MeshLayout, water: MeshLayout, instances: Array<Instance>, };

export type Scenery = { revision: number, title: string, models: Array<Model>, stage: Stage | null, };

export type Prompt = { verb: string, command: string, instance: number | null, };

export type Speech = { instance: number, text: string, };

export type Laps = { next: number, count: number, started_s: number, last_s: number | null, best_s: number | null, };

export type Status = { paused: boolean, activity: "driving" | "passenger" | "walking" | "swimming" | "sitting", vehicle: "car" | "bicycle" | "skateboard" | "scooter" | "boat" | "plane" | null, prompts: Array<Prompt>, speech: Array<Speech>, room: number | null, boost: number | null, laps: Laps | null, };

export type Notice = { "type": "scenery", revision: number, } | { "type": "problems", reports: Array<string>, } | { "type": "status", status: Status, } | { "type": "refused", code: string, message: string, };
