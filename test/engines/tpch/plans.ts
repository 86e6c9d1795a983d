import type { Plan } from "@/lib/plan/plan";

const on = (left: string, right: string) => ({ left, right });
const joining =
  (kind: string) =>
  (table: string, ...keys: object[]) => ({ table, kind, on: keys });
const [inner, left, semi, anti] = ["inner", "left", "semi", "anti"].map(joining);
const is = (column: string, op: string, value: unknown) => ({
  column,
  op,
  [Array.isArray(value) ? "values" : "value"]: value,
});
const against = (column: string, op: string, otherColumn: string) => ({ column, op, otherColumn });
const from = (column: string, first: string, next: string) => [is(column, "gte", first), is(column, "lt", next)];
const by = (...columns: string[]) => columns.map((column) => ({ column }));
const named = (name: string, formula: string) => ({ name, formula });
const of = (fn: string, column: string, as?: string) => ({ fn, column, as });
const formula = (formula: string, as?: string) => ({ fn: "formula", formula, as });
const falling = (column: string) => ({ column, desc: true });

const count = { fn: "count" };
const greatestFirst = { measure: 0, desc: true };
const volume = named("volume", "l_extendedprice * (1 - l_discount)");
const revenue = of("sum", "volume", "revenue");
const ofOrder = inner("orders", on("l_orderkey", "o_orderkey"));
const ofPart = inner("part", on("l_partkey", "p_partkey"));
const ofSupplier = inner("supplier", on("l_suppkey", "s_suppkey"));
const ofCustomer = inner("customer", on("o_custkey", "c_custkey"));
const stockedBy = inner("supplier", on("ps_suppkey", "s_suppkey"));
const suppliersNation = inner("nation", on("s_nationkey", "n_nationkey"));
const nationsRegion = inner("region", on("n_regionkey", "r_regionkey"));
const late = against("l_receiptdate", "gt", "l_commitdate");

/** For the queries that need the table of nations twice. */
const buyers = {
  name: "buyers",
  table: "customer",
  join: [inner("nation", on("c_nationkey", "n_nationkey")), nationsRegion],
  calculated: [named("cust_nation", "n_name"), named("cust_region", "r_name")],
  select: ["c_custkey", "cust_nation", "cust_region"],
};
const tradeJoins = [ofOrder, inner("buyers", on("o_custkey", "c_custkey")), ofSupplier, suppliersNation];

const suppliersPerOrder = (name: string, filters: object[]) => ({
  name,
  table: "lineitem",
  filters,
  groupBy: by("l_orderkey"),
  measures: [of("count_distinct", "l_suppkey", `${name} suppliers`)],
});

