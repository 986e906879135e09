-- A session's life is a tree of moments. Each snapshot and each undo mark ends one, and all is
-- written in the newest. A moment's parent is the one before it, or the one that it was restored from.
CREATE TABLE moments (
    id     INTEGER PRIMARY KEY,
    parent INTEGER
);
INSERT INTO moments (id) VALUES (1);

-- A snapshot, or with no name a place that undo returns to. Its state is JSON.
CREATE TABLE marks (
    moment INTEGER PRIMARY KEY,
    name   TEXT UNIQUE,
    time   INTEGER NOT NULL,
    state  TEXT    NOT NULL
);

-- The mirror of etcd: every object of the sandbox, in the API server's own encoding. A version holds
-- from moment since to before moment until, so one that does not change serves every snapshot.
CREATE TABLE objects (
    id    INTEGER PRIMARY KEY,
    key   TEXT    NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER,
    value BLOB    NOT NULL
);
CREATE UNIQUE INDEX current_objects ON objects (key) WHERE until IS NULL;
CREATE INDEX past_objects ON objects (until, since) WHERE until IS NOT NULL;

-- In the next three tables a row is live if its moment leads to the present.

-- The last state of each deleted pod, so that its attempts can still be explained.
CREATE TABLE departed_pods (
    id     INTEGER PRIMARY KEY,
    moment INTEGER NOT NULL,
    live   INTEGER NOT NULL DEFAULT 1,
    key    TEXT    NOT NULL,
    value  BLOB    NOT NULL
);
CREATE INDEX departed_by_key ON departed_pods (key);

-- One row for each run of attempts that went the same way. The record is that of the first: its roster
-- and survey, which are in parts unless they are 0, and then trace. Dropped counts the attempts that followed and are not kept.
CREATE TABLE attempts (
    id         INTEGER PRIMARY KEY,
    moment     INTEGER NOT NULL,
    live       INTEGER NOT NULL DEFAULT 1,
    pod_uid    TEXT    NOT NULL,
    outcome    TEXT    NOT NULL,
    first_time INTEGER NOT NULL,
    last_time  INTEGER NOT NULL,
    repeats    INTEGER NOT NULL,
    dropped    INTEGER NOT NULL DEFAULT 0,
    digest     INTEGER NOT NULL,
    roster     INTEGER NOT NULL,
    survey     INTEGER NOT NULL,
    trace      BLOB    NOT NULL
);
CREATE INDEX attempts_by_pod ON attempts (pod_uid, id, live, moment);
-- This one also counts the attempts without reading their traces.
CREATE INDEX attempts_by_roster ON attempts (roster, live, repeats, dropped);
CREATE INDEX attempts_by_survey ON attempts (survey) WHERE survey != 0;
CREATE INDEX preempting_attempts ON attempts (id) WHERE outcome = 'preempting';

-- What happened, in the order of position. A failed attempt has its attempt_id, and any other entry 0.
CREATE TABLE timeline (
    id         INTEGER PRIMARY KEY,
    moment     INTEGER NOT NULL,
    live       INTEGER NOT NULL DEFAULT 1,
    position   INTEGER NOT NULL,
    time       INTEGER NOT NULL,
    event      TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    namespace  TEXT    NOT NULL,
    name       TEXT    NOT NULL,
    uid        TEXT    NOT NULL,
    text       TEXT    NOT NULL,
    attempt_id INTEGER NOT NULL
);
CREATE INDEX timeline_in_order ON timeline (position) WHERE live;
CREATE INDEX timeline_by_attempt ON timeline (attempt_id) WHERE attempt_id != 0;

-- What many attempts have in common. The ID is the hash of the bytes.
CREATE TABLE parts (
    id    INTEGER PRIMARY KEY,
    bytes BLOB NOT NULL
);

-- Values are JSON. The salt keeps a session's pseudonyms stable, and hard to guess.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO settings VALUES ('salt', '"' || hex(randomblob(16)) || '"');
