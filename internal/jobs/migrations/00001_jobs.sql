-- Both SQLite and PostgreSQL read these files. One that has been released never changes.

-- +goose Up

-- Times count milliseconds, from 1970 where they are moments. Moves are the letters U, R, D and L.
CREATE TABLE jobs (
    id          TEXT PRIMARY KEY,
    key_hash    TEXT UNIQUE,
    request     TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    uses_beam   BOOLEAN NOT NULL,
    max_nodes   BIGINT NOT NULL,
    created_ms  BIGINT NOT NULL,
    deadline_ms BIGINT NOT NULL,

    state       TEXT NOT NULL,
    updated_ms  BIGINT NOT NULL,
    status      TEXT NOT NULL,
    stopped_by  TEXT NOT NULL,
    lower_bound INTEGER NOT NULL,
    moves       TEXT NOT NULL,
    algorithm   TEXT NOT NULL,
    heuristic   TEXT NOT NULL,
    expanded    BIGINT NOT NULL,
    generated_nodes BIGINT NOT NULL,
    worked_ms   BIGINT NOT NULL,
    share_done  DOUBLE PRECISION NOT NULL
);
CREATE INDEX jobs_by_state ON jobs (state, updated_ms);

-- The units of a job's iteration that are not recorded yet. Together they cover all of it that is left.
CREATE TABLE open_units (
    job_id    TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    threshold INTEGER NOT NULL,
    reversed  BOOLEAN NOT NULL,
    prefix    TEXT NOT NULL,
    PRIMARY KEY (job_id, threshold, reversed, prefix)
);
