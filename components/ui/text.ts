import type { TextCatalogue } from "./locale";

export const uiText = {
  add: { en: "Add", zh: "添加" },
  cancel: { en: "Cancel", zh: "取消" },
  close: { en: "Close", zh: "关闭" },
  delete: { en: "Delete", zh: "删除" },
  loading: { en: "Loading…", zh: "加载中…" },
  name: { en: "Name", zh: "名称" },
  pageFailed: {
    en: "The page could not do that. Check the connection, reload it and try again.",
    zh: "页面未能完成此操作。请检查网络连接，刷新后重试。",
  },
  remove: { en: "Remove", zh: "移除" },
  rename: { en: "Rename", zh: "重命名" },
  retry: { en: "Try again", zh: "重试" },
  save: { en: "Save", zh: "保存" },
  unreachable: {
    en: "The server can't be reached. Check that it is running.",
    zh: "无法连接服务器，请确认它正在运行。",
  },
} satisfies TextCatalogue;
