create table connections (
  id text primary key,
  owner_id text not null,
  name text not null,
  kind text not null,
  host text not null,
  port integer not null,
  database text not null,
  user text not null,
  tls integer not null
);
