import { COLORS } from "./style.ts";
import { TRACK } from "./timeline.ts";

/** Runs in the report's page. It reads each player's poses from its canvas. */
export const PLAYER_SCRIPT = `
for (const section of document.querySelectorAll("section")) {
  const find = (selector) => section.querySelector(selector);
  const [canvas, slider, button, timeline] = ["canvas", "input", ".play", ".timeline"].map(find);
  const take = JSON.parse(canvas.dataset.take);
  const { frames, poses, arc, height } = take;
  const pen = canvas.getContext("2d");
  const whole = [+slider.min, +slider.max];
  let [frame, angle, tilt, range, request] = [+slider.value, take.angle, 0.2, whole, 0];
  const top = poses.reduce((highest, pose) => Math.max(highest, pose[1]), 0) + 0.7 * height;
  const span = Math.min(Math.max(top, 1.2 * height), 2.2 * height);

  function draw() {
    const next = Math.max(0, frames.findIndex((one) => one >= frame));
    const last = Math.max(0, next - 1);
    const blend = (frame - frames[last]) / (frames[next] - frames[last] || 1);
    const pose = poses[last].map((value, i) => value + (poses[next][i] - value) * blend);
    const [x, y, z] = pose;
    const [width, tall] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width * devicePixelRatio, tall * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineCap = pen.lineJoin = "round";
    const scale = (0.82 * tall) / span;
    const lift = Math.max(0, y + 0.7 * height - span);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const place = ([px, py, pz]) => {
      const near = (pz - z) * cos - (px - x) * sin;
      const up = (py - lift - span / 2) * Math.cos(tilt) - near * Math.sin(tilt);
      return [width / 2 + ((px - x) * cos + (pz - z) * sin) * scale, 0.46 * tall - up * scale];
    };
    const line = (points, color, weight, dash = []) => {
      pen.beginPath();
      points.forEach((point, i) => point && pen[points[i - 1] ? "lineTo" : "moveTo"](...place(point)));
      Object.assign(pen, { strokeStyle: color, lineWidth: weight }).setLineDash(dash);
      pen.stroke();
    };
    const disc = (point, radius, fill, stroke) => {
      pen.beginPath();
      pen.arc(...place(point), radius, 0, 7);
      Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: 2 }).setLineDash([]);
      pen.fill();
      pen.stroke();
    };
    const joint = (i) => [x + pose[3 * i], y + pose[3 * i + 1], z + pose[3 * i + 2]];

    const [cell, reach] = [height / 3, 2 * height];
    const [gridX, , gridZ] = take.floorVelocity.map((speed, axis) => {
      const moved = (speed * frame) / take.fps;
      return moved + Math.round((pose[axis] - moved) / cell) * cell;
    });
    for (let at = -reach; at <= reach; at += cell) {
      line([[gridX + at, 0, gridZ - reach], [gridX + at, 0, gridZ + reach]], "#e1e5ec", 1);
      line([[gridX - reach, 0, gridZ + at], [gridX + reach, 0, gridZ + at]], "#e1e5ec", 1);
    }
    for (const [from, to] of take.sticks) {
      line([from, to].map(joint).map(([px, , pz]) => [px, 0, pz]), "#d3d8e1", 4);
    }
    const isNear = (_, i) => Math.abs(frames[i] - frame) < 1.5 * take.fps;
    line(poses.filter(isNear), "${COLORS.path}", 1.5);
    line(arc.filter(isNear), "${COLORS.arc}", 2, [5, 5]);
    for (const [from, to, color] of take.sticks) line([joint(from), joint(to)], color, 3.5);
    if (take.head) disc(joint(take.head[0]), take.head[1] * scale, "#fff", "${COLORS.body}");
    disc(pose, 6, "${COLORS.path}", "#fff");

    slider.value = frame;
    find("output").value = "frame " + Math.round(frame) + ", " + (frame / take.fps).toFixed(2) + " s";
    find(".now").setAttribute("x", ${TRACK.left - 1} + (${TRACK.width} * (frame + 0.5)) / take.frameCount);
  }

  function pause() {
    request = cancelAnimationFrame(request);
    button.textContent = "Play";
  }
  function seek(to) {
    pause();
    [frame, range] = [Math.min(Math.max(to, whole[0]), whole[1]), whole];
    draw();
  }
  function play(before) {
    button.textContent = "Pause";
    request = requestAnimationFrame((now) => {
      frame += (Math.min(now - (before ?? now), 100) / 1000) * take.fps * find("select").value;
      if (frame > range[1]) frame = range[0];
      draw();
      play(now);
    });
  }

  button.onclick = () => (request ? pause() : play());
  slider.oninput = () => seek(+slider.value);
  timeline.onpointerdown = timeline.onpointermove = ({ buttons, clientX, clientY }) => {
    const { x } = new DOMPoint(clientX, clientY).matrixTransform(timeline.getScreenCTM().inverse());
    if (buttons) seek(Math.floor(((x - ${TRACK.left}) / ${TRACK.width}) * take.frameCount));
  };
  canvas.onpointermove = ({ buttons, movementX, movementY }) => {
    if (!buttons) return;
    angle += movementX / 120;
    tilt = Math.min(Math.max(tilt + movementY / 120, 0), Math.PI / 2);
    draw();
  };
  for (const show of section.querySelectorAll("[data-from]")) {
    show.onclick = () => {
      seek(show.dataset.from - take.fps / 4);
      range = [frame, Math.min(+show.dataset.to + take.fps / 4, whole[1])];
      canvas.scrollIntoView({ behavior: "smooth", block: "center" });
      play();
    };
  }
  addEventListener("resize", draw);
  draw();
}
`;
