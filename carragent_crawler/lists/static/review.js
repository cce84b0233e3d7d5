// Saves decisions without a reload, and adds undo and the keys. The page works without it.

const cards = [...document.querySelectorAll(".card")];
const toast = document.querySelector("#toast");
const undoButton = toast.querySelector("button");
const undoable = [];
let current = cards[0];
let saving = Promise.resolve();

// One at a time, so that quick keys reach the server in the order pressed.
function queue(step) {
  saving = saving.then(step);
}

function decide(card, button) {
  queue(async () => {
    const before = card.dataset.status;
    const status = before === button.dataset.decision ? "new" : button.dataset.decision;
    if (await save(card, status)) {
      undoable.push({ card, before });
      say(card, status === "new" ? toast.dataset.new : button.dataset.done);
    }
  });
}

function undo() {
  queue(async () => {
    const last = undoable.at(-1);
    if (last && (await save(last.card, last.before))) {
      undoable.pop();
      say(last.card, toast.dataset.undone);
      select(last.card);
    }
  });
}

async function save(card, status) {
  const form = card.querySelector("form");
  const body = new URLSearchParams({ site: form.elements.site.value, status });
  const reply = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (!reply?.ok) {
    say(card, reply?.status === 410 ? toast.dataset.gone : toast.dataset.failed, true);
    return false;
  }
  count(card.dataset.status, -1);
  count(status, +1);
  card.dataset.status = status;
  for (const button of form.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.dataset.decision === status);
  }
  return true;
}

function count(status, change) {
  const counter = document.querySelector(`[data-count="${status}"]`);
  counter.textContent = Number(counter.textContent) + change;
}

function say(card, text, failed = false) {
  // A failure stays marked on its card, since the next decision replaces this message.
  card.classList.toggle("unsaved", failed);
  toast.classList.toggle("failed", failed);
  toast.hidden = false;
  toast.querySelector("span").textContent = `${card.querySelector("h2").textContent} – ${text}`;
  undoButton.hidden = undoable.length === 0;
}

function select(card, scroll = true) {
  if (!card) return;
  current.classList.remove("current");
  current = card;
  card.classList.add("current");
  if (scroll) {
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }
}

function move(steps) {
  select(cards[cards.indexOf(current) + steps]);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  // By position as well, since an AZERTY keyboard needs Shift for its digits.
  const digit = /^(?:Digit|Numpad)([123])$/.exec(event.code)?.[1];
  const key = event.key.toLowerCase();
  if (key === "/") document.querySelector("[type=search]").focus();
  else if (key === "j") move(+1);
  else if (key === "k") move(-1);
  else if (key === "u") undo();
  else if (digit && current && !event.repeat) {
    decide(current, current.querySelectorAll("button")[digit - 1]);
    move(+1);
  } else return;
  event.preventDefault();
});

for (const card of cards) {
  card.addEventListener("focusin", () => select(card, false));
  card.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    decide(card, event.submitter);
  });
}
undoButton.addEventListener("click", undo);
select(current, false);
