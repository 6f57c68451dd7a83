# Sourced by the scripts in platforms.d, from the root of the checkout.

# What the parts download, and the screenshots that they take.
CACHE=${ROLLCAST_PLATFORMS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rollcast-platforms}
mkdir -p "$CACHE"

test_tools() {
  python3 -m uv --version >/dev/null 2>&1 || python3 -m pip install --quiet uv
  python3 -m uv sync --dev --quiet
}

debian_packages() {
  [ "$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" = installed ] && return
  local sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# conda_packages FOLDER [OPTION]... PACKAGE...
conda_packages() {
  [ -e "$1/.complete" ] && return
  command -v micromamba >/dev/null || { echo "This part needs micromamba on the PATH." >&2; return 1; }
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
  touch "$1/.complete"
}

# screenshots_of PART: an empty folder for them, in ROLLCAST_SCREENSHOTS.
screenshots_of() {
  export ROLLCAST_SCREENSHOTS=$CACHE/screenshots/$1
  rm -rf "$ROLLCAST_SCREENSHOTS"
  mkdir -p "$ROLLCAST_SCREENSHOTS"
  echo "Screenshots go to $ROLLCAST_SCREENSHOTS"
}

todays_chromium() {
  python3 -B -c 'import sys; sys.path.append("tests/support"); import chromium; sys.exit(not chromium.find_browser())' ||
    debian_packages chromium
}
