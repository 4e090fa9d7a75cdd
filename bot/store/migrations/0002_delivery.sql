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
