-- The outer frame of a view that has no card yet. A view with the very same headers takes its id.
CREATE TABLE spare_frames (
  id TEXT PRIMARY KEY,
  sign_in TEXT NOT NULL REFERENCES sign_ins ON DELETE CASCADE,
  own_host BIGINT NOT NULL,
  csp TEXT NOT NULL,
  permissions_policy TEXT NOT NULL,
  created_at BIGINT NOT NULL
);
CREATE INDEX spare_frames_by_sign_in ON spare_frames (sign_in, created_at);

-- For a call with no row: the start of its server's fingerprint, as a number.
ALTER TABLE audit ADD COLUMN sent_to BIGINT;

-- The kinds of record in each block of the audit log, so that a search can pass over the block.
CREATE TABLE audit_blocks (
  last_id BIGINT NOT NULL,
  first_id BIGINT NOT NULL,
  server TEXT NOT NULL,
  tool TEXT NOT NULL,
  app TEXT NOT NULL,
  decision TEXT NOT NULL,
  earliest BIGINT NOT NULL,
  latest BIGINT NOT NULL
);
CREATE INDEX audit_blocks_in_order ON audit_blocks (last_id);
