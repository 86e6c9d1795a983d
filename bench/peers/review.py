"""Times pandas or Polars on the questions of review/questions.ts, and prints the times and figures as JSON.

Usage: review.py pandas|polars FOLDER RUNS
"""

import json
import sys
from datetime import date, timedelta

from timing import peak_megabytes, timed

MONTH_ENDS = [date(2024 + month // 12, month % 12 + 1, 1) - timedelta(1) for month in range(1, 13)]
TILES = "A board of twelve tiles, filtered"


def with_pandas(read_path):
    import pandas as pd

    def typed(frame):
        dates = [name for name in frame if name in ("Day", "Month", "Hire Date", "Leave Date")]
        return frame.assign(**{name: pd.to_datetime(frame[name]) for name in dates})

    def big(f, *columns):
        return f.loc[f.Units >= 3, [*columns, "Amount"]]

    def monthly(f):
        return f.groupby(f.Day.dt.to_period("M"))

    def order_values(f):
        return big(f, "Order ID").groupby("Order ID", sort=False).Amount.sum()

    def by_product(f):
        return big(f, "Product").groupby("Product", sort=False).Amount.sum()

    def by_region_and_year(f):
        rows = f.loc[f.Units >= 4, ["Region", "Day", "Amount"]]
        return rows.groupby(["Region", rows.Day.dt.year]).Amount.sum()

    def board(f):
        rows = f[(f.Day >= "2024-10-01") & (f.Day <= "2024-12-31") & f.Region.isin(["East", "West"])]
        groups = [rows.groupby("Region"), rows.groupby("Product"), monthly(rows)]
        figures = [rows.Amount.sum(), rows.Amount.mean(), rows.Units.sum()]
        return figures + [x for g in groups for s in (g.Amount.sum(), g.Amount.mean(), g.Units.sum()) for x in s]

    def targets(f, plan):
        actual = f.loc[f.Day.dt.year == 2024, ["Region", "Amount"]].groupby("Region").Amount.sum()
        return actual / plan[plan.Month.dt.year == 2024].groupby("Region").Target.sum()

    def cohorts(f):
        years = f[["Customer"]].assign(year=f.Day.dt.year).drop_duplicates()
        first = years.groupby("Customer").year.transform("min")
        counts = years.groupby([first.rename("cohort"), years.year - first]).size().unstack()
        return counts.div(counts[0], axis=0).stack().dropna()

    def pareto(f):
        totals = f.groupby("Customer", sort=False).Amount.sum().sort_values(ascending=False)
        return [(totals.cumsum() < 0.8 * totals.sum()).sum() + 1]

    def baskets(f):
        items = f[["Order ID", "Product"]].drop_duplicates()
        pairs = items.merge(items, on="Order ID")
        return pairs[pairs.Product_x < pairs.Product_y].groupby(["Product_x", "Product_y"]).size().nlargest(5)

    def reconcile(left, right):
        both = left.merge(right, on="Reference", how="outer", indicator=True)
        return both.groupby(["_merge", both.Amount_x == both.Amount_y], observed=True).size()

    def spans(staff):
        hired, left = staff["Hire Date"], staff["Leave Date"]
        return [((hired <= end) & ~(left <= end)).sum() for end in map(pd.Timestamp, MONTH_ENDS)]

    questions = {
        "Median, mean and extremes": lambda f: big(f).Amount.agg(["median", "mean", "min", "max"]),
        "12 groups": lambda f: big(f, "Region").groupby("Region").Amount.agg(["sum", "mean"]).stack(),
        "Top 10 of 900 groups": lambda f: by_product(f).nlargest(10),
        "A sum under two filters": lambda f: [f.Amount[(f.Units >= 3) & (f.Region == "East")].sum()],
        "Monthly trend": lambda f: monthly(big(f, "Day")).Amount.sum(),
        "Correlation": lambda f: [big(f, "Units").corr().iloc[0, 1]],
        "Steps: median order value": lambda f: [order_values(f).median()],
        "Steps: customers by first year": lambda f: big(f, "Customer", "Day").groupby("Customer", sort=False).Day.min().dt.year.value_counts(),
        "SQL: by region and year": by_region_and_year,
        "Bottom 10 in place of top 10": lambda f: by_product(f).nsmallest(10),
        "The trend's change on last year": lambda f: monthly(big(f, "Day")).Amount.sum().diff(12).dropna(),
        "Mean in place of median order value": lambda f: [order_values(f).mean()],
        TILES: board,
    }
    analyses = {"Targets": targets, "Cohorts": cohorts, "Pareto": pareto, "Baskets": baskets, "Reconcile": reconcile, "Spans": spans}
    # Parsing dates counts neither as loading nor as a question.
    return lambda name: pd.read_csv(read_path(name)), typed, questions, analyses


def with_polars(read_path):
    import polars as pl

    c = pl.col
    amount, day, total = c("Amount"), c("Day"), c("Amount").sum()
    month = day.dt.truncate("1mo")

    def big(f):
        return f.lazy().filter(c("Units") >= 3)

    def column(query, name="Amount"):
        return query.collect()[name]

    def order_values(f):
        return big(f).group_by("Order ID").agg(total)

    def by_product(f):
        return big(f).group_by("Product").agg(total)

    def monthly(f):
        return big(f).group_by(month).agg(total).sort("Day")

    def by_region(f):
        figures = big(f).group_by("Region").agg(total, mean=amount.mean()).collect()
        return [*figures["Amount"], *figures["mean"]]

    def board(f):
        rows = f.filter(day.is_between(date(2024, 10, 1), date(2024, 12, 31)), c("Region").is_in(["East", "West"]))
        measures = [one.alias("x") for one in (total, amount.mean(), c("Units").sum())]
        grouped = [rows.group_by(key).agg(one) for key in ("Region", "Product", month) for one in measures]
        return [x for tile in [*map(rows.select, measures), *grouped] for x in tile["x"]]

    def targets(f, plan):
        actual = f.lazy().filter(day.is_between(date(2024, 1, 1), date(2024, 12, 31))).group_by("Region").agg(total)
        goal = plan.lazy().filter(c("Month").dt.year() == 2024).group_by("Region").agg(c("Target").sum())
        return column(actual.join(goal, on="Region").select(amount / c("Target")))

    def cohorts(f):
        years = f.lazy().select("Customer", year=day.dt.year()).unique()
        counts = years.with_columns(cohort=c("year").min().over("Customer")).group_by("cohort", "year").len()
        return column(counts.select(c("len") / c("len").max().over("cohort")), "len")

    def pareto(f):
        totals = f.lazy().group_by("Customer").agg(total).sort("Amount", descending=True)
        return column(totals.select((amount.cum_sum() < 0.8 * total).sum() + 1))

    def baskets(f):
        items = f.lazy().select("Order ID", "Product").unique()
        pairs = items.join(items, on="Order ID").filter(c("Product") < c("Product_right"))
        return column(pairs.group_by("Product", "Product_right").len().top_k(5, by="len"), "len")

    def reconcile(left, right):
        both = left.lazy().join(right.lazy(), on="Reference", how="full")
        status = [amount.is_null().alias("a"), c("Amount_right").is_null().alias("b"), (amount == c("Amount_right")).alias("c")]
        return column(both.group_by(status).len(), "len")

    def spans(staff):
        hired, left = c("Hire Date"), c("Leave Date")
        return staff.select(((hired <= end) & (left > end).fill_null(True)).sum().alias(str(end)) for end in MONTH_ENDS).row(0)

    questions = {
        "Median, mean and extremes": lambda f: big(f).select(a=amount.median(), b=amount.mean(), c=amount.min(), d=amount.max()).collect().row(0),
        "12 groups": by_region,
        "Top 10 of 900 groups": lambda f: column(by_product(f).top_k(10, by="Amount")),
        "A sum under two filters": lambda f: column(big(f).filter(c("Region") == "East").select(total)),
        "Monthly trend": lambda f: column(monthly(f)),
        "Correlation": lambda f: column(big(f).select(pl.corr("Amount", "Units"))),
        "Steps: median order value": lambda f: column(order_values(f).select(amount.median())),
        "Steps: customers by first year": lambda f: column(big(f).group_by("Customer").agg(day.min()).group_by(day.dt.year()).len(), "len"),
        "SQL: by region and year": lambda f: column(f.lazy().filter(c("Units") >= 4).group_by("Region", day.dt.year()).agg(total)),
        "Bottom 10 in place of top 10": lambda f: column(by_product(f).bottom_k(10, by="Amount")),
        "The trend's change on last year": lambda f: column(monthly(f)).diff(12).drop_nulls(),
        "Mean in place of median order value": lambda f: column(order_values(f).select(amount.mean())),
        TILES: board,
    }
    analyses = {"Targets": targets, "Cohorts": cohorts, "Pareto": pareto, "Baskets": baskets, "Reconcile": reconcile, "Spans": spans}
    return lambda name: pl.read_csv(read_path(name), try_parse_dates=True), lambda frame: frame.rechunk(), questions, analyses


library, folder, runs = sys.argv[1:]
read, prepare, questions, analyses = {"pandas": with_pandas, "polars": with_polars}[library](lambda name: f"{folder}/{name}.csv")
times, figures = {}, {}


def ask(name, question, *frames):
    times[name], found = timed(lambda: question(*frames), int(runs))
    figures[name] = [float(figure) for figure in found]


times["Upload"], orders = timed(lambda: read("orders"), int(runs))
orders = prepare(orders)
for name, question in questions.items():
    ask(name, question, orders)
peak = peak_megabytes()
others = {"Targets": ["orders", "targets"], "Reconcile": ["ledger", "bank"], "Spans": ["staff"]}
for name, analysis in analyses.items():
    ask(name, analysis, *[orders if table == "orders" else prepare(read(table)) for table in others.get(name, ["orders"])])
print(json.dumps({"times": times, "figures": figures, "peakMegabytes": peak}))
