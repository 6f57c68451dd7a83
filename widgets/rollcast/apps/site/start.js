// Runs a site's own notebook as it opens, and shows only its widgets, so that a learner has nothing to press.
// The build puts two constants above: WORDS, by key and then language, and MENU, of [heading, {key: notebook}].
const PATIENCE_MS = 180_000;
const language = navigator.language.split("-")[0];
const said = (key) => WORDS[key][language] ?? WORDS[key].en;
const opened = new URLSearchParams(location.search).get("path");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function link([key, notebook]) {
  const href = `?path=${encodeURIComponent(notebook)}`;
  return element("a", { href, ariaCurrent: notebook === opened ? "page" : null }, said(key));
}

function addMenu(shell, panel) {
  const code = element("button", { onclick: () => showCode(code.ariaPressed !== "true") }, said("code"));
  function showCode(shown) {
    code.ariaPressed = String(shown);
    document.body.classList.toggle("rc-plain", !shown);
    for (const part of [shell.menu, panel.toolbar]) part.setHidden(!shown);
  }
  const groups = MENU.map(([heading, pages]) =>
    element("span", {}, element("b", {}, heading), ...Object.entries(pages).map(link)),
  );
  panel.node.querySelector(".jp-WindowedPanel-outer").prepend(element("nav", { className: "rc-site" }, ...groups, code));
  showCode(false);
}

async function start() {
  const banner = element("p", { className: "rc-starting", role: "status" }, said("starting"));
  document.body.append(banner);
  setTimeout(() => banner.replaceChildren(said("stuck")), PATIENCE_MS);
  while (!window.jupyterapp?.shell.currentWidget) await new Promise((resume) => setTimeout(resume, 100));
  const { shell } = window.jupyterapp;
  const panel = shell.currentWidget;
  await panel.context.ready;
  addMenu(shell, panel);
  await panel.sessionContext.ready;
  await panel.sessionContext.session.kernel.info;
  // One by one, since Run All stops at a refusal and scrolls to the end.
  for (const cell of panel.content.widgets.filter((each) => each.model.type === "code")) {
    await cell.constructor.execute(cell, panel.sessionContext);
    banner.remove();
  }
  // Nothing of the learner's is in the notebook, so leaving needs no warning.
  panel.model.dirty = false;
}

if (MENU.some(([, pages]) => Object.values(pages).includes(opened))) start();
