"""A page for OBS's "Local file" box. OBS never retries a page that failed to load, and a local one can't fail."""

from __future__ import annotations

import json

LAUNCHER, SHARED_LAUNCHER = "overlay.html", "overlay-second-pc.html"

# OBS serves this as http://absolute/..., so every request is cross-origin. Either probe succeeds only if rollcast
# answers and the key is right, so another program's page never goes on air. The image is the quicker, since Chromium
# delays a WebSocket after failures; but newer versions keep it from this computer, and OBS exempts only WebSockets.
# Reloading takes up a new port or key from this file.
_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta name="referrer" content="no-referrer">
<title>rollcast</title>
<style>html, body { margin: 0; background: transparent; }</style>
<script>
const addresses = ADDRESSES;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const byImage = (address) => new Promise((resolve) => {
  const src = address + "/ready.svg?" + Date.now();
  Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src });
});

const bySocket = (address) => new Promise((resolve) => {
  new WebSocket(address.replace("http", "ws") + "/ready").onclose = ({ reason }) => resolve(reason === "rollcast");
});

const reload = setTimeout(() => location.reload(), 12000);
let found = false;

async function wait(address, answers) {
  while (!found && !(await answers(address))) await pause(500);
  if (found) return;
  found = true;
  clearTimeout(reload);
  location.replace(address);
}

for (const address of addresses) for (const probe of [byImage, bySocket]) wait(address, probe);
</script>
"""


def launcher_page(*urls: str) -> str:
    """Returns a page that goes to whichever address answers first."""
    return _PAGE.replace("ADDRESSES", json.dumps(urls).replace("<", "\\u003c"))
