"""Why the store cannot be used, and what the operator can do about it."""

DAMAGED = (
    "Cannot use the store {path}: it is damaged. "
    "Restore a backup (`daisychain backup --help` says how)."
)
NOT_A_STORE = (
    "Cannot use the store {path}: it is damaged, or is no store at all. "
    "Restore a backup (`daisychain backup --help` says how), or check the path."
)
EMPTY = (
    "Cannot use the store {path}: it is damaged: the file is empty. "
    "Restore a backup (`daisychain backup --help` says how), or remove it to start afresh."
)
CUT_SHORT = (
    "Cannot use the store {path}: it is damaged: the file is cut short. "
    "Restore a backup (`daisychain backup --help` says how)."
)
ONLY_LOG = (
    "Cannot use the store {path}: the file is gone, but its -wal file is still there. "
    "Put the store back, or remove its -wal and -shm files to start afresh."
)
A_FOLDER = (
    "Cannot use the store {path}: it is a folder. "
    "Point `database` or --db at a file, such as daisychain.db."
)
NOT_A_FILE = (
    "Cannot use the store {path}: it is not a file. "
    "Point `database` or --db at a file, such as daisychain.db."
)
OLD_SQLITE = (
    "This Python has SQLite {version}, and the store needs {oldest} or later. "
    "Use a Python built with a newer one."
)
MISSING = "There is no store at {path}. Name one with --db."
UNUSABLE = (
    "Cannot use the store {path}: {cause}. "
    "Point `database` or --db at a file that Daisychain may write."
)
CAUSE_NO_FOLDER = "{path} is not a folder"
CAUSE_NO_PERMISSION = "this user may not write to {path}"
FOREIGN = "{path} is another program's database. Choose another file."
NEWER = (
    "The store {path} was written by a newer Daisychain (schema {version}; this one knows "
    "{known}). Upgrade Daisychain."
)
WRITE_FAILED = (
    "Cannot write to the store {path}: {cause}. "
    "Check the disk's free space and the file's permissions."
)
IN_USE = "Another `daisychain run` is using the store {path}. Stop that one first."
COPY_FAILED = "Cannot copy the store to {target}: {cause}. Check the folder and its free space."
TARGET_TAKEN = "{target} is taken, and is not a backup. Choose another file."
ANOTHER_STORES = (
    "{target} holds a signing key that {store} lacks, so it is a backup of another store, and was "
    "kept. If the store was lost, restore that backup. Otherwise choose another file."
)
