"use client";

import { type FormEvent, type ReactNode, useEffect, useState } from "react";
import { api, useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { NewPasswordField } from "./new-password-field";
import { accountText } from "./text";

const INVITATION = "/api/sign-in/invitation";
type Invitation = { token: string; email?: string; isNew: boolean };

/** The page that the user was on their way to, if it is ours. */
function destination(): string {
  const wanted = new URL(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  return wanted.origin === location.origin ? wanted.href : "/";
}

function useInvitation(): { invitation?: Invitation; problem?: string } {
  const [state, setState] = useState({});
  useEffect(() => {
    function read(): void {
      const token = new URLSearchParams(location.hash.slice(1)).get("invite");
      if (!token) return;
      api<Invitation>(INVITATION, "POST", { token }).then(
        (found) => setState({ invitation: { ...found, token } }),
        (error: Error) => setState({ problem: error.message }),
      );
    }
    read();
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  return state;
}

function titleOf(invitation?: Invitation): "signIn" | "setPassword" | "createAccount" | "firstAdmin" {
  if (!invitation) return "signIn";
  if (!invitation.isNew) return "setPassword";
  return invitation.email ? "createAccount" : "firstAdmin";
}

export function SignIn(): ReactNode {
  const t = useText(accountText);
  const { invitation, problem } = useInvitation();
  const { run, busy, error } = useAction();

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget));
    void run(async () => {
      await (invitation
        ? api(INVITATION, "PUT", { ...fields, token: invitation.token })
        : api("/api/sign-in", "POST", fields));
      location.replace(destination());
    });
  }

  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <form
        key={invitation?.token}
        method="post"
        onSubmit={submit}
        className="flex w-full max-w-sm flex-col gap-3 rounded-xl border bg-surface p-6"
      >
        <p className="font-semibold text-accent">Askframe</p>
        <h1 className="font-semibold text-xl">{t[titleOf(invitation)]}</h1>
        {invitation?.isNew && (
          <Field label={t.name}>
            <Input name="name" required autoComplete="name" />
          </Field>
        )}
        <Field label={t.email}>
          <Input
            name="email"
            type="email"
            required
            autoComplete="username"
            defaultValue={invitation?.email}
            readOnly={Boolean(invitation?.email)}
          />
        </Field>
        {invitation ? (
          <NewPasswordField name="password" label={t.password} />
        ) : (
          <Field label={t.password}>
            <Input name="password" type="password" required autoComplete="current-password" />
          </Field>
        )}
        <Notice tone="error">{error ?? problem}</Notice>
        <Button type="submit" look="primary" busy={busy}>
          {invitation ? t.continue : t.signIn}
        </Button>
        {!invitation && <p className="text-muted text-xs">{t.noAccount}</p>}
      </form>
    </main>
  );
}
