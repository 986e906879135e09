-- The mirror of etcd: every object of the sandbox, in the API server's own encoding.
CREATE TABLE objects (
    key   TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

-- The last state of each deleted pod, so that its attempts can still be explained.
CREATE TABLE departed_pods (
    id    INTEGER PRIMARY KEY,
    value BLOB NOT NULL
);

-- One row for each run of attempts that went the same way. The trace is that of the first.
CREATE TABLE attempts (
    id         INTEGER PRIMARY KEY,
    pod_uid    TEXT    NOT NULL,
    outcome    TEXT    NOT NULL,
    first_time INTEGER NOT NULL,
    last_time  INTEGER NOT NULL,
    repeats    INTEGER NOT NULL,
    digest     INTEGER NOT NULL,
    trace      BLOB    NOT NULL
);
CREATE INDEX attempts_by_pod ON attempts (pod_uid, id);
CREATE INDEX preempting_attempts ON attempts (id) WHERE outcome = 'preempting';

-- What happened, in the order of position. A failed attempt has its attempt_id, and any other entry 0.
CREATE TABLE timeline (
    id         INTEGER PRIMARY KEY,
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
CREATE INDEX timeline_in_order ON timeline (position);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
