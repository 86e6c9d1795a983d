-- What left the machine stays on record, with the reply to it, whatever is deleted.
drop trigger chat_takes_its_audit_text;
drop trigger dataset_takes_its_audit_text;
drop trigger late_audit_text;

create trigger chat_takes_its_audit_text after delete on chats begin
  update audit set text = null where chat_id = old.id and kind <> 'outside' and outcome <> 'approved';
end;
create trigger dataset_takes_its_audit_text after delete on datasets begin
  update audit set text = null where dataset_id = old.id and kind <> 'outside' and outcome <> 'approved';
end;
create trigger late_audit_text after insert on audit
when not exists (select 1 from datasets where id = new.dataset_id)
  or (new.chat_id is not null and not exists (select 1 from chats where id = new.chat_id))
begin
  update audit set text = null where id = new.id and kind <> 'outside' and outcome <> 'approved';
end
