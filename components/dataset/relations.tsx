import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { Meanings, Relation, SideBySide } from "@/lib/datasets/meanings";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ProposedKey } from "@/lib/meanings/keys";
import { EntryList } from "./entry-list";
import { LinkDialog } from "./link-dialog";
import { datasetPath, saveMeanings, without } from "./save-meanings";
import { datasetText } from "./text";

type Change = (stored: Meanings) => Partial<Meanings>;
/** A link of either kind, as the list shows it. */
type Link = { ends: [table: string, columns: string[]][]; sign: string; hint?: string; add: Change; remove: Change };

function keyLink(relation: Relation, hint?: string): Link {
  const { from, to, also = [] } = relation;
  return {
    ends: [
      [from.table, [from.column, ...also.map((pair) => pair.from)]],
      [to.table, [to.column, ...also.map((pair) => pair.to)]],
    ],
    sign: "→",
    hint,
    add: ({ relations }) => ({ relations: [...relations, relation] }),
    remove: ({ relations }) => ({ relations: without(relations, relation) }),
  };
}

function sideLink(link: SideBySide, hint: string): Link {
  return {
    ends: (["left", "right"] as const).map((side) => [link[side], link.on.map((pair) => pair[side])]),
    sign: "↔",
    hint,
    add: ({ sideBySide }) => ({ sideBySide: [...sideBySide, link] }),
    remove: ({ sideBySide }) => ({ sideBySide: without(sideBySide, link) }),
  };
}

function nameOf({ ends, sign }: Link): string {
  return ends.map(([table, columns]) => `${table}.${columns.join("+")}`).join(` ${sign} `);
}

function Ends({ link: { ends, sign, hint } }: { link: Link }): ReactNode {
  const [start, end] = ends.map(([table, columns]) => (
    <span key={table}>
      <span className="text-muted">{table} · </span>
      <span className="font-medium">{columns.join(" + ")}</span>
    </span>
  ));
  return (
    <span className="wrap-anywhere flex flex-1 flex-wrap items-center gap-x-2">
      {start}
      <span className="text-muted">{sign}</span>
      {end}
      {hint && <span className="text-muted text-xs">{hint}</span>}
    </span>
  );
}

export function Relations({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(datasetText);
  const [adding, setAdding] = useState(false);
  const { run, busy, error } = useAction();
  const { id, owned, version, meanings, tables } = dataset;
  const beside = (link: SideBySide): Link => sideLink(link, t.besideBy(link.on.find(({ grain }) => grain)?.grain));
  const links = [...meanings.relations.map((relation) => keyLink(relation)), ...meanings.sideBySide.map(beside)];
  // The query string only makes the page ask again when the answer may have changed.
  const found = useApi<{ proposed: ProposedKey[]; sideBySide: SideBySide[] }>(
    owned ? `${datasetPath(id)}/relations?after=${version}-${links.length}-${tables.length}` : null,
  );
  const proposed = [
    ...(found.data?.proposed ?? []).map(({ overlap, ...relation }) => keyLink(relation, t.likelyKey(overlap))),
    ...(found.data?.sideBySide ?? []).map(beside),
  ];
  const confirm = (some: Link[]): Promise<void> =>
    run(() =>
      saveMeanings(id, (stored) => {
        for (const { add } of some) Object.assign(stored, add(stored));
        return { relations: stored.relations, sideBySide: stored.sideBySide };
      }),
    );
  const actions = owned && (
    <>
      {proposed.length > 2 && (
        <Button small disabled={busy} onClick={() => confirm(proposed)}>
          {t.acceptAll}
        </Button>
      )}
      <Button small icon={Plus} onClick={() => setAdding(true)}>
        {t.addRelation}
      </Button>
    </>
  );
  return (
    <Section title={t.relations} hint={t.relationsHint} actions={actions}>
      <EntryList
        editable={owned}
        empty={found.isLoading || proposed.length > 0 || tables.length === 1 ? undefined : t.noRelations}
        entries={links.map((link) => ({
          name: nameOf(link),
          content: <Ends link={link} />,
          remove: () => saveMeanings(id, link.remove),
        }))}
      />
      {found.isLoading && tables.length > 1 && <Loading label={t.lookingForKeys} />}
      {proposed.map((link) => (
        <div
          key={nameOf(link)}
          className="flex items-center gap-3 rounded-lg bg-accent-soft py-1.5 pr-1.5 pl-3 text-[13px]"
        >
          <Ends link={link} />
          <Button small look="primary" disabled={busy} onClick={() => confirm([link])}>
            {t.confirm}
          </Button>
        </div>
      ))}
      <Notice tone="error">{error ?? found.error?.message}</Notice>
      {adding && <LinkDialog dataset={dataset} onClose={() => setAdding(false)} />}
    </Section>
  );
}
