// Shows what the server says. It knows none of the game's rules.

import { CONTROLS, button, chart, make, trail } from "./controls.js";
import { Line, keep, recall } from "./line.js";

const UNSENT = "Not received yet. Reconnecting, to send it again…";
const part = (id) => document.getElementById(id);
const isPlan = () => ["grid", "form"].includes(view.control?.kind);
let view = null;
let drawn = "";
let refusal = "";
let hasEnded = false;

const line = new Line(
  (message) => {
    hasEnded = message.type === "ended";
    SCREENS[message.type](message);
  },
  () => hasEnded || tell(line.pending ? UNSENT : "Reconnecting…", "bad"),
);

// Words that have not changed are left alone, or a screen reader would say them again.
function say(id, words) {
  if (part(id).textContent !== words) part(id).textContent = words;
}

function tell(words, tone = "") {
  say("status", words);
  part("status").className = tone;
}

function page(title, text, ...controls) {
  view = null;
  drawn = "";
  part("title").textContent = title;
  part("text").textContent = text;
  part("name").textContent = part("news").textContent = "";
  part("pictures").replaceChildren();
  part("control").replaceChildren(...controls);
  part("control").disabled = false;
  tell("");
}

function entry(label, properties, submit) {
  const input = make("input", { autocomplete: "off", spellcheck: false, ...properties });
  input.onkeydown = (event) => event.key === "Enter" && submit();
  return [input, make("label", { className: "wide" }, label, input)];
}

function send(value) {
  if (line.pending) return;
  // A second tap on Send, or one made in doubt, must not cost a try.
  const plan = isPlan() && JSON.stringify([view.room, view.step, value]);
  const last = recall("sent");
  if (plan && last?.plan === plan && last.serial < view.serial) return tell("✓ That plan is already in", "good");
  if (plan) keep("sent", { plan, serial: view.serial });
  line.answer(view, value);
  if (line.isGreeted) tell("Sending…");
  else tell(UNSENT, "bad");
}

// Controls are rebuilt only when they change, so that news never takes the keyboard away.
function drawControl(isForced) {
  const place = `${view.room} ${view.step}`;
  const wanted = JSON.stringify([place, view.control]);
  if (wanted === drawn && !isForced) return;
  drawn = wanted;
  const save = (value) => keep("draft", { place, value });
  const kept = recall("draft");
  const draft = {
    value: kept?.place === place ? kept.value : null,
    save,
    redraw: (value) => (save(value), drawControl(true)),
  };
  const { control } = view;
  part("control").replaceChildren(...(control ? CONTROLS[control.kind](control, draft, send) : []));
}

const SCREENS = {
  code({ why }) {
    const submit = () => line.join({ code: input.value, signed: false });
    const [input, label] = entry("Room code", { autocapitalize: "characters", maxLength: 20 }, submit);
    page("Join the class", "Type the code that is on the screen.", label, button("Join", submit, "primary"));
    tell(why, "bad");
  },

  sign(asked) {
    const submit = () => line.join({ name: name.value, id: id.value, signed: true });
    const [name, nameLabel] = entry("A name for the screen (optional)", { maxLength: 24 }, submit);
    const [id, idLabel] = entry("Student id (optional; only the teacher sees it)", { maxLength: 64 }, submit);
    const labels = [asked.name && nameLabel, asked.id && idLabel].filter(Boolean);
    page("Join the class", "", ...labels, button("Join", submit, "primary"));
  },

  out({ why }) {
    page("You are not in the game", why, button("Try again", () => line.join({}), "primary"));
  },

  ended() {
    page("The class has ended", "Thank you for playing.");
  },

  view(next) {
    const isSameStep = view?.step === next.step;
    if (next.receipt || !isSameStep) refusal = next.receipt?.refused;
    if (!isSameStep) scrollTo(0, 0);
    view = next;
    for (const key of ["name", "title", "text", "news"]) say(key, view[key] ?? "");
    drawControl(false);
    // A plan is long, so its scores go above it. Buttons that are tapped fast must stay put.
    const isLong = isPlan();
    if (isLong !== (part("news").nextElementSibling === part("control"))) {
      part("control")[isLong ? "before" : "after"](part("news"));
    }
    if (isLong && next.receipt && !refusal) scrollTo(0, 0);
    part("control").disabled = view.paused;
    const pictures = [view.trail && trail(view.trail), view.curves?.length && chart(view.curves)];
    part("pictures").replaceChildren(...pictures.filter(Boolean));
    if (line.pending) tell("Sending…");
    else if (refusal) tell(`Not counted. ${refusal}`, "bad");
    else if (view.paused) tell("Paused");
    else tell(view.serial || view.receipt ? "✓ Received" : "", "good");
  },
};
