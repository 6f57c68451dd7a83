"""A page for OBS's "Local file" box. OBS never retries a page that failed to load, and a local one can't fail."""

from __future__ import annotations

import json

LAUNCHER, SHARED_LAUNCHER = "overlay.html", "overlay-second-pc.html"

# OBS serves this as http://absolute/..., so every request is cross-origin and its answer can't be read.
# The fetch shows that something listens. The image loads only if that is rollcast and the key is right,
# so another program's page never goes on air. Reloading takes up a new port or key from this file.
_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta name="referrer" content="no-referrer">
<title>rollcast</title>
<style>html, body { margin: 0; background: transparent; }</style>
<script>
const address = ADDRESS;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function ready() {
  const probe = address + "/ready.svg?" + Date.now();
  await fetch(probe, { mode: "no-cors", cache: "no-store", signal: AbortSignal.timeout(3000) });
  return new Promise((resolve, reject) => {
    Object.assign(new Image(), { onload: resolve, onerror: reject, src: probe });
    setTimeout(reject, 3000);
  });
}

(async () => {
  for (let tries = 0; tries < 20; tries++) {
    try {
      await ready();
      return location.replace(address);
    } catch {
      await pause(500);
    }
  }
  location.reload();
})();
</script>
"""


def launcher_page(url: str) -> str:
    return _PAGE.replace("ADDRESS", json.dumps(url).replace("<", "\\u003c"))
