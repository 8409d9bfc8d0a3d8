-- +goose Up

-- The request's id, as JSON.
ALTER TABLE jobs ADD COLUMN tag TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN caller TEXT NOT NULL DEFAULT '';
-- What a request with the same key must match. Jobs of version 1 have none.
ALTER TABLE jobs ADD COLUMN fingerprint TEXT NOT NULL DEFAULT '';
-- What the job's open units mean.
ALTER TABLE jobs ADD COLUMN unit_version INTEGER NOT NULL DEFAULT 1;

-- The processes that have lately been taking units. table_sizes is a JSON object.
CREATE TABLE replicas (
    id           TEXT PRIMARY KEY,
    seen_ms      BIGINT NOT NULL,
    unit_version INTEGER NOT NULL,
    table_sizes  TEXT NOT NULL
);
