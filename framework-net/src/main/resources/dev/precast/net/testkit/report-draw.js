// Draws one recording's charts and lanes for a window of time. Text from the game only ever goes through textContent.

const LEFT = 62;
const CHART_HEIGHT = 104;
const LANES = { shots: 26, client: 62, server: 152, effects: 164, axis: 200, height: 208 };

function shape(parent, name, attributes = {}, text = '') {
  const node = document.createElementNS('http://www.w3.org/2000/svg', name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
  node.textContent = text;
  return parent.appendChild(node);
}

const MARKS = {
  press: (g, x, y) => shape(g, 'path', { class: 'solid', d: `M${x - 4} ${y - 7}h8l-4 7z` }),
  dot: (g, x, y) => shape(g, 'path', { class: 'solid', d: `M${x - 2.5} ${y}a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0` }),
  ring: (g, x, y) => shape(g, 'path', { class: 'hollow', d: `M${x - 3} ${y}a3 3 0 1 0 6 0a3 3 0 1 0 -6 0` }),
  cross: (g, x, y, r = 3.5) => shape(g, 'path', { d: `M${x - r} ${y - r}L${x + r} ${y + r}M${x - r} ${y + r}L${x + r} ${y - r}` }),
  diamond: (g, x, y) => shape(g, 'path', { class: 'solid', d: `M${x} ${y - 4}l4 4l-4 4l-4 -4z` }),
};

/** A group that shows its details on hover, anywhere near the path `grip`. */
function item(parent, kind, details, grip) {
  const group = shape(parent, 'g', { class: `item ${kind}` });
  group.details = () => details;
  shape(group, 'path', { class: 'grip', d: grip });
  return group;
}

const seconds = time => `${(time / 1000).toFixed(3)} s`;
const rounded = value => (value === null ? 'none' : String(Number(value.toPrecision(4))));

/** The part of a drawing that scrolls: its grid, and a layer that is cut off at the window's edges. */
function canvas(svg, view, top, bottom, height) {
  svg.replaceChildren();
  svg.setAttribute('height', height);
  const width = Math.max(1, svg.clientWidth - LEFT);
  const x = time => ((time - view.from) / view.span) * width;
  const layer = shape(svg, 'svg', { x: LEFT, width, height });
  const step = view.span / 5;
  const marks = [];
  for (let time = Math.ceil(view.from / step) * step; time <= view.from + view.span; time += step) {
    shape(layer, 'path', { class: 'grid', d: `M${x(time)} ${top}V${bottom}` });
    marks.push(time);
  }
  return { layer, x, width, marks };
}

function drawChart(svg, run, plot, range, view) {
  const [top, bottom] = [26, CHART_HEIGHT - 8];
  const { layer, x, width } = canvas(svg, view, top, bottom, CHART_HEIGHT);
  const y = value => bottom - ((value - range.low) / (range.high - range.low)) * (bottom - top);
  shape(svg, 'text', { class: 'heading', x: 0, y: 15 }, plot.label);
  for (const value of [range.low, range.high]) {
    shape(svg, 'text', { class: 'end', x: LEFT - 8, y: y(value) + 4 }, rounded(value));
    shape(layer, 'path', { class: 'grid', d: `M0 ${y(value)}H${width}` });
  }
  const frames = framesIn(run, view);
  for (const [kind, values] of [['truth', plot.server], ['hud', plot.client]]) {
    const points = frames.map((i, n) => {
      const pen = n === 0 || values[i - 1] === null ? 'M' : 'L';
      return values[i] === null ? '' : `${pen}${x(run.times[i]).toFixed(1)} ${y(values[i]).toFixed(1)}`;
    });
    shape(layer, 'path', { class: kind, d: points.join('') });
  }
  const sensor = shape(layer, 'rect', { class: 'sensor', width, y: top, height: bottom - top });
  sensor.details = event => {
    const time = view.from + ((event.clientX - sensor.getBoundingClientRect().left) / width) * view.span;
    const i = frames.find(frame => run.times[frame] >= time);
    return i === undefined ? '' : `${plot.label} at ${seconds(run.times[i])}\nHUD: ${rounded(plot.client[i])}\nserver: ${rounded(plot.server[i])}`;
  };
}

function framesIn(run, view) {
  return run.times.flatMap((time, i) => (time > view.from - 100 && time < view.from + view.span + 100 ? [i] : []));
}

function drawLanes(svg, run, view) {
  const { layer, x, width, marks } = canvas(svg, view, 14, LANES.axis - 14, LANES.height);
  const shows = (start, end = start) => end >= view.from && start <= view.from + view.span;
  const middle = (LANES.client + LANES.server) / 2;
  for (const [label, y] of [['Cues', LANES.shots], ['Client', LANES.client], ['Wire', middle], ['Server', LANES.server]]) {
    shape(svg, 'text', { class: 'heading', x: 0, y: y + 4 }, label);
  }
  marks.filter(time => x(time) > 14 && x(time) < width - 14)
    .forEach(time => shape(layer, 'text', { class: 'middle', x: x(time), y: LANES.axis }, `${time / 1000} s`));
  if (!run.seesServer) {
    shape(layer, 'text', { class: 'middle', x: width / 2, y: LANES.server + 18 }, 'A live client sees neither the packets nor the server.');
  }
  run.packets.filter(([, sent, arrives]) => shows(sent, Math.max(sent + 200, arrives)))
    .sort((a, b) => (a[2] < 0) - (b[2] < 0))
    .forEach(packet => drawPacket(layer, x, packet, run.delay));
  shape(layer, 'path', { class: 'rail', d: `M0 ${LANES.client}H${width}M0 ${LANES.server}H${width}` });
  run.effects.filter(effect => shows(effect.start, effect.end)).forEach(effect => drawEffect(layer, x, effect));
  run.keys.filter(key => shows(key.time, key.answer?.time ?? run.end)).forEach(key => drawKey(layer, x, key));
  run.shots.filter(shot => shows(shot.time)).forEach(shot => drawShot(layer, x, shot));
  run.events.filter(event => ['rollback', 'stall'].includes(event.type) && shows(event.time)).forEach(event => {
    const [at, y] = [x(event.time), LANES.client - 15];
    const title = event.type === 'rollback' ? 'Rollback' : 'Stall';
    MARKS.diamond(item(layer, event.type, `${title} at ${seconds(event.time)}\n${event.text}`, `M${at} ${y}h0`), at, y);
  });
}

/** A lost packet gets a third of the way, at the usual speed. */
function drawPacket(layer, x, [up, sent, arrives, bytes], delay) {
  const [from, to] = up ? [LANES.client, LANES.server] : [LANES.server, LANES.client];
  const lost = arrives < 0;
  const [endX, endY] = lost ? [x(sent + delay / 3), from + (to - from) / 3] : [x(arrives), to];
  const d = `M${x(sent)} ${from}L${endX} ${endY}`;
  const details = `${bytes} bytes to the ${up ? 'server' : 'client'}, sent at ${seconds(sent)}\n${lost ? 'lost' : `took ${arrives - sent} ms`}`;
  const group = item(layer, lost ? 'lost' : 'packet', details, lost ? d : '');
  shape(group, 'path', { d });
  if (lost) MARKS.cross(group, endX, endY, 2.5);
}

function drawKey(layer, x, key) {
  const { decided, answer } = key;
  const details = [`${key.id}: ${key.text}`, `pressed at ${seconds(key.time)}`];
  let d = `M${x(key.time)} ${LANES.client}`;
  if (decided) {
    details.push(`decided by the server ${decided.time - key.time} ms later`);
    d += `L${x(decided.time)} ${LANES.server}`;
  }
  if (answer) {
    details.push(`${answer.type}, known ${answer.time - key.time} ms after the press`, answer.text);
    d += `${decided ? 'L' : `Q${x((key.time + answer.time) / 2)} ${LANES.server} `}${x(answer.time)} ${LANES.client}`;
  }
  const group = item(layer, answer?.type ?? 'unanswered', details.join('\n').trim(), d);
  shape(group, 'path', { d });
  MARKS.press(group, x(key.time), LANES.client);
  if (decided) MARKS.dot(group, x(decided.time), LANES.server);
  if (answer) MARKS[answer.type === 'accepted' ? 'ring' : 'cross'](group, x(answer.time), LANES.client);
}

function drawShot(layer, x, shot) {
  const { verdict } = shot;
  const cancelled = verdict?.type === 'cancelled';
  const [at, y] = [x(shot.time), LANES.shots + 5 - 9 * Math.min(shot.stacked, 2)];
  const origin = shot.type === 'predicted' ? 'predicted' : "on the server's word";
  const fate = verdict ? `\n${verdict.type} ${verdict.time - shot.time} ms later` : '';
  const group = item(layer, cancelled ? 'cancelled' : shot.type, `${shot.text}\nplayed at ${seconds(shot.time)}, ${origin}${fate}`, `M${at} ${y}h0`);
  MARKS[cancelled ? 'cross' : shot.type === 'predicted' ? 'dot' : 'ring'](group, at, y);
}

function drawEffect(layer, x, effect) {
  const group = item(layer, 'effect', `${effect.text} on the server\nfrom ${seconds(effect.start)} to ${seconds(effect.end)}`, '');
  const left = Math.max(0, x(effect.start));
  const box = shape(group, 'svg', { x: left, y: LANES.effects, width: Math.max(2, x(effect.end) - left), height: 16 });
  shape(box, 'rect', { width: '100%', height: 16, rx: 3 });
  shape(box, 'text', { x: 5, y: 12 }, effect.text);
}
