create table chats (
  id text primary key,
  owner_id text not null,
  dataset_id text not null references datasets (id) on delete cascade,
  title text not null,
  updated_at integer not null
);
create index chats_by_owner on chats (owner_id, updated_at);
create index chats_by_dataset on chats (dataset_id);

create table turns (
  chat_id text not null references chats (id) on delete cascade,
  position integer not null,
  question text,
  turn text not null,
  primary key (chat_id, position)
);

create table model_requests (
  id integer primary key,
  chat_id text not null references chats (id) on delete cascade,
  turn_id text not null,
  body text not null
);
create index model_requests_by_turn on model_requests (chat_id, turn_id);

create trigger chat_takes_its_results after delete on chats begin
  delete from results where chat_id = old.id;
end
