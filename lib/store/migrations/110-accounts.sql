create table users (
  id text primary key,
  name text not null,
  email text not null unique,
  email_verified integer not null,
  image text,
  admin integer not null default 0,
  active integer not null default 1,
  created_at integer not null,
  updated_at integer not null
);

create table sessions (
  id text primary key,
  user_id text not null references users (id) on delete cascade,
  token text not null unique,
  ip_address text,
  user_agent text,
  expires_at integer not null,
  created_at integer not null,
  updated_at integer not null
);

create table credentials (
  id text primary key,
  user_id text not null references users (id) on delete cascade,
  account_id text not null,
  provider_id text not null,
  password text,
  access_token text,
  refresh_token text,
  id_token text,
  scope text,
  access_token_expires_at integer,
  refresh_token_expires_at integer,
  created_at integer not null,
  updated_at integer not null
);

create table verifications (
  id text primary key,
  identifier text not null,
  value text not null,
  expires_at integer not null,
  created_at integer not null,
  updated_at integer not null
);

create table api_tokens (
  id text primary key,
  user_id text not null references users (id) on delete cascade,
  name text not null,
  digest text not null unique,
  created_at integer not null
);
