-- Test results, by commit. A test is known by a 64-bit hash of its name, and only failures get a row each.

-- The tests that ran, as sorted 8-byte keys. Most runs of a project share one roster, so a green run costs one row.
CREATE TABLE test_rosters (
  id    BIGINT PRIMARY KEY,
  tests BYTEA NOT NULL
);

CREATE TABLE test_runs (
  id           BIGINT PRIMARY KEY, -- in the order of recording
  project      TEXT    NOT NULL,
  commit_id    TEXT    NOT NULL,
  variant      TEXT    NOT NULL,
  recorded_at  BIGINT  NOT NULL,
  duration_ms  BIGINT  NOT NULL,
  failed_tests INTEGER NOT NULL,
  roster       BIGINT REFERENCES test_rosters, -- null when the work tree had changes, since that proves nothing
  reports      BYTEA   NOT NULL -- the digests of its files, as sorted 8-byte keys
);
CREATE INDEX test_runs_by_commit ON test_runs (project, commit_id, variant);
CREATE INDEX test_runs_by_time ON test_runs (recorded_at);
CREATE INDEX test_runs_by_roster ON test_runs (roster);

CREATE TABLE test_failures (
  run           BIGINT  NOT NULL REFERENCES test_runs ON DELETE CASCADE,
  test          BIGINT  NOT NULL,
  signature     BIGINT  NOT NULL,
  duration_ms   BIGINT  NOT NULL,
  recovered     BOOLEAN NOT NULL, -- the test runner tried it again, and it passed
  passed_before BOOLEAN NOT NULL, -- on this commit and variant
  passed_after  BOOLEAN NOT NULL,
  class_name    TEXT    NOT NULL,
  name          TEXT    NOT NULL,
  file          TEXT    NOT NULL,
  message       TEXT    NOT NULL
);
CREATE INDEX test_failures_by_run ON test_failures (run, test);
CREATE INDEX test_flakes ON test_failures (run) WHERE passed_before OR passed_after;

-- Untracked source files that a test run wrote, which are nobody's edit.
CREATE TABLE test_leftovers (
  project TEXT   NOT NULL,
  path    TEXT   NOT NULL,
  seen_at BIGINT NOT NULL,
  PRIMARY KEY (project, path)
);
