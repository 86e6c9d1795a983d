import { defineAnalysis } from "../analysis";
import { BREAKDOWN_ARGUMENTS } from "../breakdown";
import { TIME_ARGUMENTS } from "../over-time";
import { lookForRefunds } from "../refunds";
import { reviewCustomers } from "../reviews";
import { present } from "./answer";
import { customersAsking } from "./asking";
import { plan } from "./plan";
import { customerColumns, input, settle } from "./settle";

export const customers = defineAnalysis({
  name: "customers",
  description:
    "Customers over time: cohorts (retention), new (and returning), lost (churn), repeat (purchase rate), rfm.",
  guide: `cohorts: by the grain of a customer's first row, the share with a row n periods later; period picks the cohorts, and after one n. new: customers whose first row ever is in the period, and the others; amount adds what each spent. kept, lost: those of the period before with, and with no, row in this one. repeat: the share with 2+ orders within the period. list gives the new or lost themselves. Example: {"show":"cohorts","grain":"month","period":"2024-08","after":1}`,
  input,
  arguments: [
    {
      name: "show",
      type: "choice",
      label: { en: "Show", zh: "指标" },
      options: {
        cohorts: { en: "Retention by cohort", zh: "同期群留存" },
        new: { en: "New and returning", zh: "新老客户" },
        kept: { en: "Kept since the period before", zh: "较上期留存" },
        lost: { en: "Lost since the period before", zh: "较上期流失" },
        repeat: { en: "Repeat rate", zh: "复购率" },
        rfm: { en: "RFM segments", zh: "RFM 分层" },
      },
    },
    ...TIME_ARGUMENTS,
    { name: "after", type: "count", label: { en: "Periods later", zh: "几期之后" }, optional: true },
    ...BREAKDOWN_ARGUMENTS,
    { name: "customer", type: "column", label: { en: "Customer", zh: "客户" } },
    { name: "date", type: "timeColumn", label: { en: "Date", zh: "日期" } },
    { name: "order", type: "column", label: { en: "Order", zh: "订单" }, optional: true },
    { name: "amount", type: "numberColumn", label: { en: "Amount", zh: "金额" }, optional: true },
  ],
  fits: (schema) => schema.tables.some(({ name }) => customerColumns(schema, name)),
  settle,
  look: lookForRefunds,
  plan,
  present,
  review: reviewCustomers,
  asking: customersAsking,
});
