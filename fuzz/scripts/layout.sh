# shellcheck shell=bash disable=SC2034
# What the scripts beside this one share. Each starts by reading it.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

host=$(rustc --print host-tuple)
binaries=target/$host/release
seeds=target/fuzz/seeds
dictionary=target/fuzz/graphql.dict
limits=(-max_len=4096 -timeout=10 -rss_limit_mb=2048)

die() {
  echo "error: $*" >&2
  exit 2
}

all_targets() {
  awk -F '"' '/^\[/ { is_bin = /^\[\[bin\]\]/ } is_bin && /^name/ { print $2 }' fuzz/Cargo.toml
}

# Sets `targets` to the names given, or to all but the contest's yardstick.
choose_targets() {
  local target all
  all=$(all_targets)
  for target in "$@"; do
    grep -qxF -- "$target" <<<"$all" || die "there is no target \`$target\`; the targets are ${all//$'\n'/, }"
  done
  targets=("$@")
  [ $# -gt 0 ] || read -r -a targets <<<"$(grep -vx plain <<<"$all" | tr '\n' ' ')"
}

# A target whose inputs are not GraphQL has seeds of its own.
takes_graphql() {
  [ ! -d "fuzz/seeds/$1" ]
}

judges_parsers() {
  grep -qE '(parser|judged)_target!' "fuzz/fuzz_targets/${1//-/_}.rs"
}

write_seeds_and_dictionary() {
  local example=("${CARGO:-cargo}" run --quiet --locked --package graphql_fuzz --target-dir target --example)
  rm -rf "$seeds"
  "${example[@]}" seeds -- "$seeds"
  "${example[@]}" dictionary >"$dictionary"
}
