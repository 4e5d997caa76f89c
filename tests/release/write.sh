#!/usr/bin/env bash
# Writes one small file of each stored kind into the current folder, with the `dejaku` and the
# `python` that are on the PATH.
set -euo pipefail
puzzle=76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2
mkdir geometries certificates shards games

cat >geometries/diagonals.toml <<'END'
version = 1
size = 4
boxes = [2, 2]
houses = ["r1c1 r2c2 r3c3 r4c4", "r1c4 r2c3 r3c2 r4c1"]
END
cat >geometries/jigsaw.toml <<'END'
size = 4
regions = ["AAAB", "CABB", "CCDB", "CDDD"]
END
for file in geometries/*.toml; do
  dejaku solve '{}' --geometry "$file" --limit 1000 --json >"${file%.*}.answer"
done

dejaku verify --template >template.toml
cat >claims.toml <<END
version = 1
title = "Claims with every common field"
preface = "A preface."

[names]
P = "$puzzle"
W = "r^2 * B12 * r^2"

[[claim]]
id = "proper"
kind = "solutions"
puzzle = "\$P"
count = 1
quote = "has one solution"
where = "page 1"
says = "P is proper."
remark = "A remark."
theorem = true

[[claim]]
id = "slip"
kind = "equal"
left = "B13"
right = "\$W"
generators = ["r", "B12"]
expect = "fails"
ours = true

[[claim]]
id = "in-a-file"
kind = "solutions"
geometry = "geometries/diagonals.toml"
puzzle = "{}"
count = 48

[[claim]]
id = "in-a-table"
kind = "solutions"
geometry = { size = 3 }
puzzle = "{}"
count = 12
END
report=$(mktemp -d)
dejaku verify claims.toml --out "$report" >/dev/null
cp "$report/report.json" .
rm -r "$report"

dejaku explain 1.....2..3.....4 --certificate certificates/singles.json >/dev/null
dejaku explain 'r147c235689!=5' --certificate certificates/lemmas.json >/dev/null
dejaku explain 'r1c1=1 r2c3=2' --geometry geometries/jigsaw.toml --certificate certificates/jigsaw.json >/dev/null
for file in certificates/*.json; do
  dejaku check "$file" --json >"${file%.*}.answer"
done

store() {
  dejaku "${@:2}" --store "shards/$1" --shard 1/2 >/dev/null
  dejaku "${@:2}" --store "shards/$1" --json >"shards/$1.answer"
}
store triggers triggers --packet 'r1c1!=1' --geometry 4x4 --max-size 4
store orbits group orbits --geometry 4x4 --automorphisms
store bands group orbits --geometry 6x6 --band
store fewest fewest --geometry 4x4 --walks 2 --steps 2000

# Each game is left unfinished, after the moves that follow its options.
play() {
  local file=games/$1.json options=$2
  # shellcheck disable=SC2086
  printf '+1 %s\n' "${@:3}" | dejaku play "$1" $options --seed 3 --save "$file" >/dev/null
  dejaku play --replay "$file" --json >"${file%.*}.answer"
}
play standard "--puzzle $puzzle" 'c1 9' 'note f1 23' 'g1 2' 'erase g1' undo
play challenge '--players human:Ann,look-ahead --clock' d5 f5
play solitaire '' a1 b1 c1
play friends "--puzzle $puzzle --players human,greedy --handicaps 1,5" 'c1 9' 'f1 2'
play bureen '--level samurai' wait
play tokei '--puzzle 1.....2..3.....4 --minutes 3' 'b1 2'
play ichiban '--number 1 --rounds 2 --players greedy,human' sudoku
play taimu "--puzzle $puzzle --players human,human" 'c1 9' stop 'f1 3'
play hinto "--puzzle $puzzle --players random,human" corners top bottom 'a2 3'

dejaku study duel --games 30 --json >study.json
python "$(dirname "$0")/../../python/tests/test_release.py" values.pickle
