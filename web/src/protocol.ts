// Generated from crates/net by `cargo xtask generate`. Do not edit.

/** How a surface is shaded, by the code in the alpha byte of a vertex's colour. */
export const FINISHES = ["toon","grain","glow","stripes","cloth","brick","wood","stone","grass","asphalt","paving"] as const;

/** What something is doing, by the code in its pose. */
export const STANCES = ["still","active","performing","airborne","swimming","sitting","cycling","skating","flying","boosting"] as const;

export type Bone = "root" | "spine" | "left_hip" | "left_knee" | "left_ankle" | "left_shoulder" | "left_elbow" | "right_hip" | "right_knee" | "right_ankle" | "right_shoulder" | "right_elbow";

export type Cutaway = "roof" | "front" | "back" | "left" | "right";

export type Slice = { offset: number, length: number, };

export type MeshLayout = { positions: Slice, normals: Slice, colors: Slice, accents: Slice, patterns: Slice, indices: Slice, };

export type Drive = { "type": "spin", rate: number, } | { "type": "roll", rate: number, } | { "type": "swing", angle: number, rate: number, phase: number, } | { "type": "stride", angle: number, rate: number, phase: number, } | { "type": "open", angle: number, radius: number, };

export type Hinge = { pivot: [number, number, number], axis: [number, number, number], drive: Drive, };

export type Part = { joint?: number, hinge?: Hinge, night?: [number, number, number], cutaway?: Cutaway, zone?: number, };

export type Joint = { parent: number | null, pivot: [number, number, number], bone: Bone | null, hinge: Hinge | null, };

export type Lamp = { at: [number, number, number], radius: number, color: [number, number, number], };

export type Emitter = { at: [number, number, number], rate: number, };

export type Room = { at: [number, number, number], size: [number, number, number], };

export type Model = { label: string, mesh: MeshLayout, min: [number, number, number], max: [number, number, number], scale: number, parts: Array<Part>, joints: Array<Joint>, lamp: Lamp | null, emitter: Emitter | null, room: Room | null, pieces: Array<Model>, };

export type Water = { flow: [number, number], wave_speed: number, wave_damping: number, wave_strength: number, };

export type Flap = { angle: number, rate: number, };

export type Instance = { id: string, model: number, position: [number, number, number], rotation: [number, number, number, number], scale: number, at_rest: boolean, flap: Flap | null, };

export type Site = { kind: string, label: string | null, door: [number, number], instance: number | null, };

export type Checkpoint = { position: [number, number, number], };

export type Landmarks = { sites: Array<Site>, checkpoints: Array<Checkpoint>, vehicles: Array<number>, boats: Array<number>, };

export type Stage = { size: [number, number], landmarks: Landmarks, ground: MeshLayout, paint: MeshLayout, structures: MeshLayout, water: MeshLayout, waters: Array<Water>, instances: Array<Instance>, };

export type Scenery = { revision: number, title: string, models: Array<Model>, stage: Stage | null, };

export type Prompt = { verb: string, command: string, instance: number | null, };

export type Speech = { instance: number, text: string, };

export type Laps = { next: number, count: number, started_s: number, last_s: number | null, best_s: number | null, };

export type Choice = { label: string, command: string, refusal: string | null, };

export type Row = { title: string, detail: string, choices: Array<Choice>, };

export type Section = { title: string, note: string, 
/**
 * For a market: where its counter is, and whether the player is at it.
 */
position: [number, number, number] | null, is_near: boolean, rows: Array<Row>, };

export type Pages = { shop: Array<Section>, work: Array<Section>, bag: Array<Section>, business: Array<Section>, };

export type Wallet = { credits: number, satiety: number, 
/**
 * What is in the bag, with any cargo and supplies.
 */
load: number, capacity: number, pages: Pages, };

export type Occupation = { kind: "work" | "delivery" | "repair" | "social", doing: string, progress: number | null, waiting: string | null, destination: [number, number, number] | null, };

export type Scoreboard = { kind: "football" | "basketball", 
/**
 * None on a ground with no teams.
 */
period: "ready" | "playing" | "resting" | "finished" | null, round: number, home: number, away: number, practice: number, score_to: number, seconds_left: number, charge: number | null, true_charges: [number, number] | null, ball: number, target: [number, number, number], };

export type Status = { paused: boolean, activity: "driving" | "passenger" | "walking" | "swimming" | "sitting", vehicle: "car" | "bicycle" | "skateboard" | "scooter" | "boat" | "plane" | null, prompts: Array<Prompt>, speech: Array<Speech>, room: number | null, boost: number | null, laps: Laps | null, wallet: Wallet | null, occupation: Occupation | null, scoreboard: Scoreboard | null, };

export type Series = { label: string, values: Array<number>, };

export type Chart = { 
/**
 * When each sample was taken.
 */
seconds: Array<number>, 
/**
 * The player, the townspeople together, and then each market.
 */
money: Array<Series>, 
/**
 * Each good, on all the shelves together.
 */
stock: Array<Series>, };

export type Notice = { "type": "scenery", revision: number, } | { "type": "problems", reports: Array<string>, } | { "type": "status", status: Status, } | { "type": "refused", code: string, message: string, };
