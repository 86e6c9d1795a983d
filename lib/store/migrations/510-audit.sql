create table audit (
  id integer primary key,
  at integer not null,
  user_id text not null,
  user_name text not null,
  dataset_id text not null,
  chat_id text,
  kind text not null,
  author text not null,
  name text,
  text text,
  outcome text not null,
  milliseconds integer,
  input_tokens integer,
  output_tokens integer
);
create index audit_by_user on audit (user_id, id);
create index audit_by_dataset on audit (dataset_id);
create index audit_by_chat on audit (chat_id);

-- An entry outlives its chat and dataset, but its text, which may hold their data, does not.
create trigger chat_takes_its_audit_text after delete on chats begin
  update audit set text = null where chat_id = old.id;
end;
create trigger dataset_takes_its_audit_text after delete on datasets begin
  update audit set text = null where dataset_id = old.id;
end;
create trigger late_audit_text after insert on audit
when not exists (select 1 from datasets where id = new.dataset_id)
  or (new.chat_id is not null and not exists (select 1 from chats where id = new.chat_id))
begin
  update audit set text = null where id = new.id;
end
