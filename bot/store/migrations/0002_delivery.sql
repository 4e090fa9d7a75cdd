-- Where each notice goes, so that servers and channels can take turns.
ALTER TABLE outbox ADD COLUMN community TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN channel TEXT NOT NULL DEFAULT '';
UPDATE outbox SET
    community = coalesce(json_extract(notice, '$.place.community'), ''),
    channel = coalesce(json_extract(notice, '$.place.channel'), '')
WHERE json_valid(notice);

ALTER TABLE outbox RENAME COLUMN gives_way TO priority;
UPDATE outbox SET priority = iif(priority, 3, 1);

-- Since when its place has refused it.
ALTER TABLE outbox ADD COLUMN refused_since INTEGER;
CREATE INDEX outbox_refused ON outbox (community) WHERE refused_since IS NOT NULL;

-- Rows that could not be read. A notice is moved here, and any other row stays where it is.
CREATE TABLE set_aside (
    source TEXT NOT NULL,
    id TEXT NOT NULL,
    value BLOB,
    PRIMARY KEY (source, id)
) STRICT, WITHOUT ROWID;

-- Whom each player met while their rating was provisional. Forgetting either deletes the row.
CREATE TABLE opponents (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    league TEXT NOT NULL,
    opponent_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (account_id, league, opponent_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX opponents_by_opponent ON opponents (opponent_id);

-- Stored matches say who has met three people. A forgotten one has account 0, and is told by DID.
CREATE TABLE met (account_id, league, opponent, PRIMARY KEY (account_id, league, opponent));
INSERT OR IGNORE INTO met
SELECT
    account_id,
    matches.platform || ' ' || json_extract(state, '$.place.community'),
    coalesce(
        nullif(json_extract(state, '$.players[' || (2 - seat) || '].account_id'), 0),
        json_extract(state, '$.players[' || (2 - seat) || '].did')
    )
FROM seats JOIN records USING (serial) JOIN matches ON matches.id = match_id
WHERE iif(
    json_valid(state),
    json_extract(state, '$.game.name') = 'daisy'
        AND NOT json_extract(state, '$.players[1].person.is_bot'),
    0
);
ALTER TABLE stats ADD COLUMN is_provisional INTEGER NOT NULL DEFAULT 0;
UPDATE stats SET is_provisional = 1 WHERE rating IS NOT NULL AND 3 > (
    SELECT count(*) FROM met WHERE account_id = stats.account_id AND league = stats.league
);
INSERT INTO opponents
SELECT account_id, league, accounts.id
FROM met JOIN stats USING (account_id, league) JOIN accounts ON accounts.id = opponent
WHERE is_provisional;
DROP TABLE met;

-- Provisional ratings rank below the rest.
DROP INDEX leaderboards;
CREATE INDEX leaderboards ON stats (league, is_provisional, rating DESC) WHERE rating IS NOT NULL;

-- How many of those in `rating_counts` are provisional.
CREATE TABLE provisional_counts (
    league TEXT NOT NULL,
    rating INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (league, rating)
) STRICT, WITHOUT ROWID;
INSERT INTO provisional_counts
SELECT league, rating, count(*) FROM stats WHERE is_provisional GROUP BY league, rating;
CREATE TRIGGER provisional_added AFTER INSERT ON stats WHEN new.is_provisional BEGIN
    INSERT INTO provisional_counts VALUES (new.league, new.rating, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER provisional_removed AFTER DELETE ON stats WHEN old.is_provisional BEGIN
    UPDATE provisional_counts SET players = players - 1
    WHERE league = old.league AND rating = old.rating;
END;
-- Has a row from when someone is forgotten until the file has been rebuilt.
CREATE TABLE erasures (id INTEGER PRIMARY KEY) STRICT;

-- It stands in for a display name that cannot be shown.
ALTER TABLE accounts ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- A display name belongs to the server in which it was seen.
CREATE TABLE nicknames (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    league TEXT NOT NULL,
    nickname TEXT NOT NULL,
    PRIMARY KEY (account_id, league)
) STRICT, WITHOUT ROWID;
INSERT OR REPLACE INTO nicknames
SELECT accounts.id, 'discord ' || coalesce(json_extract(state, '$.place.community'), ''),
    json_extract(player.value, '$.person.name')
FROM matches
CROSS JOIN json_each(iif(json_valid(state), state, '{}'), '$.players') AS player
CROSS JOIN accounts
WHERE matches.platform = 'discord' AND accounts.platform = 'discord'
    AND accounts.key = json_extract(iif(player.type = 'object', player.value, '{}'), '$.person.key')
    AND json_extract(player.value, '$.person.name') IS NOT NULL
ORDER BY matches.rowid;

-- The matches and tournaments that each post tells of, so that it can be made again.
CREATE INDEX publications_by_uri ON publications (uri);
CREATE TABLE post_subjects (
    uri TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (uri, subject)
) STRICT, WITHOUT ROWID;
INSERT INTO post_subjects
SELECT replace(replace(url, 'https://bsky.app/profile/', 'at://'), '/post/', '/app.bsky.feed.post/'), id
FROM (SELECT id, json_extract(iif(json_valid(state), state, '{}'), '$.post_url') AS url FROM matches)
WHERE url IS NOT NULL;
-- A podium's post names every player, and is the only other post that names Discord players.
INSERT INTO post_subjects
SELECT uri, tournaments.id
FROM tournaments
CROSS JOIN json_each(iif(json_valid(state), state, '{}'), '$.entrants') AS entrant
CROSS JOIN publications
WHERE has_bracket AND NOT is_live
    AND ref = 'discord:' || json_extract(iif(entrant.type = 'object', entrant.value, '{}'), '$.person.key')
    AND uri LIKE '%/app.bsky.feed.post/%' AND uri NOT IN (SELECT uri FROM post_subjects)
    AND json_extract(state, '$.stage') = 'finished'
GROUP BY uri, tournaments.id
HAVING count(*) = json_array_length(state, '$.entrants');

-- Deleting a record looks for its seats.
CREATE INDEX seats_by_record ON seats (serial);

-- A player's state holds only their latest WAR game, and an older board still offers its own.
CREATE TABLE war_results (
    serial INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL UNIQUE,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX war_results_by_player ON war_results (account_id);

-- What each of the bot's posts is about, so that a reply can be read in its light.
CREATE TABLE topics (
    uri_hash BLOB PRIMARY KEY,
    subject TEXT NOT NULL,
    key TEXT NOT NULL,
    move INTEGER NOT NULL,
    forget_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX topics_by_age ON topics (forget_at);

-- What a yes would do. Each person has at most one question open in a place.
CREATE TABLE questions (
    asked_hash BLOB PRIMARY KEY,
    person_hash BLOB NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    command BLOB NOT NULL,
    forget_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX questions_by_age ON questions (forget_at);

-- Each seat of the finished matches that the site might list. The house decides which it does.
CREATE TABLE listings (
    serial INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    match_id TEXT NOT NULL,
    platform TEXT NOT NULL,
    -- NULL for someone who has been forgotten.
    did TEXT,
    -- NULL in a game that has no winner.
    has_won INTEGER,
    tournament_id TEXT,
    fixture INTEGER,
    -- All of a match that bears on whether it is shown, so that one can answer for its equals.
    pairing TEXT NOT NULL,
    PRIMARY KEY (serial, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX listings_by_platform ON listings (platform, serial) WHERE seat = 1;
CREATE INDEX listings_by_player ON listings (did, serial);
CREATE INDEX listings_by_tournament ON listings (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE VIEW listable AS
SELECT
    serial,
    seat,
    match_id,
    platform,
    iif(
        json_extract(state, player || '.is_forgotten'), NULL, json_extract(state, player || '.did')
    ),
    json_extract(state, '$.game.winner') = seat,
    json_extract(state, '$.berth.tournament_id'),
    json_extract(state, '$.berth.fixture'),
    json_extract(
        state, '$.place.platform', '$.place.community', '$.is_result_kept',
        '$.result.verdict.problem',
        '$.players[0].account_id', '$.players[0].did', '$.players[0].is_forgotten',
        '$.players[1].account_id', '$.players[1].did', '$.players[1].is_forgotten'
    )
FROM records JOIN matches ON matches.id = match_id
CROSS JOIN (SELECT 1 AS seat, '$.players[0]' AS player UNION ALL SELECT 2, '$.players[1]')
WHERE iif(
    json_valid(state),
    json_extract(state, '$.phase') = 'finished'
        AND (platform != 'discord' OR json_extract(state, '$.record_url') IS NOT NULL),
    0
);
INSERT INTO listings SELECT * FROM listable;
CREATE TRIGGER match_listed AFTER UPDATE OF state ON matches WHEN NOT new.is_live BEGIN
    DELETE FROM listings WHERE serial = (SELECT serial FROM records WHERE match_id = new.id);
    INSERT INTO listings SELECT * FROM listable WHERE match_id = new.id;
END;
CREATE INDEX accounts_by_handle ON accounts (handle COLLATE NOCASE) WHERE platform = 'bluesky';

-- Every die of every match that has closed, however it closed. Leaving any out, or taking a
-- deleted match's away, would let what players choose to do bias the counts.
CREATE TABLE faces (
    platform TEXT NOT NULL,
    face INTEGER NOT NULL,
    rolled INTEGER NOT NULL,
    PRIMARY KEY (platform, face)
) STRICT, WITHOUT ROWID;
CREATE VIEW dice AS
SELECT matches.id AS match_id, platform, node.atom AS face
FROM matches, json_tree(iif(json_valid(state), state, '{}'), '$.game') AS node
WHERE NOT is_live AND node.type = 'integer' AND node.fullkey LIKE '%.rolls[%';
INSERT INTO faces SELECT platform, face, count(*) FROM dice GROUP BY platform, face;
CREATE TRIGGER dice_counted AFTER UPDATE OF is_live ON matches
WHEN old.is_live AND NOT new.is_live BEGIN
    INSERT INTO faces SELECT platform, face, count(*) FROM dice WHERE match_id = new.id GROUP BY face
    ON CONFLICT DO UPDATE SET rolled = rolled + excluded.rolled;
END;

-- Goes up when who may be named or shown changes, so that the site drops all that it has cached.
CREATE TABLE consent (version INTEGER NOT NULL) STRICT;
INSERT INTO consent VALUES (0);
CREATE TRIGGER account_relinked AFTER UPDATE OF linked_to ON accounts BEGIN
    UPDATE consent SET version = version + 1;
END;
CREATE TRIGGER publishing_chosen AFTER INSERT ON communities BEGIN
    UPDATE consent SET version = version + 1;
END;
-- Before, since the insert is ignored while an earlier erasure waits.
CREATE TRIGGER erasure_asked BEFORE INSERT ON erasures BEGIN
    UPDATE consent SET version = version + 1;
END;

-- The servers that keep WAR rules of their own. One that stops keeps its builds.
CREATE TABLE own_rules (community TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
-- In builds and proposals, `community` is empty for the house's.
ALTER TABLE builds RENAME TO house_builds;
CREATE TABLE builds (
    number INTEGER NOT NULL,
    author_ref TEXT,
    build TEXT NOT NULL,
    community TEXT NOT NULL,
    PRIMARY KEY (community, number)
) STRICT;
INSERT INTO builds SELECT *, '' FROM house_builds;
DROP TABLE house_builds;
ALTER TABLE proposals ADD COLUMN community TEXT NOT NULL DEFAULT '';
CREATE INDEX proposals_by_community ON proposals (community);

-- Each person's finished matches, by league.
CREATE TABLE history (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    league TEXT NOT NULL,
    serial INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    opponent_id INTEGER REFERENCES accounts ON DELETE SET NULL,
    -- NULL in a game that has no winner.
    has_won INTEGER,
    PRIMARY KEY (account_id, league, serial)
) STRICT, WITHOUT ROWID;
INSERT INTO history
SELECT
    own.account_id,
    matches.platform || ' ' || coalesce(json_extract(state, '$.place.community'), ''),
    serial,
    (SELECT account_id FROM seats WHERE serial = own.serial AND seat != own.seat),
    json_extract(state, '$.game.winner') = own.seat
FROM seats AS own JOIN records USING (serial) JOIN matches ON matches.id = match_id
JOIN accounts ON accounts.id = own.account_id
WHERE json_valid(state) AND accounts.platform != 'house';
CREATE INDEX history_by_pair ON history (opponent_id, account_id, league, serial, has_won);
CREATE INDEX history_by_record ON history (serial);

-- The daily game. A day keeps the close and the round that it opened with.
CREATE TABLE daily_days (
    number INTEGER PRIMARY KEY,
    closes_at INTEGER NOT NULL,
    round INTEGER NOT NULL UNIQUE,
    -- NULL until every entry has been scored.
    signature TEXT
) STRICT;
CREATE INDEX daily_days_unsettled ON daily_days (number) WHERE signature IS NULL;

-- A later entry has a higher id.
CREATE TABLE daily_entries (
    id INTEGER PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    day INTEGER NOT NULL REFERENCES daily_days,
    numbers TEXT NOT NULL,
    -- Where, and as whom, it was entered. These decide what is shown in public.
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    did TEXT NOT NULL,
    score INTEGER,
    -- The post that is yet to be answered with the result.
    origin TEXT,
    UNIQUE (account_id, day)
) STRICT;
CREATE INDEX daily_entries_by_score ON daily_entries (day, score DESC);
CREATE INDEX daily_entries_to_answer ON daily_entries (day DESC, score DESC)
WHERE origin IS NOT NULL AND score IS NOT NULL;

-- Sums of the scored entries. Linked accounts share the row of the one that is linked to.
CREATE TABLE daily_records (
    account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    -- Their last, and its platform.
    entry_id INTEGER NOT NULL,
    platform TEXT NOT NULL,
    last_day INTEGER NOT NULL,
    week INTEGER NOT NULL,
    week_score INTEGER NOT NULL,
    week_days INTEGER NOT NULL,
    streak INTEGER NOT NULL
) STRICT;
CREATE INDEX daily_records_by_day ON daily_records (last_day);

-- The accounts whose records must be summed again.
CREATE TABLE daily_relinked (account_id INTEGER PRIMARY KEY) STRICT;
CREATE TRIGGER daily_account_relinked AFTER UPDATE OF linked_to ON accounts BEGIN
    INSERT INTO daily_relinked
    SELECT id FROM accounts WHERE id IN (new.id, new.linked_to, old.linked_to)
        AND id NOT IN daily_relinked;
END;

-- Who is in each server's table, and the last day that they entered from there.
CREATE TABLE daily_members (
    league TEXT NOT NULL,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    day INTEGER NOT NULL,
    PRIMARY KEY (league, account_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_members_by_account ON daily_members (account_id);

-- Where the day's post goes, and the last day that was queued for there.
CREATE TABLE daily_places (
    platform TEXT NOT NULL,
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (platform, community)
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_places_due ON daily_places (platform, day);

-- Until when each platform has taken entries, and the days of which it missed a part.
CREATE TABLE daily_heartbeats (
    platform TEXT PRIMARY KEY,
    beat_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE daily_excused (
    platform TEXT NOT NULL,
    day INTEGER NOT NULL REFERENCES daily_days,
    PRIMARY KEY (platform, day)
) STRICT, WITHOUT ROWID;

-- Matches and WAR deals that have been agreed to, and wait for a round of the beacon.
CREATE TABLE beacon_waits (
    subject TEXT PRIMARY KEY,
    platform TEXT NOT NULL,
    round INTEGER NOT NULL,
    -- These two are for WAR. The flip names its player, so it goes when they do.
    account_id INTEGER REFERENCES accounts ON DELETE CASCADE,
    flip TEXT
) STRICT, WITHOUT ROWID;
