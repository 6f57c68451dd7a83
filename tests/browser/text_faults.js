// What is wrong with the text on a page: cut off, spilling out of its box, overlapping, or not in its language.
({ language, groups, users }) => {
  const faults = [];
  const SLACK = 1.5;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("[data-gone=true], .rc-spoken, .rc-die, [opacity='0'], option, textarea, script");
  // A user's own text may be cut short, and is never translated.
  const withoutUsers = (text) => users.reduce((rest, own) => rest.replaceAll(own, ""), text);
  const isOurs = (text) => /[\p{L}\d]/u.test(withoutUsers(text));

  const UNTRANSLATED = [
    new RegExp(`\\b(${groups.join("|")})\\.[a-z]`),
    /\{\w+\}|undefined|NaN/,
    ...{ en: [], fr: [/\d\.\d/, /\d%/, /[^\s]: /], cs: [/\d\.\d/, /\d%/, /(?<!\p{L})d\d/u] }[language],
  ];
  function read(text) {
    const ours = withoutUsers(text).replace(/127\.0\.0\.1\S*/, "");
    if (UNTRANSLATED.some((pattern) => pattern.test(ours))) faults.push(`untranslated: ${text}`);
  }

  // The boxes around an element that clip, scroll or are painted, innermost first.
  const known = new Map([[document.body, []]]);
  function boxesOf(element) {
    if (!known.has(element)) {
      const { backgroundColor, backgroundImage, clipPath, display, overflow } = getComputedStyle(element);
      const painted = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
      const counts = display !== "inline" && (painted || overflow !== "visible" || clipPath !== "none");
      const own = counts ? [[element.getBoundingClientRect(), overflow]] : [];
      known.set(element, [...own, ...boxesOf(element.parentElement)]);
    }
    return known.get(element);
  }

  function placeOf(element, line) {
    const middle = (line.top + line.bottom) / 2;
    for (const [{ left, right, top, bottom }, overflow] of boxesOf(element)) {
      const beyond = line.left < left - SLACK || line.right > right + SLACK;
      const below = middle < top || middle > bottom;
      // Whole lines of a character's lesser values are left out, and "…" lists them.
      if (below && element.closest(".rc-own-values")) return "scrolled";
      if (/auto|scroll/.test(overflow)) return beyond || below ? "scrolled" : "inside";
      if (beyond || (below && overflow !== "visible")) return "outside";
    }
    return "inside";
  }

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    const [element, text] = [node.parentElement, node.data.trim()];
    if (!text || element.closest("script, code")) continue;
    read(text);
    if (!isShown(element) || element.closest("textPath, .rc-app .rc-scaled") || element.clientWidth === 1) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      const place = placeOf(element, line);
      if (place === "inside") lines.push({ node, text, line });
      if (place === "outside" && isOurs(text)) faults.push(`clipped: ${text}`);
    }
    const words = text.split(/[ -]/).length;
    if (range.getClientRects().length > words && isOurs(text)) faults.push(`broken in mid-word: ${text}`);
  }

  const inks = lines.map(({ line: { left, right, top, height }, ...rest }) => ({
    ...rest,
    left: left + SLACK,
    right: right - SLACK,
    top: top + height / 3,
    bottom: top + (2 * height) / 3,
  }));
  // Each of these is opaque, and is meant to pass over what lies below it.
  const LAYERS = `.rc-message, .rc-top, .rc-rail, .rc-drawer, .rc-play .rc-roller, [role=tab][data-pinned=true],
    .rc-play form[data-keys] > .rc-box > .rc-row:last-child`;
  const floats = ({ node }) => node.parentElement.closest(LAYERS);
  inks.forEach((a, index) => {
    for (const b of inks.slice(index + 1)) {
      const meet = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (meet && a.node !== b.node && floats(a) === floats(b)) faults.push(`overlapping: ${a.text} / ${b.text}`);
    }
  });

  // The dial's names run along one arc, and a letter past either end of it is not drawn.
  for (const dial of document.querySelectorAll(".rc-dial")) {
    let end = 0;
    const length = dial.querySelector("[id$=-names]").getTotalLength();
    for (const name of isShown(dial) && !dial.closest(".rc-app .rc-scaled") ? dial.querySelectorAll("textPath") : []) {
      const middle = (Number.parseFloat(name.getAttribute("startOffset")) / 100) * length;
      const half = name.getComputedTextLength() / 2;
      if (middle - half < end || middle + half > length) faults.push(`clipped: ${name.textContent}`);
      end = middle + half;
    }
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const box of document.querySelectorAll("select, input.rc-input")) {
    const text = box.selectedOptions?.[0]?.text ?? (box.value || box.placeholder || "");
    const style = getComputedStyle(box);
    const arrow = box.selectedOptions && style.appearance !== "none" ? 16 : 0;
    const room = box.clientWidth - Number.parseFloat(style.paddingLeft) - Number.parseFloat(style.paddingRight) - arrow;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    read(text);
    if (isShown(box) && isOurs(text) && pen.measureText(text).width > room + SLACK) faults.push(`clipped: ${text}`);
  }
  for (const element of document.querySelectorAll("[title], [aria-label]")) {
    read(`${element.getAttribute("title") ?? ""}\n${element.getAttribute("aria-label") ?? ""}`);
  }
  return [...new Set(faults)];
}
