create table results (
  id text primary key,
  owner_id text not null,
  dataset_id text not null references datasets (id) on delete cascade,
  chat_id text,
  data_version integer not null,
  call text not null,
  computed text not null,
  created_at integer not null
);
create index results_by_dataset on results (dataset_id);
create index results_by_chat on results (chat_id);
