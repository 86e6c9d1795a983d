alter table tiles add column takeaway text not null default '';
alter table boards add column smallest_group integer;

-- Headings and texts. Their positions count on from those of the board's other tiles.
create table text_tiles (
  id text primary key,
  board_id text not null references boards (id) on delete cascade,
  kind text not null,
  title text not null,
  text text not null,
  width text not null,
  position integer not null
);
create index text_tiles_by_board on text_tiles (board_id, position);

-- The values in such a filter can only be those of data that has left the board.
update boards set filter = json_set(filter, '$.categories', json('[]')) where id not in (select board_id from tiles);
