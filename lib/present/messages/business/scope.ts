/** A call's filters, to follow a claim in English and to open one in Chinese. */
export const among = (where?: string): string => (where ? `, where ${where}` : "");
export const 其中 = (where?: string): string => (where ? `${where}时，` : "");
