"""Times pandas or Polars on one file, in process, and prints the times and answers as JSON.

Usage: frames.py pandas|polars SHAPE FILE RUNS
"""

import json
import sys
import warnings

from timing import peak_megabytes, timed

warnings.simplefilter("ignore")  # the messy file's footnote mixes a column's types


def with_pandas(shape, path):
    import pandas as pd

    def load():
        if shape == "xlsx":
            return pd.read_excel(path)
        if shape != "messy":
            return pd.read_csv(path)
        frame = pd.read_csv(path, sep=";", skiprows=2).iloc[:-1]
        digits = frame.Salary.str.replace("[€.]", "", regex=True).str.replace(",", ".")
        return frame.assign(Salary=digits.astype(float), HireDate=pd.to_datetime(frame.HireDate, format="%d.%m.%Y"))

    def rows(frame):
        return frame.reset_index().values.tolist()

    def matching(frame):
        wanted = (frame.Salary >= 80000) & (frame.Age <= 45) & (frame.Department == "IT")
        return [[len(frame.loc[wanted, ["Name", "Department", "Salary", "Age"]])]]

    def trend(frame):
        months = frame.groupby(frame.HireDate.dt.to_period("M")).Salary.sum()
        return [[f"{month}-01", total] for month, total in months.items()]

    questions = {
        "statistics": lambda f: [f.Salary.agg(["mean", "median", "max", "min"]).tolist()],
        "group": lambda f: rows(f.groupby("Department").agg(n=("Age", "size"), pay=("Salary", "mean"), age=("Age", "mean"))),
        "many groups": lambda f: rows(f.groupby("Team", sort=False).Salary.sum().nlargest(10)),
        "filter": matching,
        "trend": trend,
        "correlation": lambda f: [[f.YearsExperience.corr(f.Salary)]],
    }
    questions |= {
        "statistics, filtered": lambda f: questions["statistics"](f.loc[f.Age >= 30, ["Salary"]]),
        "group, filtered": lambda f: questions["group"](f.loc[f.Age >= 30, ["Department", "Salary", "Age"]]),
        "correlation, filtered": lambda f: questions["correlation"](f.loc[f.Age >= 30, ["YearsExperience", "Salary"]]),
    }
    # Parsing dates counts neither as loading nor as a question.
    return load, lambda frame: frame.assign(HireDate=pd.to_datetime(frame.HireDate)), questions


def with_polars(shape, path):
    import polars as pl

    pay, age, hired = pl.col("Salary"), pl.col("Age"), pl.col("HireDate")

    def load():
        if shape == "xlsx":
            return pl.read_excel(path)
        if shape != "messy":
            return pl.read_csv(path, schema_overrides={"HireDate": pl.Date})
        frame = pl.read_csv(path, separator=";", skip_rows=2)[:-1]
        digits = pay.str.replace_all("[€.]", "").str.replace(",", ".")
        return frame.with_columns(digits.cast(pl.Float64), hired.str.to_date("%d.%m.%Y"))

    def matching(frame):
        found = frame.lazy().filter(pay >= 80000, age <= 45, pl.col("Department") == "IT")
        return [[found.select("Name", "Department", "Salary", "Age").collect().height]]

    questions = {
        "statistics": lambda f: f.select(a=pay.mean(), b=pay.median(), c=pay.max(), d=pay.min()).rows(),
        "group": lambda f: f.group_by("Department").agg(pl.len(), pay.mean(), age.mean()).rows(),
        "many groups": lambda f: f.group_by("Team").agg(pay.sum()).top_k(10, by="Salary").rows(),
        "filter": matching,
        "trend": lambda f: f.group_by(hired.dt.truncate("1mo")).agg(pay.sum()).sort("HireDate").rows(),
        "correlation": lambda f: f.select(pl.corr("YearsExperience", "Salary")).rows(),
    }

    def older(frame, *columns):
        return frame.lazy().filter(age >= 30).select(columns).collect()

    questions |= {
        "statistics, filtered": lambda f: questions["statistics"](older(f, "Salary")),
        "group, filtered": lambda f: questions["group"](older(f, "Department", "Salary", "Age")),
        "correlation, filtered": lambda f: questions["correlation"](older(f, "YearsExperience", "Salary")),
    }
    return load, lambda frame: frame.rechunk(), questions


library, shape, path, runs = sys.argv[1:]
load, prepare, questions = {"pandas": with_pandas, "polars": with_polars}[library](shape, path)
times, answers = {}, {}
times["import"], frame = timed(load, int(runs))
frame = prepare(frame)
for name, question in questions.items():
    times[name], answers[name] = timed(lambda: question(frame), int(runs))
print(json.dumps({"times": times, "answers": answers, "peakMegabytes": peak_megabytes()}, default=str))
