// Runs a site's notebook as it opens, so that a learner has nothing to press. WORDS is by key, then by language.
const PATIENCE_MS = 120_000;
const language = navigator.language.split("-")[0];
const banner = Object.assign(document.createElement("p"), { className: "rc-starting", role: "status" });

function say(key) {
  banner.textContent = WORDS[key][language] ?? WORDS[key].en;
}

async function until(find) {
  while (!find()) await new Promise((resume) => setTimeout(resume, 100));
  return find();
}

say("starting");
document.body.append(banner);
setTimeout(() => say("stuck"), PATIENCE_MS);

const panel = await until(() => window.jupyterapp?.shell.currentWidget);
await panel.context.ready;
await panel.sessionContext.ready;
await panel.sessionContext.session.kernel.info;
// Run All would end by scrolling to the last cell.
for (const cell of panel.content.widgets) {
  if (cell.model.type !== "code") continue;
  await cell.constructor.execute(cell, panel.sessionContext);
  banner.remove();
}
banner.remove();
// Nothing of the learner's is in the notebook yet, so leaving needs no warning.
panel.model.dirty = false;