/** TPC-H's 22 queries, in order. None has a step in SQL. */
export const PLANS: Plan[] = [
  {
    table: "lineitem",
    calculated: [volume, named("charge", "volume * (1 + l_tax)")],
    filters: [is("l_shipdate", "lte", "1998-09-02")],
    groupBy: by("l_returnflag", "l_linestatus"),
    measures: [
      ...["l_quantity", "l_extendedprice", "volume", "charge"].map((column) => of("sum", column)),
      ...["l_quantity", "l_extendedprice", "l_discount"].map((column) => of("avg", column)),
      count,
    ],
    sort: by("l_returnflag", "l_linestatus"),
  },
  {
    steps: [
      {
        name: "offers",
        table: "partsupp",
        join: [inner("part", on("ps_partkey", "p_partkey")), stockedBy, suppliersNation, nationsRegion],
        filters: [is("p_size", "eq", 15), is("p_type", "ends_with", "BRASS"), is("r_name", "eq", "EUROPE")],
        select: ["s_acctbal", "s_name", "n_name", "p_partkey", "p_mfgr", "s_address", "s_phone", "ps_supplycost"],
      },
    ],
    table: "offers",
    calculated: [named("cheapest", "min(ps_supplycost) over (partition by p_partkey)")],
    filters: [against("ps_supplycost", "eq", "cheapest")],
    select: ["s_acctbal", "s_name", "n_name", "p_partkey", "p_mfgr", "s_address", "s_phone"],
    sort: [falling("s_acctbal"), ...by("n_name", "s_name", "p_partkey")],
    limit: 100,
  },
  {
    table: "lineitem",
    join: [ofOrder, ofCustomer],
    calculated: [volume],
    filters: [
      is("c_mktsegment", "eq", "BUILDING"),
      is("o_orderdate", "lt", "1995-03-15"),
      is("l_shipdate", "gt", "1995-03-15"),
    ],
    groupBy: [...by("l_orderkey"), { column: "o_orderdate", grain: "day" }, ...by("o_shippriority")],
    measures: [revenue],
    sort: [greatestFirst, ...by("o_orderdate")],
    limit: 10,
  },
  {
    steps: [{ name: "late", table: "lineitem", filters: [late], select: ["l_orderkey"] }],
    table: "orders",
    join: [semi("late", on("o_orderkey", "l_orderkey"))],
    filters: [is("o_orderdate", "period", "1993-Q3")],
    groupBy: by("o_orderpriority"),
    measures: [count],
    sort: by("o_orderpriority"),
  },
  {
    table: "lineitem",
    join: [
      ofOrder,
      ofCustomer,
      inner("supplier", on("l_suppkey", "s_suppkey"), on("c_nationkey", "s_nationkey")),
      suppliersNation,
      nationsRegion,
    ],
    calculated: [volume],
    filters: [is("r_name", "eq", "ASIA"), is("o_orderdate", "period", "1994")],
    groupBy: by("n_name"),
    measures: [revenue],
    sort: [greatestFirst],
  },
  {
    table: "lineitem",
    filters: [
      is("l_shipdate", "period", "1994"),
      is("l_discount", "between", [0.05, 0.07]),
      is("l_quantity", "lt", 24),
    ],
    measures: [formula("sum(l_extendedprice * l_discount)")],
  },
  {
    steps: [buyers],
    table: "lineitem",
    join: tradeJoins,
    calculated: [volume, named("l_year", "year(l_shipdate)")],
    filters: [
      is("n_name", "in", ["FRANCE", "GERMANY"]),
      is("cust_nation", "in", ["FRANCE", "GERMANY"]),
      against("n_name", "ne", "cust_nation"),
      is("l_shipdate", "between", ["1995-01-01", "1996-12-31"]),
    ],
    groupBy: by("n_name", "cust_nation", "l_year"),
    measures: [revenue],
    sort: by("n_name", "cust_nation", "l_year"),
  },
  {
    steps: [buyers],
    table: "lineitem",
    join: [ofPart, ...tradeJoins],
    calculated: [volume, named("o_year", "extract(year from o_orderdate)")],
    filters: [
      is("cust_region", "eq", "AMERICA"),
      is("o_orderdate", "between", ["1995-01-01", "1996-12-31"]),
      is("p_type", "starts_with", "ECONOMY"),
    ],
    groupBy: by("o_year"),
    measures: [formula("sum(case when n_name = 'PERU' then volume else 0 end) / sum(volume)")],
    sort: by("o_year"),
  },
  {
    table: "lineitem",
    join: [
      ofPart,
      ofSupplier,
      inner("partsupp", on("l_partkey", "ps_partkey"), on("l_suppkey", "ps_suppkey")),
      ofOrder,
      suppliersNation,
    ],
    calculated: [volume, named("amount", "volume - ps_supplycost * l_quantity"), named("o_year", "year(o_orderdate)")],
    filters: [is("p_name", "contains", "green")],
    groupBy: by("n_name", "o_year"),
    measures: [of("sum", "amount")],
    sort: [...by("n_name"), falling("o_year")],
  },
  {
    table: "lineitem",
    join: [ofOrder, ofCustomer, inner("nation", on("c_nationkey", "n_nationkey"))],
    calculated: [volume],
    filters: [is("o_orderdate", "period", "1993-Q4"), is("l_returnflag", "eq", "R")],
    groupBy: by("c_custkey", "c_name", "c_acctbal", "n_name", "c_address", "c_phone"),
    measures: [revenue],
    sort: [greatestFirst],
    limit: 20,
  },
  {
    steps: [
      {
        name: "stock",
        table: "partsupp",
        join: [stockedBy, suppliersNation],
        filters: [is("n_name", "eq", "GERMANY")],
        groupBy: by("ps_partkey"),
        measures: [formula("sum(ps_supplycost * ps_availqty)", "worth")],
      },
    ],
    table: "stock",
    calculated: [named("least", "sum(worth) over () * 0.005")],
    filters: [against("worth", "gt", "least")],
    select: ["ps_partkey", "worth"],
    sort: [falling("worth")],
  },
  {
    table: "lineitem",
    join: [ofOrder],
    filters: [
      is("l_shipmode", "in", ["MAIL", "SHIP"]),
      late,
      against("l_shipdate", "lt", "l_commitdate"),
      is("l_receiptdate", "period", "1994"),
    ],
    groupBy: by("l_shipmode"),
    measures: ["in", "not_in"].map((op) => ({
      ...count,
      filters: [is("o_orderpriority", op, ["1-URGENT", "2-HIGH"])],
    })),
    sort: by("l_shipmode"),
  },
  {
    steps: [
      {
        name: "ordinary",
        table: "orders",
        calculated: [named("special", "o_comment like '%special%requests%'")],
        filters: [is("special", "eq", false)],
        select: ["o_orderkey", "o_custkey"],
      },
      {
        name: "per customer",
        table: "customer",
        join: [left("ordinary", on("c_custkey", "o_custkey"))],
        groupBy: by("c_custkey"),
        measures: [of("count", "o_orderkey", "c_count")],
      },
    ],
    table: "per customer",
    groupBy: by("c_count"),
    measures: [count],
    sort: [greatestFirst, falling("c_count")],
  },
  {
    table: "lineitem",
    join: [ofPart],
    calculated: [volume],
    filters: [is("l_shipdate", "period", "1995-09")],
    measures: [formula("100 * sum(case when p_type like 'PROMO%' then volume else 0 end) / sum(volume)")],
  },
  {
    steps: [
      {
        name: "best",
        table: "lineitem",
        calculated: [volume],
        filters: [is("l_shipdate", "period", "1996-Q1")],
        groupBy: by("l_suppkey"),
        measures: [revenue],
        sort: [greatestFirst],
        limit: 1,
      },
    ],
    table: "supplier",
    join: [inner("best", on("s_suppkey", "l_suppkey"))],
    select: ["s_suppkey", "s_name", "s_address", "s_phone", "revenue"],
    sort: by("s_suppkey"),
  },
  {
    steps: [
      {
        name: "complained of",
        table: "supplier",
        calculated: [named("complaint", "s_comment like '%final%deposits%'")],
        filters: [is("complaint", "eq", true)],
        select: ["s_suppkey"],
      },
    ],
    table: "partsupp",
    join: [inner("part", on("ps_partkey", "p_partkey")), anti("complained of", on("ps_suppkey", "s_suppkey"))],
    calculated: [named("polished", "p_type like 'MEDIUM POLISHED%'")],
    filters: [
      is("p_brand", "ne", "Brand#45"),
      is("polished", "eq", false),
      is("p_size", "in", [49, 14, 23, 45, 19, 3, 36, 9]),
    ],
    groupBy: by("p_brand", "p_type", "p_size"),
    measures: [of("count_distinct", "ps_suppkey")],
    sort: [greatestFirst, ...by("p_brand", "p_type", "p_size")],
  },
  {
    steps: [
      {
        name: "usual",
        table: "lineitem",
        groupBy: by("l_partkey"),
        measures: [formula("0.2 * avg(l_quantity)", "small")],
      },
    ],
    table: "lineitem",
    join: [ofPart, inner("usual", on("l_partkey", "l_partkey"))],
    filters: [
      is("p_brand", "eq", "Brand#13"),
      is("p_container", "eq", "MED BOX"),
      against("l_quantity", "lt", "small"),
    ],
    measures: [formula("sum(l_extendedprice) / 7")],
  },
  {
    table: "lineitem",
    join: [ofOrder, ofCustomer],
    groupBy: [
      ...by("c_name", "c_custkey", "o_orderkey"),
      { column: "o_orderdate", grain: "day" },
      ...by("o_totalprice"),
    ],
    measures: [of("sum", "l_quantity")],
    having: [{ op: "gt", value: 300 }],
    sort: [falling("o_totalprice"), ...by("o_orderdate")],
    limit: 100,
  },
  {
    table: "lineitem",
    join: [ofPart],
    calculated: [
      volume,
      named(
        "wanted",
        `p_brand = 'Brand#12' and p_container in ('SM CASE', 'SM BOX', 'SM PACK', 'SM PKG')
          and l_quantity between 1 and 11 and p_size between 1 and 5
        or p_brand = 'Brand#23' and p_container in ('MED BAG', 'MED BOX', 'MED PKG', 'MED PACK')
          and l_quantity between 10 and 20 and p_size between 1 and 10
        or p_brand = 'Brand#34' and p_container in ('LG CASE', 'LG BOX', 'LG PACK', 'LG PKG')
          and l_quantity between 20 and 30 and p_size between 1 and 15`,
      ),
    ],
    filters: [
      is("wanted", "eq", true),
      is("l_shipmode", "in", ["AIR", "REG AIR"]),
      is("l_shipinstruct", "eq", "DELIVER IN PERSON"),
    ],
    measures: [revenue],
  },
  {
    steps: [
      {
        name: "shipped",
        table: "lineitem",
        filters: from("l_shipdate", "1994-01-01", "1995-01-01"),
        groupBy: by("l_partkey", "l_suppkey"),
        measures: [formula("0.5 * sum(l_quantity)", "half")],
      },
      {
        name: "overstocked",
        table: "partsupp",
        join: [
          inner("part", on("ps_partkey", "p_partkey")),
          inner("shipped", on("ps_partkey", "l_partkey"), on("ps_suppkey", "l_suppkey")),
        ],
        filters: [is("p_name", "starts_with", "forest"), against("ps_availqty", "gt", "half")],
        select: ["ps_suppkey"],
      },
    ],
    table: "supplier",
    join: [suppliersNation, semi("overstocked", on("s_suppkey", "ps_suppkey"))],
    filters: [is("n_name", "eq", "CANADA")],
    select: ["s_name", "s_address"],
    sort: by("s_name"),
  },
  {
    steps: [suppliersPerOrder("all", []), suppliersPerOrder("late", [late])],
    table: "lineitem",
    join: [
      ofOrder,
      ofSupplier,
      suppliersNation,
      ...["all", "late"].map((step) => inner(step, on("l_orderkey", "l_orderkey"))),
    ],
    filters: [
      late,
      is("o_orderstatus", "eq", "F"),
      is("n_name", "eq", "UNITED STATES"),
      is("all suppliers", "gt", 1),
      is("late suppliers", "eq", 1),
    ],
    groupBy: by("s_name"),
    measures: [count],
    sort: [greatestFirst, ...by("s_name")],
    limit: 100,
  },
  {
    steps: [
      {
        name: "abroad",
        table: "customer",
        calculated: [named("code", "substring(c_phone, 1, 2)")],
        filters: [is("code", "in", ["13", "31", "23", "29", "30", "18", "17"])],
        select: ["c_custkey", "code", "c_acctbal"],
      },
      {
        name: "rich",
        table: "abroad",
        calculated: [named("usual", "avg(case when c_acctbal > 0 then c_acctbal end) over ()")],
        filters: [against("c_acctbal", "gt", "usual")],
        select: ["c_custkey", "code", "c_acctbal"],
      },
    ],
    table: "rich",
    join: [anti("orders", on("c_custkey", "o_custkey"))],
    groupBy: by("code"),
    measures: [count, of("sum", "c_acctbal")],
    sort: by("code"),
  },
];
