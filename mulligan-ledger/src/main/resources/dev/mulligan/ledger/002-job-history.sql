-- What became of CI jobs that failed. A repository is named with its server, as in api.github.com/acme/app.
-- Runs from forks are never stored in the first two tables.

-- The runs that have been read, and up to which attempt.
CREATE TABLE ci_runs (
  repo        TEXT    NOT NULL,
  run_id      BIGINT  NOT NULL,
  attempts    INTEGER NOT NULL,
  recorded_at BIGINT  NOT NULL,
  PRIMARY KEY (repo, run_id)
);
CREATE INDEX ci_runs_by_time ON ci_runs (recorded_at);

CREATE TABLE job_failures (
  repo        TEXT   NOT NULL,
  run_id      BIGINT NOT NULL,
  job_id      BIGINT NOT NULL,
  workflow    TEXT   NOT NULL,
  job         TEXT   NOT NULL,
  signature   TEXT   NOT NULL, -- empty when the job's log was not read
  cause       TEXT   NOT NULL,
  failed_at   BIGINT NOT NULL,
  duration_ms BIGINT NOT NULL,
  outcome     TEXT   NOT NULL, -- not_rerun, recovered, recurred or failed_again
  PRIMARY KEY (repo, run_id, job_id),
  FOREIGN KEY (repo, run_id) REFERENCES ci_runs ON DELETE CASCADE
);

-- Whoever inserts the row may ask for the rerun of that attempt.
CREATE TABLE rerun_claims (
  attempt    TEXT PRIMARY KEY,
  claimed_at BIGINT NOT NULL
);

-- What a backtest has already fetched, so that it can resume.
CREATE TABLE backtest_runs (
  repo        TEXT   NOT NULL,
  run_id      BIGINT NOT NULL,
  version     TEXT   NOT NULL,
  evidence    TEXT   NOT NULL,
  recorded_at BIGINT NOT NULL,
  PRIMARY KEY (repo, run_id)
);
CREATE INDEX backtest_runs_by_time ON backtest_runs (recorded_at);
