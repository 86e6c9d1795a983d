create table datasets (
  id text primary key,
  owner_id text not null,
  name text not null,
  version integer not null,
  source text not null,
  tables text not null,
  notes text not null,
  meanings text not null,
  updated_at integer not null
);
create index datasets_by_owner on datasets (owner_id, updated_at);

create table shares (
  kind text not null,
  item_id text not null,
  user_id text not null,
  primary key (kind, user_id, item_id)
);

create table settings (
  key text primary key,
  value text not null
);
