-- Times are milliseconds since the Unix epoch. JSON is kept as the text that was sent.

CREATE TABLE sign_ins (
  id_hash TEXT PRIMARY KEY,
  secret_hash TEXT NOT NULL,
  user_id TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);

CREATE TABLE conversations (
  id TEXT PRIMARY KEY,
  user_id TEXT NOT NULL,
  title TEXT, -- NULL until its first card.
  created_at BIGINT NOT NULL,
  updated_at BIGINT NOT NULL
);
CREATE INDEX conversations_by_user ON conversations (user_id, updated_at);

-- One counter for each conversation. A changed row takes the next number, so that a reader can
-- ask for what is newer than the last it saw.
CREATE TABLE revisions (
  topic TEXT PRIMARY KEY,
  revision BIGINT NOT NULL
);

-- Calls that passed the gate's checks. One in the state 'pending' is an approval that waits.
CREATE TABLE calls (
  id TEXT PRIMARY KEY,
  user_id TEXT NOT NULL,
  conversation_id TEXT REFERENCES conversations,
  origin TEXT NOT NULL,
  view_id TEXT, -- These three are set for a call by an app.
  card_id TEXT,
  template_hash TEXT,
  server TEXT NOT NULL,
  tool TEXT NOT NULL,
  title TEXT NOT NULL,
  effect TEXT NOT NULL,
  definition TEXT NOT NULL, -- The tool as it was listed then, so a card outlives its server.
  arguments TEXT NOT NULL,
  replaces TEXT,
  created_at BIGINT NOT NULL,
  position BIGINT NOT NULL, -- Its first revision.
  revision BIGINT NOT NULL,
  decision TEXT NOT NULL,
  state TEXT NOT NULL,
  message TEXT NOT NULL,
  progress TEXT NOT NULL,
  replaced_by TEXT,
  duration_ms BIGINT,
  stop_requested BIGINT NOT NULL,
  lease_until BIGINT, -- Renewed by the process that runs it.
  drawn_by TEXT -- The hash of the template that last drew its card.
);
CREATE INDEX calls_by_revision ON calls (conversation_id, revision);
CREATE INDEX calls_by_state ON calls (state, view_id);
CREATE INDEX calls_of_apps ON calls (created_at) WHERE view_id IS NOT NULL;

CREATE TABLE results (
  call_id TEXT PRIMARY KEY REFERENCES calls ON DELETE CASCADE,
  result TEXT NOT NULL
);

CREATE TABLE templates (
  hash TEXT PRIMARY KEY,
  ui TEXT NOT NULL,
  html TEXT NOT NULL
);

-- One mount of an app. The row is all the authority that the app has.
CREATE TABLE views (
  id TEXT PRIMARY KEY,
  user_id TEXT NOT NULL,
  conversation_id TEXT NOT NULL REFERENCES conversations,
  card_id TEXT NOT NULL REFERENCES calls ON DELETE CASCADE,
  server TEXT NOT NULL,
  template_hash TEXT NOT NULL REFERENCES templates,
  created_at BIGINT NOT NULL
);
CREATE INDEX views_by_card ON views (card_id);
CREATE INDEX views_by_age ON views (created_at);

CREATE TABLE grants (
  id TEXT PRIMARY KEY,
  user_id TEXT NOT NULL,
  server TEXT NOT NULL,
  tool TEXT NOT NULL,
  origin TEXT NOT NULL,
  scope TEXT NOT NULL,
  scope_id TEXT NOT NULL, -- The view or the conversation. Empty for 'always'.
  created_at BIGINT NOT NULL,
  UNIQUE (user_id, server, tool, origin, scope, scope_id)
);

-- docs/audit.md describes the record and the chain.
CREATE TABLE audit (
  id INTEGER PRIMARY KEY,
  chain TEXT NOT NULL,
  call_id TEXT NOT NULL,
  time BIGINT NOT NULL,
  hash TEXT NOT NULL,
  record TEXT NOT NULL
);
CREATE INDEX audit_by_call ON audit (call_id, id);

CREATE TABLE audit_chains (
  chain TEXT PRIMARY KEY,
  length BIGINT NOT NULL,
  head TEXT NOT NULL
);
