#!/usr/bin/env bash
# Installs the committed project away from the checkout, with `make play` in a fresh clone, from
# a wheel and from a git URL, and plays a match with each. The last two then serve its pages.
# It needs a package index, so it is not part of `make test`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

a_match() { echo "daisy to 10"; for _ in $(seq 60); do echo "roll out"; done; }

# Most of an install's time goes to compiling modules, few of which a match imports.
# Pip reads this variable as the value of `compile`, so 0 is what turns that off.
export PIP_NO_COMPILE=0
unset PYTHONDONTWRITEBYTECODE

git clone -q "$root" clone
a_match | XDG_DATA_HOME=$scratch make -C clone play >played.txt
grep -q "Every roll matches my pledge" played.txt
echo "installed and played: make play"

"$root/.venv/bin/python" -m build --wheel --outdir dist "$root" >/dev/null
"$root/.venv/bin/python" -m venv --without-pip env
pip() { "$root/.venv/bin/python" -m pip --python env/bin/python "$@"; }

for source in dist/*.whl "git+file://$root"; do
  pip install -q "$source"
  a_match | env/bin/daisychain play --db table.db >played.txt
  grep -q "Every roll matches my pledge" played.txt
  env/bin/daisychain export --db table.db | env/bin/daisychain verify - >/dev/null
  env/bin/python - <<'PY'
from bot.games.daisy import Daisy
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer

game = Daisy(10)
game.begin(1)
game.time_out()
assert draw_card(game, (CardPlayer("Zoé", "jade"), CardPlayer("bot", "bone")), "3my5klkhg227s").png
PY
  env/bin/python "$root/tests/installed_pages.py" env/bin/daisychain table.db
  echo "installed and played: ${source%%:*}"
  pip uninstall -q -y daisychain-bot
  rm table.db*
done
