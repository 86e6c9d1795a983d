/**
 * The grammar's words in both languages. A key is a kind of token, then what the word says within that kind.
 * Entries are separated by spaces, and `_` joins the words of a phrase.
 */
export const GRAMMAR_WORDS = {
  "fn:avg": "average avg mean averaged on_average 平均 平均值 平均数 均值 平均下来 人均 均",
  "fn:sum": "sum total grand_total summed sum_total combined add_up 总 总和 总计 合计 总额 总量 之和 求和 汇总 加起来",
  "fn:median": "median 中位数 中值",
  "fn:stddev": "standard_deviation std stdev stddev std_dev 标准差",
  "fn:range": "range 极差",
  "fn:stats": "statistics stats summary_statistics 统计信息 统计数据 统计量",
  "fn:percentile": "percentile 分位数 百分位 百分位数 分位",
  altogether: "in_total altogether 一共 总共 共 共计 总有",
  totals: "subtotal total_row 带合计 带总计 合计行 总计行 小计",
  analyse: "analyze analyse analysis 分析 统计",
  "count:tally": "count frequency tally rowcount occurrence how_often 次数 频次 频数 计数",
  "count:number": "number_of #_of # no._of num_of 数量 数 个数 数目 总数 总数量 条数 量",
  "count:staff": "headcount head_count",
  "count:people": "人数 总人数",
  "count:many": "how_many how_many_times 有多少 有几 多少 几",
  much: "how_much 多少钱 有多少钱 多大 多长 多久",
  "most:desc": "highest largest biggest greatest maximum max best peak 最高 最大 最大值 最高值 最好 最佳 最丰富 峰值",
  "most:asc": "lowest smallest minimum min worst 最低 最小 最小值 最低值 最差",
  "many:desc": "most majority 最多",
  "many:asc": "least fewest 最少",
  "top:desc": "top leading 前 排名前 排前",
  "top:asc": "bottom 倒数 排名后",
  first: "first 第一",
  "nth:2": "second 2nd 第二 第2",
  "nth:3": "third 3rd 第三 第3",
  "common:desc": `most_common most_commonly most_frequent most_frequently most_often most_popular commonest most_repeated
    most_used busiest mode_of 最常见 最普遍 最频繁 最常用 最常 最受欢迎 最流行 众数`,
  "common:asc": `least_common least_commonly least_frequent least_frequently least_often least_popular rarest
    最少见 最不常见 最罕见`,
  "cmp:gt": "> above over exceed exceeding exceeded surpass after later_than 大于 高于 超过 多于 超出 晚于 超",
  "cmp:gte": ">= ≥ at_least since greater_than_or_equal_to 至少 大于等于 大于或等于 不少于 满 起码 自",
  "cmp:lt": "< below under before earlier_than prior_to 小于 低于 少于 不到 不足 不满 未满 早于",
  "cmp:lte": "<= ≤ at_most up_to until less_than_or_equal_to 至多 小于等于 小于或等于 截至",
  "cmp:eq": "equal equal_to exactly 等于 恰好 正好",
  "cmp:ne": "!= <> ≠",
  "post:gte": "+ and_up or_later onwards 以上 及以上 或以上 以来",
  "post:lte": "or_earlier 以下 及以下 或以下 以内",
  "post:gt": "以后 之后 后",
  "post:lt": "以前 之前",
  "more:gt": "more greater higher larger bigger better 高 大 多 更高 更大 更多",
  "more:lt": "less fewer lower smaller worse 低 小 少 更低 更小 更少",
  "sign:gt": "positive 为正 正数",
  "sign:lt": "negative 为负 负数",
  loss: "lose_money losing_money lost_money unprofitable loss_making at_a_loss 亏损 亏本 亏钱",
  several: "more_than_once 多个 多名 多次 多种 多位 不止一",
  than: "than 比",
  between: "between 介于 之间",
  "to:word": "to through 到 至",
  "to:dash": "- ~ – —",
  and: "and & but as_well_as along_with 和 与 及 以及 并且 且 并 跟 、 而且 但 但是",
  or: "or nor 或 或者 或是",
  not: `not no neither non without except except_for excluding exclude omit leave_out remove other_than outside never isn't aren't don't doesn't didn't
    wasn't weren't haven't hasn't 不 非 没 没有 从没 从未 从来没有 无 未 除了 除 排除 不包括 不含 去掉 剔除`,
  besides: "以外 之外 外 除外",
  respectively: "分别 各自",
  others: "其他 其它 其余 别的",
  "by:by": "by based_on according_to as_per depending_on in_terms_of across 按 按照 根据 依据 基于",
  "by:each": "each every for_each 每 各 各个 每一",
  "by:per": "per /",
  wise: "wise",
  vs: "vs vs. v/s v. versus against compare compared compared_to compared_with comparing comparison as_a_function_of 对比 比较 相比",
  relation: "relationship relation relate related vary varies association lead_to depend_on 关系 关联 随 随着",
  "which:which": "which 哪 哪些 哪一 哪几",
  "which:who": "who whom whose 谁",
  when: "when 何时 什么时候 哪天 哪一天",
  distinct: "distinct unique different various 不同 不重复 不要重复 去重 唯一 不一样",
  all: "all 所有 全部",
  whole: "whole_company entire_company company_wide overall 全公司 整个公司 整体 总体 全体",
  any: "any anything anyone anybody exist some someone 存在",
  whether: "whether is_it_true_that 是否 吗 是不是 有没有",
  they: "they them their he she him his her those these 他们 她们 它们 它 其中 这些 那些",
  "follow:swap": "instead same_for what_about how_about make_it switch_to change_to 呢 换成 改成 改为",
  "follow:add": "also add too as_well 再 加上 也",
  stop: ". ? ! ; 。 顺便 另外 此外 and_also",
  blank: "blank null empty missing nan 空 空值 缺失 空白 缺失值",
  "match:contains": "contain containing 包含 含有 带有 含",
  "match:starts_with": "start_with starting_with begin_with beginning_with",
  "match:ends_with": "end_with ending_with ending_in",
  "chart:bar": "bar bar_chart bar_graph barchart bargraph barplot column_chart stacked_column 柱状图 条形图 柱形图",
  "chart:line": "line line_chart line_graph line_plot linechart linegraph lineplot multiline curve 折线图 曲线图 线图",
  "chart:area": "area_chart area_graph 面积图",
  "chart:scatter": "scatter scatterplot scatterchart scattergram scattergraph scattered point dot circle bubble 散点图",
  "chart:histogram": "histogram 直方图",
  "chart:pie": "pie piechart donut 饼图 饼状图",
  "chart:heatmap": "heatmap heat_map 热力图",
  "chart:combo": "combo_chart combination_chart dual_axis_chart 组合图 双轴图",
  "chart:pareto": "pareto_chart pareto_diagram 帕累托图 柏拉图",
  "chart:waterfall": "waterfall waterfall_chart 瀑布图",
  "chart:funnel": "funnel_chart 漏斗图",
  "chart:box": "box_plot boxplot box_chart box_and_whisker 箱线图 箱形图 箱型图",
  "chart:map": "map choropleth 地图",
  plot: `plot chart graph draw visualize visualise visualization visualisation visual diagram render axis axes x y xy
    abscissa ordinate vertical vertically legend mark connect 图 图表 画 绘制 可视化 横轴 纵轴`,
  split: `split_out group grouped split break broken breakdown break_down broken_down broken_out segregate partition cluster
    aggregate categorize categorise classify classified organize segmented bucketed slice 分组 拆分 细分 划分 分 分成`,
  color: "color colour hue color_code color_coded distinguish differentiate identify encode shade 颜色 着色",
  facet: "facet small_multiple multiple separate separately subplot panel matrix series side_by_side 分面",
  "style:stacked": "stack 堆叠 堆积",
  "style:horizontal": "horizontal horizontally 横向",
  "bins:width": "bin bucket interval bin_size bin_width increment binned 组距 区间",
  sort: "sort sorted order_by ordered_by arrange rank ranking in_order 排序 排列 排名 排行 顺序 依次 排",
  "order:desc": `descending desc decreasing descending_order decreasing_order desc_order high_to_low highest_to_lowest
    largest_to_smallest most_to_least highest_first largest_first 降序 倒序 从高到低 从大到小 从多到少 由高到低 由大到小
    由多到少 从晚到早`,
  "order:asc": `ascending asc increasing ascending_order increasing_order asc_order low_to_high lowest_to_highest
    smallest_to_largest least_to_most lowest_first alphabetical alphabetically alphabetical_order chronologically
    升序 正序 从低到高 从小到大 从少到多 由低到高 由小到大 由少到多 从早到晚 字母顺序`,
  "grain:year": "year 年 年份",
  "grain:quarter": "quarter 季度 季",
  "grain:month": "month 月 月份 单月",
  "grain:week": "week 周 星期",
  "grain:day": "day 天 日 单日",
  "grain:fiscal_year": "fiscal_year financial_year fy 财年 财政年度 会计年度",
  "grain:fiscal_quarter": "fiscal_quarter financial_quarter 财季 财务季度",
  "grain:weekday": "weekday day_of_week day_of_the_week 星期几 周几",
  "grain:hour_of_day": "hour hour_of_day hour_of_the_day 小时",
  "grain:month_of_year": "month_of_year month_of_the_year calendar_month",
  "every:year": "yearly annual annually 年度 逐年 历年",
  "every:quarter": "quarterly 逐季",
  "every:month": "monthly 月度 逐月",
  "every:week": "weekly 逐周",
  "every:day": "daily 逐日",
  "days:1": "monday 周一 星期一",
  "days:2": "tuesday 周二 星期二",
  "days:3": "wednesday 周三 星期三",
  "days:4": "thursday 周四 星期四",
  "days:5": "friday 周五 星期五",
  "days:6": "saturday 周六 星期六",
  "days:7": "sunday 周日 星期日 星期天",
  "days:12345": "workday working_day 工作日 平日",
  "days:67": "weekend 周末",
  trend: "trend trended trending over_time across_time through_time timeline time_series evolution 趋势 走势 随时间",
  change: "change changed changing difference 变化 变动 差异 差距 差别",
  moved: `drop dropped fall fell decline decrease rise rose increase grow grew go_up go_down went_up went_down
    下降 下滑 上升 上涨 减少 增加`,
  distribution: "distribution distributed spread 分布 构成",
  "share:part": "share percentage percent proportion fraction % 占比 比例 百分比 比重 份额 占",
  "share:rate": "rate 率",
  "show:yoy_pct": "yoy year_over_year year_on_year 同比 同比增长 同比增长率 同比增速 比去年增长 比上年增长",
  "show:change_pct": `growth growth_rate %_change percent_change percentage_change period_over_period
    变化率 变动率 环比 环比增长 环比增长率 增长率 增速 增长`,
  "show:change_pct:month": "mom month_over_month month_on_month 比上月增长 比上个月增长",
  "show:change_pct:quarter": "qoq quarter_over_quarter quarter_on_quarter",
  "show:running_total": "cumulative running_total running_sum 累计 累积",
  "show:moving_avg": "moving_average rolling_average 移动平均 滑动平均",
  correlation: "correlation correlate 相关性 相关",
  only: "only just solely exclusively 只 只有 仅",
  both: "both 都 同时",
  // The soft ones say nothing unless the rows come and go.
  "now:soft": "current currently existing employed still 目前 当前 现在 现有",
  "now:hard": "active 在职 在岗",
  // These say nothing where each row is a sale.
  bought: "buy bought buying purchase purchased purchasing 买 购买 订购 下 消费",
  greeting: "hi hello hey good_morning thanks thank_you help what_can_you_do 你好 您好 谢谢 帮助 你能做什么",
  "rows:any": "row record entry item observation element instance entity data_point sample 记录 行 条目",
  "rows:people": "people person individual everyone respondent participant 人 人员",
  "generic:name": "name named called titled 名称 名字 名叫 名为 叫",
  "generic:kind": "type kind category class level method option 类型 种类 类别 类",
  "generic:value": "value amount figure number numeric numerical 值 数值",
  "generic:id": "id identifier code label 代码 编号 号",
  // These only repeat what a number column beside them says: "wind speed", "points scored".
  attribute: "score scored grade rating speed size magnitude reading measurement pay paid charged",
  spend: "spend spent spending expense 花 花费 支出 费用 开支",
  payroll: "payroll wage_bill salary_bill salary_cost salary_spend staff_cost 人力成本 人工成本 薪酬成本 工资成本",
  // Where the data is. Counting them or grouping by them is another matter.
  setting: "dataset database table file spreadsheet column field result company store 数据库 数据集 表 表格 公司 工作",
  single: "a_single one_single 单个 单次 单笔",
  same: "same identical constant 相同 一样",
  "unit:usd": "$ dollar usd 美元",
  "unit:eur": "€ euro 欧元",
  "unit:yuan": "¥ yuan 元 块 块钱",
  "unit:minute": "minute 分钟",
  unit: "£ degree times",
} as const;

