-- This SQL must suit both SQLite and PostgreSQL. Times are microseconds since 1970.

-- The fate of each commit id. The first record wins, and one without a number means "aborted".
CREATE TABLE commits (
    id BIGINT PRIMARY KEY,
    commit_number BIGINT,
    committed_at BIGINT
);
CREATE INDEX commits_by_time ON commits (committed_at, commit_number);

-- What each statement of a commit did to each table. Table 0 stands for none.
CREATE TABLE commit_statements (
    commit_number BIGINT NOT NULL,
    ordinal INTEGER NOT NULL,
    committed_at BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    statement_id TEXT NOT NULL,
    session_id BIGINT NOT NULL,
    user_name TEXT NOT NULL,
    statement_text TEXT NOT NULL,
    rows_inserted BIGINT NOT NULL,
    rows_updated BIGINT NOT NULL,
    rows_deleted BIGINT NOT NULL,
    bytes_written BIGINT NOT NULL,
    -- Set where the same rows were only stored another way.
    rewrite TEXT,
    rows_rewritten BIGINT,
    PRIMARY KEY (commit_number, ordinal)
);
CREATE INDEX commit_statements_by_table ON commit_statements (table_id, commit_number);
CREATE INDEX commit_statements_by_id ON commit_statements (statement_id);

-- A version of an object holds from the commit that added it until the object's next version.
-- One without a definition tells the nodes to forget the object.
CREATE TABLE catalog_objects (
    added BIGINT NOT NULL,
    id BIGINT NOT NULL,
    definition TEXT,
    PRIMARY KEY (added, id)
);
CREATE INDEX catalog_objects_by_id ON catalog_objects (id);

-- A file gets its time for deletion when the last partition version that names it is removed.
CREATE TABLE files (
    file_key TEXT PRIMARY KEY,
    bytes BIGINT NOT NULL,
    statistics BYTEA NOT NULL,
    due_at BIGINT
);
CREATE INDEX files_by_due_time ON files (due_at) WHERE due_at IS NOT NULL;

-- Never changed, and shared by clones. All versions of a partition have one place in the table's order.
-- worn_since is when the base file first held a value that had been deleted or replaced.
CREATE TABLE partition_versions (
    id BIGINT PRIMARY KEY,
    place BIGINT NOT NULL,
    layout BYTEA NOT NULL,
    layout_hash INTEGER NOT NULL,
    worn_since BIGINT
);
CREATE INDEX partition_versions_by_layout ON partition_versions (layout_hash);

CREATE TABLE partition_files (
    version_id BIGINT NOT NULL,
    file_key TEXT NOT NULL,
    PRIMARY KEY (version_id, file_key)
);
CREATE INDEX partition_files_by_file ON partition_files (file_key);

-- A table's reference to a partition version. The greatest BIGINT in removed and needed_until means "not yet".
-- released is the commit that removed it or dropped its table: no later statement reads it, but by Time Travel.
CREATE TABLE table_partitions (
    table_id BIGINT NOT NULL,
    added BIGINT NOT NULL,
    version_id BIGINT NOT NULL,
    removed BIGINT NOT NULL,
    removed_at BIGINT,
    needed_until BIGINT NOT NULL,
    released BIGINT,
    failsafe INTEGER NOT NULL,
    PRIMARY KEY (table_id, added, version_id)
);
CREATE INDEX table_partitions_by_removal ON table_partitions (table_id, removed, version_id);
CREATE INDEX table_partitions_by_version ON table_partitions (version_id);
CREATE INDEX table_partitions_by_expiry ON table_partitions (failsafe, needed_until) WHERE released IS NOT NULL;

-- What purged references said about a file, kept for as long as the file is, since its bill rests on them.
CREATE TABLE past_needs (
    file_key TEXT NOT NULL,
    table_id BIGINT NOT NULL,
    needed_until BIGINT NOT NULL,
    failsafe INTEGER NOT NULL,
    PRIMARY KEY (file_key, table_id)
);
CREATE INDEX past_needs_by_table ON past_needs (table_id);

-- No commit before the earliest can be read, whatever the table's retention is now.
-- References are missing from commits before earliest_whole, so not even Fail-safe has those.
CREATE TABLE table_horizons (
    table_id BIGINT PRIMARY KEY,
    earliest_commit BIGINT NOT NULL,
    earliest_whole BIGINT NOT NULL
);

CREATE TABLE loaded_files (
    table_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    checksum TEXT NOT NULL,
    PRIMARY KEY (table_id, name, checksum)
);

CREATE TABLE load_history (
    table_id BIGINT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX load_history_by_table ON load_history (table_id);

CREATE TABLE sequence_values (
    object_id BIGINT NOT NULL,
    column_id INTEGER NOT NULL,
    last_value BIGINT NOT NULL,
    PRIMARY KEY (object_id, column_id)
);

CREATE TABLE leases (
    id BIGINT PRIMARY KEY,
    holder TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    oldest_snapshot BIGINT NOT NULL,
    state TEXT NOT NULL
);

-- The lowest ticket for a table holds its lock, and the others wait in turn.
CREATE TABLE table_locks (
    table_id BIGINT NOT NULL,
    transaction_id BIGINT NOT NULL,
    ticket BIGINT NOT NULL,
    lease_id BIGINT NOT NULL,
    session_id BIGINT NOT NULL,
    statement_id TEXT NOT NULL,
    requested_at BIGINT NOT NULL,
    PRIMARY KEY (table_id, transaction_id)
);

CREATE TABLE open_transactions (
    id BIGINT PRIMARY KEY,
    lease_id BIGINT NOT NULL,
    session_id BIGINT NOT NULL,
    user_name TEXT NOT NULL,
    name TEXT NOT NULL,
    started_at BIGINT NOT NULL
);

CREATE TABLE split_winner (
    claimant TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

CREATE TABLE query_history (
    statement_id TEXT PRIMARY KEY,
    session_id BIGINT NOT NULL,
    user_name TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    commit_number BIGINT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX query_history_by_time ON query_history (ended_at);

CREATE TABLE warehouse_runs (
    warehouse_id BIGINT NOT NULL,
    nodes INTEGER NOT NULL,
    resumed_at BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    active_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL,
    ended_at BIGINT
);
CREATE UNIQUE INDEX warehouse_runs_open ON warehouse_runs (warehouse_id) WHERE ended_at IS NULL;

CREATE TABLE cached_results (
    digest TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    content BYTEA NOT NULL
);
CREATE INDEX cached_results_by_expiry ON cached_results (expires_at, bytes);
