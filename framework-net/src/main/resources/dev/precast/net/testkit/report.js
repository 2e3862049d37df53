
// Builds the page from the recordings, and moves the window of time that all of them share.

const { title, runs } = JSON.parse(document.getElementById('data').textContent);
const [slider, zoom, next, tip] = ['from', 'span', 'next', 'tip'].map(id => document.getElementById(id));

function element(parent, name, text = '') {
  const node = parent.appendChild(document.createElement(name));
  node.textContent = text;
  return node;
}

/** Joins the events of each press, one-shot and effect. */
function link(run) {
  const open = new Map();
  const begin = (list, kind, event) => open.set(kind + event.id, list[list.push({ ...event }) - 1]);
  const add = (kind, event, fields) => Object.assign(open.get(kind + event.id) ?? {}, fields);
  Object.assign(run, { keys: [], shots: [], effects: [], end: run.times.at(-1) ?? 0 });
  for (const event of run.events) {
    const before = run.shots.at(-1);
    switch (event.type) {
      case 'press': begin(run.keys, 'key', event); break;
      case 'decided': add('key', event, { decided: event }); break;
      case 'accepted': case 'rejected': add('key', event, { answer: event }); break;
      case 'predicted': case 'played':
        begin(run.shots, 'shot', { ...event, stacked: before?.time === event.time ? before.stacked + 1 : 0 });
        break;
      case 'confirmed': case 'cancelled': add('shot', event, { verdict: event }); break;
      case 'effect-on': begin(run.effects, 'effect', { ...event, start: event.time, end: run.end }); break;
      case 'effect-off': add('effect', event, { end: event.time }); break;
    }
  }
  const delays = run.packets.filter(packet => packet[2] >= 0).map(packet => packet[2] - packet[1]);
  run.delay = delays.reduce((sum, delay) => sum + delay, 0) / Math.max(1, delays.length);
}

/** Charts of one name share a scale, so that they can be compared. It fits what is in the window, and zero. */
function rangeOf(label, view) {
  let [low, high] = [0, 0];
  for (const run of runs) {
    const frames = framesIn(run, view);
    for (const plot of run.plots.filter(each => each.label === label)) {
      for (const value of frames.flatMap(i => [plot.client[i], plot.server[i]])) {
        [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
    }
  }
  const unit = high === low ? 1 : 10 ** Math.floor(Math.log10(high - low)) / 2;
  [low, high] = [Math.floor(low / unit + 1e-3) * unit, Math.ceil(high / unit - 1e-3) * unit];
  return { low, high: high > low ? high : low + 1 };
}

function draw() {
  const span = Number(zoom.value);
  slider.max = Math.max(0, end - span);
  const view = { from: Number(slider.value), span };
  for (const run of runs) {
    run.plots.forEach(plot => drawChart(plot.svg, run, plot, rangeOf(plot.label, view), view));
    drawLanes(run.svg, run, view);
  }
}

function drawOverview() {
  const svg = document.getElementById('overview');
  for (const event of troubles) {
    const x = `${(100 * event.time) / end}%`;
    shape(svg, 'rect', { class: event.type, fill: 'currentColor', x, width: 2, y: event.type === 'rejected' ? 0 : 7, height: 12 });
  }
}

function drawLegend() {
  const line = (g, kind) => shape(g, 'path', { class: kind, d: 'M1 7H19' });
  const entries = [
    ['', g => line(g, 'hud'), "the player's HUD"],
    ['', g => line(g, 'truth'), "the server's value"],
    ['accepted', g => MARKS.press(g, 14, 10), 'press, accepted'],
    ['rejected', g => MARKS.press(g, 14, 10), 'press, rejected'],
    ['lost', g => MARKS.cross(g, 14, 7), 'lost packet'],
    ['rollback', g => MARKS.diamond(g, 14, 7), 'rollback'],
    ['predicted', g => MARKS.dot(g, 14, 7), 'cue, predicted'],
    ['played', g => MARKS.ring(g, 14, 7), 'cue, from the server'],
    ['cancelled', g => MARKS.cross(g, 14, 7), 'cue, cancelled'],
  ];
  for (const [kind, mark, label] of entries) {
    const entry = element(document.getElementById('legend'), 'span');
    mark(shape(entry, 'svg', { class: kind, width: 20, height: 14 }));
    entry.append(label);
  }
}

function drawFigures() {
  const table = document.getElementById('figures');
  const labels = new Set(runs.flatMap(run => run.figures.map(([label]) => label)));
  table.hidden = labels.size === 0;
  const head = element(table, 'tr');
  ['Over the whole run', ...runs.map(run => run.name)].forEach(name => element(head, 'th', name));
  for (const label of labels) {
    const row = element(table, 'tr');
    [label, ...runs.map(run => new Map(run.figures).get(label) ?? '')].forEach(text => element(row, 'td', text));
  }
}

/** Centres the first of these events that lies past the middle of the window, or else the first of all. */
function showNext(events) {
  const half = Number(zoom.value) / 2;
  const from = Number(slider.value);
  const ahead = from < slider.max - 10 && events.find(event => event.time > from + half + 200);
  slider.value = ((ahead || events[0])?.time ?? 0) - half;
  draw();
}

function showDetails(event) {
  let node = event.target;
  while (node && !node.details) node = node.parentNode;
  tip.textContent = node ? node.details(event) : '';
  tip.hidden = tip.textContent === '';
  tip.style.left = '0';
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${Math.max(0, Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 8))}px`;
}

runs.forEach(link);
const end = Math.max(1, ...runs.map(run => run.end));
const troubles = runs[0].events.filter(event => ['rejected', 'rollback'].includes(event.type));

document.title = document.getElementById('title').textContent = title;
document.getElementById('note').textContent = `Hover over anything for details.${
  runs.some(run => run.full) ? ` The charts hold only the first ${Math.round(end / 1000)} s.` : ''}`;
for (const run of runs) {
  const section = element(document.getElementById('runs'), 'section');
  element(section, 'h2', run.name);
  [...run.plots, run].forEach(part => { part.svg = shape(section, 'svg'); });
}
drawLegend();
drawOverview();
drawFigures();
slider.max = end;
slider.value = 0;
next.disabled = troubles.length === 0;
showNext(troubles.filter(event => event.type === 'rejected'));
next.addEventListener('click', () => showNext(troubles));
[slider, zoom].forEach(control => control.addEventListener('input', draw));
addEventListener('resize', draw);
addEventListener('pointermove', showDetails);
