create table outside_servers (
  id text primary key,
  name text not null,
  url text not null,
  transport text not null,
  tools text not null
)
