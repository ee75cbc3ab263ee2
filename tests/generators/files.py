"""Clean tables of every column type, read in several dialects and written again."""

from tests.harness.literals import assign, call, same

CELLS = [
    ["1", "-20", "007", "+5", "2147483647"],
    ["1", "2.5", "-1e-3", ".5", "3.", "1E5", "Inf", "NaN", "0x1A", "3000000000", "0.1234567891"],
    ["T", "F", "TRUE", "FALSE"],
    ["a", "None", "N/A", "true", "B", "é", "it's", "2024-01-31", "x1"],
    ['"a b"', '"c,d;e"', '"NA"', '"two\nlines"', '"#x"', "f"],
]
NAMES = ["x", "y", "x", "if", "2nd", '"unit price"', "a.b", "a-b", "NA", "_z", "größe"]
READERS = {"read.csv": ",", "read.csv2": ";", "read.delim": "\t", "read.table": " "}
OPTIONS = [
    {},
    {"stringsAsFactors": True},
    {"check_names": False},
    {"na_strings": ["NA", "a", "1"]},
    {"nrows": 2},
    {"colClasses": "character"},
    {"as_is": 1},
]


def generate(rng):
    reader = str(rng.choice(list(READERS)))
    width, height = int(rng.integers(2, 6)), int(rng.choice([1, 3, 8]))
    columns = [_column(rng, height, reader) for _ in range(width)]
    rows = [rng.choice(NAMES, width), *zip(*columns)]
    if rng.random() < 0.2:
        rows[1:] = [(f"r{i}", *row[:-1], row[-1] or "NA") for i, row in enumerate(rows[1:])]
    # A row with no cell filled is passed over, where R would keep it.
    text = "\n".join(READERS[reader].join(row) for row in rows if any(row))
    options = OPTIONS[rng.integers(len(OPTIONS))]
    writer = str(rng.choice(["write.csv", "write.csv2", "write.table"]))
    return [
        assign("d", call(reader, text=text, header=True, **options)),
        call("str", same("d")),
        call(writer, same("d"), row_names=bool(rng.integers(2))),
    ]


def _column(rng, height, reader):
    missing = ["NA"] if reader == "read.table" else ["NA", ""]
    cells = rng.choice(CELLS[rng.integers(len(CELLS))] + missing, height)
    return [cell.replace(".", ",") if reader == "read.csv2" else str(cell) for cell in cells]
