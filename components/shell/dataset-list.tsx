import { Columns3, Database, Table2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Uploader } from "@/components/import/uploader";
import { useApi } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { MenuItem } from "@/components/ui/menu";
import { matches, SearchBox } from "@/components/ui/search";
import type { Dataset } from "@/lib/datasets/view";
import { SideItem } from "./side-item";
import { SideList } from "./side-list";
import { shellText } from "./text";
import type { Place } from "./use-place";

const FIRST_SHOWN = 5;

export function DatasetList({ place }: { place: Place }): ReactNode {
  const t = useText(shellText);
  const router = useRouter();
  const [search, setSearch] = useState("");
  const { data, error } = useApi<{ datasets: Dataset[] }>("/api/datasets");
  const searchable = search !== "" || (data?.datasets.length ?? 0) > FIRST_SHOWN;
  return (
    <div className="flex flex-col gap-1.5">
      <SideList
        title={t.datasets}
        items={data?.datasets.filter(({ name }) => matches(name, search))}
        error={error}
        empty={search ? t.noMatch : t.noDatasets}
        first={FIRST_SHOWN}
        currentId={place.datasetId}
        row={({ id, name, engine, owned }) => (
          <SideItem
            key={id}
            name={name}
            href={`/?dataset=${id}`}
            icon={engine === "duckdb" ? Table2 : Database}
            current={place.datasetId === id}
            owned={owned}
            resource={{ path: `/api/datasets/${id}`, nameField: "name" }}
            deleteWarning={t.deleteDataset(name)}
          >
            <MenuItem icon={Columns3} onSelect={() => router.push(`/datasets/${id}`)}>
              {t.datasetPage}
            </MenuItem>
          </SideItem>
        )}
      >
        {searchable && <SearchBox label={t.findDataset} value={search} onChange={setSearch} />}
      </SideList>
      <Uploader onUploaded={({ id }) => router.push(`/?dataset=${id}`)} />
    </div>
  );
}
