-- Times are milliseconds since 1970, UTC. Causes and reasons are stored by the codes that users see.

CREATE TABLE circuits (
  route         TEXT PRIMARY KEY,
  cause         TEXT    NOT NULL,
  failures      INTEGER NOT NULL,
  generation    BIGINT  NOT NULL,
  trips         INTEGER NOT NULL,
  blocked_until BIGINT  NOT NULL,
  probing       BOOLEAN NOT NULL,
  alerted       BOOLEAN NOT NULL,
  changed_at    BIGINT  NOT NULL
);

CREATE TABLE pauses (
  route        TEXT    NOT NULL,
  credential   TEXT    NOT NULL,
  paused_until BIGINT  NOT NULL,
  in_a_row     INTEGER NOT NULL,
  PRIMARY KEY (route, credential)
);

CREATE TABLE runs (
  id          TEXT PRIMARY KEY,
  door        TEXT   NOT NULL,
  route       TEXT   NOT NULL,
  started_at  BIGINT NOT NULL,
  duration_ms BIGINT NOT NULL,
  stopped_by  TEXT -- null after a success
);
CREATE INDEX runs_by_time ON runs (started_at);
CREATE INDEX passes_by_route ON runs (route, started_at) WHERE stopped_by IS NULL;

-- The columns from cause on are null for an attempt that succeeded.
CREATE TABLE attempts (
  run_id         TEXT    NOT NULL REFERENCES runs ON DELETE CASCADE,
  number         INTEGER NOT NULL,
  started_at     BIGINT  NOT NULL,
  duration_ms    BIGINT  NOT NULL,
  cause          TEXT,
  fingerprint    TEXT,
  retry_after_ms BIGINT,
  exit_code      INTEGER,
  reason         TEXT,
  delay_ms       BIGINT,
  PRIMARY KEY (run_id, number)
);
-- All that the report sums up. An attempt that succeeds does not pay for it.
CREATE INDEX failures_by_run ON attempts (run_id, number, cause, fingerprint, duration_ms, delay_ms) WHERE cause IS NOT NULL;

CREATE TABLE evidence (
  run_id   TEXT    NOT NULL REFERENCES runs ON DELETE CASCADE,
  attempt  INTEGER NOT NULL,
  position INTEGER NOT NULL,
  line     BIGINT  NOT NULL,
  text     TEXT    NOT NULL,
  rule     TEXT    NOT NULL,
  PRIMARY KEY (run_id, attempt, position)
);
