-- Times are whole milliseconds since 1970, UTC.

-- Ids are never reused, since stored matches and grants may still hold a deleted one.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    did TEXT NOT NULL,
    handle TEXT NOT NULL,
    -- The last two chosen, newest first: each game lacks one glaze that another has.
    glazes TEXT,
    -- The Bluesky account whose DID and handle this one plays under.
    linked_to INTEGER UNIQUE REFERENCES accounts ON DELETE SET NULL,
    UNIQUE (platform, key)
) STRICT;

CREATE TABLE link_codes (
    account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    code_hash BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT;

-- By hash, so that "do not mention me" can outlive "forget me".
CREATE TABLE contacts (
    ref_hash BLOB PRIMARY KEY,
    has_spoken INTEGER NOT NULL,
    invited_to TEXT NOT NULL,
    is_muted INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE communities (
    id TEXT PRIMARY KEY,
    publishing TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    platform TEXT NOT NULL,
    channel TEXT NOT NULL,
    is_live INTEGER NOT NULL,
    -- Apart from `state`, which is public, and erased when the match closes.
    secret TEXT,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX live_matches ON matches (platform, channel) WHERE is_live;

-- Whom each match or tournament names, so that a person can be forgotten without reading them all.
CREATE TABLE parties (
    ref TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (ref, subject)
) STRICT, WITHOUT ROWID;

-- Likewise for the posts and records in the bot's repo.
CREATE TABLE publications (
    ref TEXT NOT NULL,
    uri TEXT NOT NULL,
    PRIMARY KEY (ref, uri)
) STRICT, WITHOUT ROWID;

-- Finished matches alone, so that nothing read from here can give away a live secret.
CREATE TABLE records (
    serial INTEGER PRIMARY KEY,
    match_id TEXT NOT NULL UNIQUE REFERENCES matches,
    record TEXT NOT NULL
) STRICT;

CREATE TABLE seats (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    serial INTEGER NOT NULL REFERENCES records,
    seat INTEGER NOT NULL,
    PRIMARY KEY (account_id, serial)
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
    platform TEXT NOT NULL,
    id BLOB NOT NULL,
    forget_at INTEGER NOT NULL,
    PRIMARY KEY (platform, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX events_by_age ON events (forget_at);

-- Counts that start afresh after a while, for limits.
CREATE TABLE tallies (
    key_hash BLOB PRIMARY KEY,
    count INTEGER NOT NULL,
    forget_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_by_age ON tallies (forget_at);

-- Writes to Bluesky, by the minute in which they were made.
CREATE TABLE spending (
    minute INTEGER PRIMARY KEY,
    points INTEGER NOT NULL,
    blobs INTEGER NOT NULL
) STRICT;

-- Ids are never reused: a parcel in flight may be replaced, and is then settled by its old id.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    lane TEXT NOT NULL,
    -- The match whose next change makes this notice pointless, if any.
    outdated_by TEXT,
    notice TEXT NOT NULL,
    draft TEXT,
    attempts INTEGER NOT NULL DEFAULT 0,
    queued_at INTEGER NOT NULL,
    not_before INTEGER NOT NULL,
    gives_way INTEGER NOT NULL
) STRICT;
CREATE INDEX outbox_lanes ON outbox (platform, lane, id);
CREATE INDEX outbox_outdating ON outbox (outdated_by) WHERE outdated_by IS NOT NULL;

CREATE TABLE deadlines (
    subject TEXT NOT NULL,
    alarm TEXT NOT NULL,
    platform TEXT NOT NULL,
    move INTEGER NOT NULL,
    allowance INTEGER NOT NULL,
    -- The clock starts, and `due_at` is set, when this parcel leaves the outbox.
    prompt_id INTEGER,
    due_at INTEGER,
    PRIMARY KEY (subject, alarm)
) STRICT, WITHOUT ROWID;
CREATE INDEX deadlines_due ON deadlines (platform, due_at);
CREATE INDEX deadlines_waiting ON deadlines (prompt_id) WHERE due_at IS NULL;

CREATE TABLE heartbeats (
    platform TEXT PRIMARY KEY,
    beat_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What a platform must remember for itself, such as which message is a match's board.
CREATE TABLE memos (
    platform TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (platform, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE appointments (
    subject TEXT PRIMARY KEY,
    platform TEXT NOT NULL,
    due_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX appointments_due ON appointments (due_at);

CREATE TABLE war_states (
    account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    secret TEXT,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE builds (
    number INTEGER PRIMARY KEY,
    author_ref TEXT,
    build TEXT NOT NULL
) STRICT;

-- Numbers are never reused, so that a late `approve 4` cannot mean another proposal.
CREATE TABLE proposals (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    is_wish INTEGER NOT NULL,
    proposal TEXT NOT NULL
) STRICT;
CREATE INDEX proposals_by_author ON proposals (account_id);

CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    league TEXT NOT NULL,
    number INTEGER NOT NULL,
    channel TEXT NOT NULL,
    is_live INTEGER NOT NULL,
    has_bracket INTEGER NOT NULL,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX tournaments_by_number ON tournaments (league, number);
CREATE INDEX tournaments_by_channel ON tournaments (channel);
CREATE INDEX live_tournaments ON tournaments (league) WHERE is_live;

CREATE TABLE stats (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    league TEXT NOT NULL,
    -- NULL until they have played a person.
    rating INTEGER,
    stats TEXT NOT NULL,
    PRIMARY KEY (account_id, league)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaderboards ON stats (league, rating DESC);

-- How many players have each rating, so that a rank does not count every player above it.
CREATE TABLE rating_counts (
    league TEXT NOT NULL,
    rating INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (league, rating)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER rating_added AFTER INSERT ON stats WHEN new.rating IS NOT NULL BEGIN
    INSERT INTO rating_counts VALUES (new.league, new.rating, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER rating_removed AFTER DELETE ON stats BEGIN
    UPDATE rating_counts SET players = players - 1 WHERE league = old.league AND rating = old.rating;
END;

-- Every commitment that a player has brought. Its links are public once it has been played.
CREATE TABLE commitments (hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Sign-in links, and the sign-ins begun from them.
CREATE TABLE tickets (
    code_hash BLOB PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at INTEGER NOT NULL,
    ticket TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sign_ins (
    state_hash BLOB PRIMARY KEY,
    code_hash BLOB NOT NULL REFERENCES tickets ON DELETE CASCADE,
    expires_at INTEGER NOT NULL,
    sealed TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE grants (
    did TEXT PRIMARY KEY,
    state TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The matches that a player's repo is known to have.
CREATE TABLE copies (
    did TEXT NOT NULL REFERENCES grants ON DELETE CASCADE,
    match_id TEXT NOT NULL,
    PRIMARY KEY (did, match_id)
) STRICT, WITHOUT ROWID;
