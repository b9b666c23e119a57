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

all_parsers() {
  awk -F '"' '/^ *adapter!\(/ { print $2 }' adapters/src/parsers/mod.rs
}

is_a_parser() {
  grep -qxF -- "$1" <<<"$(all_parsers)"
}

# The program `parser` is built once for each, under that one's name.
all_targets() {
  awk -F '"' '/^\[/ { is_bin = /^\[\[bin\]\]/ } is_bin && /^name/ && $2 != "parser" { print $2 }' fuzz/Cargo.toml
  all_parsers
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
  is_a_parser "$1" || grep -q 'judged_target!' "fuzz/fuzz_targets/${1//-/_}.rs"
}

# Builds `targets` into `binaries`, with a command that takes a program's name last.
build_targets() {
  local target
  for target in "${targets[@]}"; do
    if is_a_parser "$target"; then
      GQLCONFORM_FUZZ_PARSER=$target "$@" parser
      rm -f "$binaries/$target"
      cp "$binaries/parser" "$binaries/$target"
    else
      "$@" "$target"
    fi
  done
}

write_seeds_and_dictionary() {
  local example=("${CARGO:-cargo}" run --quiet --locked --package graphql_fuzz --target-dir target --example)
  rm -rf "$seeds"
  "${example[@]}" seeds -- "$seeds"
  "${example[@]}" dictionary >"$dictionary"
}
