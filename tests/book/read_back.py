"""Reads the book's PDF with poppler, and holds every digit on its pages against qqwing's boards.

python3 tests/book/read_back.py BOOK.pdf LIST.jsonl
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

WORD = re.compile(r'<word xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>([^<]*)</word>')
CORNERS = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
GRID = [(row, column) for row in range(9) for column in range(9)]
SAMURAI = sorted({(top + row, left + column) for top, left in CORNERS for row, column in GRID})


def output(command, text=""):
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


def printed(pdf):
    """For each chapter and number, the digits that follow that number, as (x, y, digit)."""
    found = defaultdict(list)
    for page in output(["pdftotext", "-raw", "-bbox", pdf, "-"]).split("<page ")[3:]:
        words = WORD.findall(page)
        text = [word for _, _, word in words]
        chapter = " ".join(text[: text.index("A")]).replace(":", "")
        chapter = "Sensations" if chapter.startswith("Sensations") else chapter
        for at in range(text.index("No."), len(words)):
            x, y, word = words[at]
            if text[at - 1] == "No.":
                digits = found[chapter, int(word)]
            elif re.fullmatch("[1-9]", word):
                digits.append((float(x), float(y), word))
    return found


def cells(line):
    places = GRID if len(line) == 81 else SAMURAI
    return {place: digit for place, digit in zip(places, line, strict=True) if digit != "."}


def check_board(puzzle, board):
    """qqwing solves a 9×9 puzzle. It confirms each grid of a Samurai, given the shared boxes."""
    clues, digits = cells(puzzle), cells(board)
    assert clues.items() <= digits.items()
    if len(puzzle) == 369:
        clues |= {
            (r, c): d for (r, c), d in digits.items() if r // 3 in (2, 4) and c // 3 in (2, 4)
        }
    for top, left in CORNERS[: 1 if len(puzzle) == 81 else 5]:
        places = [(top + row, left + column) for row, column in GRID]
        given = "".join(clues.get(place, ".") for place in places)
        answer = output(["qqwing", "--solve", "--count-solutions", "--one-line"], given)
        assert "".join(digits[place] for place in places) in answer and "is unique" in answer


def check_page(marks, expected, is_grid):
    """The digits are the expected ones, each in the row and the column of its cell."""
    assert [digit for _, _, digit in marks] == list(expected.values())
    for axis in (0, 1):
        pairs = sorted((at[1 - axis], mark[axis]) for at, mark in zip(expected, marks, strict=True))
        (first, start), (last, end) = pairs[0], pairs[-1]
        pitch = (end - start) / max(last - first, 1)
        assert pitch > 0 or first == last
        assert pairs == sorted(pairs, key=lambda pair: pair[1])
        slack = 0.05 if is_grid else pitch / 2 + 0.05
        assert all(abs(start + (line - first) * pitch - at) < slack for line, at in pairs)


def main(pdf, listing):
    found = printed(pdf)
    entries = [json.loads(line) for line in Path(listing).read_text().splitlines()]
    assert len(entries) == 150
    for entry in entries:
        check_board(entry["puzzle"], entry["board"])
        board, name = cells(entry["board"]), entry["collection"].title()
        ends = (0, max(board)[0])
        chapters = {"Standard puzzles" if name == "Standard" else name: cells(entry["puzzle"])}
        chapters[f"Solutions {name}"] = board
        if name == "Sensations":
            chapters["Clues Corners"] = {at: board[at] for at in board if set(at) <= set(ends)}
            for title, row in zip(["Clues Top row", "Clues Bottom row"], ends, strict=True):
                chapters[title] = {at: board[at] for at in board if at[0] == row}
        for title, expected in chapters.items():
            try:
                check_page(found.pop((title, entry["number"])), expected, "Clues" not in title)
            except AssertionError as error:
                raise SystemExit(f"{title}, No. {entry['number']} is misprinted") from error
    assert not found, found.keys()
    print("the book's puzzles, clues and solutions agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
