"""Ways in which a store's file is found damaged."""

import sqlite3
from contextlib import closing

PAGE = 4096


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def zero_tables(path, *tables):
    with closing(sqlite3.connect(path)) as store:
        roots = store.execute("SELECT tbl_name, rootpage FROM sqlite_schema").fetchall()
    pages = [page for table, page in roots if table in tables and page]
    assert pages
    for page in pages:
        zero_page(path, page)


def cut(path, end):
    path.write_bytes(path.read_bytes()[:end])


DAMAGE = {
    "zeroed pages": lambda path: zero_tables(path, "records"),
    "zeroed header": lambda path: zero_page(path, 1),
    "empty": lambda path: cut(path, 0),
    "one byte": lambda path: cut(path, 1),
    "one page": lambda path: cut(path, PAGE),
    "half": lambda path: cut(path, path.stat().st_size // 2),
    "last byte": lambda path: cut(path, -1),
}
