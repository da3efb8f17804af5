import { Vector3 } from "three/webgpu";
import type { Lens } from "../camera/lens";
import type { Scoreboard } from "../protocol";
import type { Sight } from "./guide";
import { Waypoint } from "./waypoint";

const mouth = new Vector3();

/** Every marker that hangs in the picture. */
export class Waypoints {
  private readonly checkpoint = new Waypoint("waypoint", 24);
  private readonly destination = new Waypoint("destination", 34);
  private readonly target = new Waypoint("target", 26);
  private readonly ball = new Waypoint("ball", 9);

  place({ guide, followed, goal, destination }: Sight, board: Scoreboard | null, lens: Lens): void {
    const player = followed.pose.position;
    this.checkpoint.place(goal, player, lens);
    this.destination.place(destination, player, lens);
    // The ball until the player has it, and then where to put it.
    const ball = board?.charge === null ? guide.placements[board.ball]?.pose.position : undefined;
    this.ball.place(ball, player, lens);
    this.target.place(board && !ball ? mouth.fromArray(board.target) : undefined, player, lens);
  }
}
