// The line to the class. It comes back by itself, and resends an answer until it has a receipt.

const PATIENCE_MS = 4000;
const SILENCE_MS = 25000; // the class says something every 10 s
const memory = {};

// Storage can be switched off. The player then lasts as long as the page.
export function recall(key) {
  try {
    return memory[key] ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  memory[key] = value;
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // See above.
  }
}

function token() {
  if (!recall("token")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    keep("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("token");
}

// The class hangs up on a longer one.
const linkCode = () => location.hash.slice(1, 65);

export class Line {
  constructor(onMessage, onLost) {
    Object.assign(this, { onMessage, onLost, failures: 0, isWanted: true });
    this.greeting = { code: linkCode() };
    // A phone that has slept or changed network may hold a socket that only looks open.
    const wake = () => this.isWanted && !document.hidden && this.connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("hashchange", () => this.join({ code: linkCode(), signed: false }));
    this.connect();
  }

  get pending() {
    return recall("pending");
  }

  join(greeting) {
    Object.assign(this.greeting, greeting);
    this.isWanted = true;
    this.connect();
  }

  connect() {
    this.drop();
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(address));
    this.isGreeted = false;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token: token(), ...this.greeting }));
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.retry();
    this.watch();
  }

  drop() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.isGreeted = false;
  }

  watch(patience = PATIENCE_MS * (1 + Math.min(this.failures, 3))) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), patience);
  }

  retry() {
    this.drop();
    this.onLost();
    // The jitter keeps a whole hall from knocking at the same instant.
    const delay = Math.min(250 * 2 ** this.failures++, 3000) * (0.5 + Math.random());
    this.timer = setTimeout(() => this.connect(), delay);
  }

  receive(message) {
    if (message.type === "view") {
      const { pending } = this;
      const { receipt } = message;
      const isSettled = receipt && pending?.step === receipt.step && pending.serial === receipt.serial;
      if (isSettled || pending?.room !== message.room) keep("pending", null);
      this.failures = 0;
      if (!this.pending) this.watch(SILENCE_MS);
      if (!this.isGreeted) {
        this.isGreeted = true;
        this.flush();
      }
    } else if (message.type === "ended") {
      this.drop();
      this.timer = setTimeout(() => this.connect(), 2 * PATIENCE_MS);
    } else {
      this.isWanted = false;
      this.drop();
    }
    this.onMessage(message);
  }

  answer(view, value) {
    keep("pending", { room: view.room, step: view.step, serial: view.serial, value });
    this.flush();
  }

  flush() {
    if (this.pending && this.isGreeted) {
      const { step, serial, value } = this.pending;
      this.socket.send(JSON.stringify({ type: "answer", step, serial, value }));
      this.watch();
    }
  }
}
