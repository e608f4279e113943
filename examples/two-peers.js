// Two peers push balls through one pile of crates, over a link that delays and reorders their
// messages. Neither waits for the other, and both end with one hash.
//   node examples/two-peers.js
import console from "node:console";
import process from "node:process";
import { World } from "aplomb";
import { Random } from "aplomb/math";
import { Replay, Rollback } from "aplomb/rollback";

const STEPS = 300;
const PLAYERS = ["ann", "bo"];

function makeWorld() {
  const balls = PLAYERS.map((name, i) => ({
    name,
    shape: { type: "sphere", radius: 0.5 },
    position: [6 * i - 3, 0.5, 0],
    mass: 50,
  }));
  const crates = Array.from({ length: 12 }, (_, i) => ({
    shape: { type: "box", size: [0.5, 0.5, 0.5] },
    position: [0, 0.25 + 0.5 * Math.floor(i / 4), 0.55 * (i % 4) - 0.8],
    mass: 2,
  }));
  return new World({ bodies: [{ type: "static", shape: { type: "plane" } }, ...balls, ...crates] });
}

const steer = (world) => (inputs) => {
  for (const name of PLAYERS) {
    const { x, z } = inputs[name];
    world.body(name).applyForce([300 * x, 0, 300 * z]);
  }
};

/** One direction. A message takes 2 to 12 ticks, so a later one often overtakes it. */
class Link {
  #random;
  #inFlight = [];

  constructor(seed) {
    this.#random = new Random(seed);
  }

  send(tick, message) {
    this.#inFlight.push({ due: tick + this.#random.between(2, 12), text: JSON.stringify(message) });
  }

  receive(tick) {
    const arrived = this.#inFlight.filter(({ due }) => due <= tick);
    this.#inFlight = this.#inFlight.filter(({ due }) => due > tick);
    return arrived.map(({ text }) => JSON.parse(text));
  }
}

class Peer {
  world = makeWorld();
  repeated = 0;
  #random;
  #stick = { x: 0, z: 0 };

  constructor(name, seed, incoming, outgoing) {
    Object.assign(this, { name, incoming, outgoing });
    this.#random = new Random(seed);
    this.game = new Rollback(this.world, {
      players: PLAYERS,
      idle: { x: 0, z: 0 },
      apply: steer(this.world),
      onDesync: ({ step }) => console.error(`${name}: out of step since ${step}`),
      record: true,
    });
  }

  tick(tick) {
    const { game, name } = this;
    for (const { player, step, input, confirmed } of this.incoming.receive(tick)) {
      game.input(player, step, input);
      game.compare(confirmed);
    }
    if (game.stepCount === STEPS || game.mustWait) {
      this.repeated += game.catchUp();
      return;
    }
    const [step, input] = [game.stepCount, this.#readStick()];
    game.input(name, step, input);
    this.outgoing.send(tick, { player: name, step, input, confirmed: game.confirmed });
    this.repeated += game.step();
  }

  /** Now and then, the player turns roughly toward the crates. */
  #readStick() {
    if (this.#random.between(0, 10) < 1) {
      const [x, , z] = this.world.body(this.name).position;
      this.#stick = { x: -Math.sign(x), z: this.#random.between(-1, 1) - Math.sign(z) };
    }
    return this.#stick;
  }
}

const [toAnn, toBo] = [new Link(1), new Link(2)];
const peers = [new Peer("ann", 3, toAnn, toBo), new Peer("bo", 4, toBo, toAnn)];
for (let tick = 0; peers.some(({ game }) => game.confirmed.step < STEPS); tick++) {
  for (const peer of peers) peer.tick(tick);
}
for (const { name, world, repeated } of peers) {
  console.log(
    `${name}: hash ${world.hash()} at step ${world.stepCount}, with ${repeated} steps taken again`,
  );
}

const world = makeWorld();
const replay = new Replay(
  world,
  JSON.parse(JSON.stringify(peers[0].game.recording())),
  steer(world),
);
while (!replay.done) replay.step();
console.log(`replay: hash ${world.hash()} at step ${world.stepCount}`);

if (replay.desync || peers.some((peer) => peer.game.desync || peer.world.hash() !== world.hash())) {
  process.exitCode = 1;
}