/** Chinese measure words, which stand between a number or "each" and its noun. */
export const CLASSIFIERS = "个 位 名 种 条 家 座 所 门 场 件 次 项 本 部 张 辆 台 间 节 支 笔 款 篇 份 批 套 只 头";

/** Words that carry nothing that a plan could say. Negations, alternatives and "per" must never be among them. */
export const FILLER_WORDS = `, : ( ) [ ] " ' “ ” 「 」 《 》 = == 's 'd 're the a an of in on at for from with within into as
  among amongst is are was were be been being am do does did has have had having there here that this it its what how where
  while i me my we our us you your please can could may_i may_we may_be may_have would will should let's want need like know tell give show
  shown show_us display list find get got fetch retrieve provide calculate compute determine create make made generate
  build produce see look view use using present represent depict indicate illustrate check select put place placed take took
  find_out look_up work_out list_out show_up so then now about regarding corresponding correspond respective respectively associated given
  recorded listed found observed reported mentioned appear occur happen belong fall_in fall_into fall_under fall_within
  ever used work employ receive assign offer achieve reach hold held include involve locate live come came bring brought
  contribute go actual specific particular one_of data information info detail during throughout whole entire pair way
  simple basic multi ok inclusive look_like return_the return_a return_all our_company the_company stored log track
  cover feature specify seen identified measured collect submit post issue perform done provided out_of_all out_of_the
  according_to_the_data at_all of_all_time so_far to_date i'm looking_for interested_in as_a_list exact answer available
  的 地 得 了 着 过 是 为 有 在 于 中 里 内 上 从 由 对 把 将 被 其 之 这 那 那么 该 此 就 还 又 而 呀 啊 吧 呗 们 只看 只要
  一下 一些 一个 一张 一份 请 请问 麻烦 帮 帮忙 我 我们 你 您 给 给出 告诉 想 要 需要 知道 了解 看 看看 查 查看 查询 查找 查出 找
  找出 找到 列 列出 列举 罗列 显示 展示 返回 输出 提供 算 算出 计算 求 写 做 生成 用 以 说 说说 好的 好 能 能够 可以 会
  什么 啥 是多少 为多少 是几 怎么样 怎样 如何 什么样 情况 信息 详情 详细信息 数据 名单 列表 清单 已 已经 曾 曾经 对应 相应
  相关信息 具体 那里 来自 属于 位于 拥有 具有 具备 包括 涉及 出现 发生 进行 参加 参与 从事 担任 获得 得到 取得 达到 使用 采用
  生产 住 居住 任职 管理 负责 登记 贡献 带来 来 去 时 时候 当中 方面 来说 而言 来看 水平`;

/** Adjectives that name their column: a concept, then words for the most, the least, more and less of it. */
export const GRADED_WORDS = `age: oldest eldest 最年长 最老, youngest 最年轻, older, younger
  | price: most_expensive priciest costliest 最贵 最昂贵, cheapest least_expensive 最便宜, more_expensive 贵, cheaper 便宜
  | salary: highest_paid best_paid top_paid, lowest_paid worst_paid | sales: best_selling top_selling 最畅销 卖得最好, worst_selling 卖得最差
  | weight: heaviest 最重, lightest 最轻, heavier 重, lighter 轻
  | length: longest 最长  最久 最远, shortest 最短, longer 长, shorter 短 | speed: fastest 最快, slowest 最慢, faster 快, slower 慢 | profit: most_profitable 最赚钱, least_profitable
  | date: latest newest most_recent 最晚 最新 最近, earliest 最早, 晚, 早`;
