create table boards (
  id text primary key,
  owner_id text not null,
  title text not null,
  filter text not null,
  created_at integer not null
);
create index boards_by_owner on boards (owner_id, created_at);

create table tiles (
  id text primary key,
  board_id text not null references boards (id) on delete cascade,
  dataset_id text not null references datasets (id) on delete cascade,
  title text not null,
  recipe text not null,
  width text not null,
  tall integer not null,
  position integer not null,
  result_id text,
  result_key text
);
create index tiles_by_board on tiles (board_id, position);
create index tiles_by_dataset on tiles (dataset_id);

-- A tile keeps only its latest result, and none once it is gone.
create trigger tile_result_replaced after update of result_id on tiles begin
  delete from results where id = old.result_id;
end;
create trigger tile_deleted after delete on tiles begin
  delete from results where id = old.result_id;
end;

create trigger board_deleted after delete on boards begin
  delete from shares where kind = 'board' and item_id = old.id;
end;
