// Bars separate concepts. The words of a concept mean the same in a column's name, and the first one names the concept.

export const NAME_CONCEPTS = `name title 名称 名字 姓名 名 标题 题目 | id identifier code key 编号 代码 号 码 编码 序号 号码 代号
  | count num number qty cnt 数 数量 量 个数 人数 | occurrence 次数 次 | quantity qty unit volume units_sold sell sold 卖 卖出 数量 销量 销售量 件数
  | amount amt value 金额 额 金 款 数额 | type kind category class 类型 种类 类别 分类 品类 类目 | subcategory sub-category 子类 子类别 子品类
  | date time 日期 时间 | year yr 年 年份 年度 | month 月 月份 | day 天 日 天数 | hour hr 小时 时长 小时数
  | rate ratio percent percentage pct proportion 率 比例 比率 百分比 占比 | average avg mean 平均 均 | total 总
  | salary pay paid wage income earn earning compensation payroll 工资 薪资 薪水 薪酬 年薪 月薪 收入 薪 待遇 挣 赚
  | sales revenue turnover sell sold gmv 卖 卖出 销售额 营收 营业额 销售收入 销售 收入 业绩 销售金额 成交金额 成交额 | profit 利润 盈利 毛利 | margin profit_margin 利润率 毛利率
  | aov order_value basket_value 客单价 | 1 first 一 | 2 second 二 | 3 third 三 | 4 fourth 四 | child children kid 孩子 子女
  | gross earning revenue | cost expense spend spent spending charge fee cogs freight 运费 成本 费用 支出 花费 开销 消耗 费
  | price cost priced 价格 单价 售价 价 价钱 价值 定价 多少钱 是多少钱 | discount 折扣 优惠 | budget 预算 | balance 余额 | tax vat gst 税 | fte | cancel cancelled canceled cancellation | bonus 奖金 | commission 提成 佣金 | benefit perk 福利 | mrr | arr
  | age aged years_old how_old 年龄 岁 年纪 岁数 多少岁 几岁 | gender sex 性别 | male 男 男性 | female 女 女性 | married 已婚 结婚 | marital 婚姻
  | experience exp tenure seniority 经验 工作年限 工龄 工作经验 年限 司龄 | education 学历 教育 | birth born birthday dob 出生 生日 生
  | attrition churn turnover left leave leaver quit termination terminated exit resigned 离职 流失 离开 | hire join joiner 入职 雇佣 加入 聘用 雇用 | overtime over_time 加班 | satisfaction satisfied csat 满意度
  | department dept division 部门 系 院系 学院 科室 | job role position occupation profession 职位 岗位 职业 工作 职务 职称 头衔
  | region area zone territory district 地区 区域 大区 区 | country nation nationality origin 国家 国籍 国 | origin region 产地 原产地 来源
  | city town 城市 市 | state province 州 省 省份 | address residence 地址 住址 住所 居住地 住处
  | location place site venue 位置 地点 办公地点 办公地 工作地点 地方 场所 所在地 哪里 哪儿
  | channel 渠道 | segment 细分 客群 客户类型 | brand make 品牌 | status state 状态 | level tier grade 等级 级别 级 层级 | rank ranking 排名 名次
  | score point pts grade mark 得分 分数 成绩 分 | rating score 评分 评级 分数 | ship shipping shipment delivery 发货 配送 运输 物流 | mode method way 方式 模式 方法
  | payment pay 支付 付款 | return returned refund 退货 退款 | stock inventory 库存 | height tall 身高 高度 海拔 | weight weigh 重量 体重
  | length duration runtime long 长度 时长 | speed velocity 速度 速 | temperature temp 温度 气温 | size 大小 规模 尺寸
  | area 面积 | capacity 容量 容纳 | distance dist mile km 距离 | population inhabitant resident 人口 居民 人口数
  | description desc 描述 说明 简介 介绍 | phone telephone tel 电话 电话号码 | email mail 邮箱 电子邮件 邮件 | surname last_name 姓 姓氏
  | start begin open 开始 起始 开业 开放 开张 | end finish 结束 截止 | found establish 成立 创立 创建 建立 创办
  | release publish 发行 发布 出版 上映 | buy purchase 购买 买 购 采购
  | win won victory 获胜 胜 赢 | major 专业 主修 | language 语言 | colour color 颜色
  | current curr 当前 | previous prev 之前 | manager mgr 经理 主管 | target goal 目标 | source 来源
  | destination dest 目的地 终点 | usd dollar 美元 | eur euro 欧元 | yuan rmb cny | minute 分钟 | min minimum 下限 | max maximum 上限
  | employee staff worker emp personnel 员工 职员 雇员 工作人员 职工 人员 | customer client buyer cust 客户 顾客 消费者
  | product good merchandise sku 产品 商品 货物 物品 | order 订单 单 下单 | transaction txn 交易 | store shop branch 门店 商店 店 店铺
  | supplier vendor 供应商 供货商 | company firm business 公司 企业 | user visitor 用户 访客 | account 账户 帐户 账号 帐号 | member 成员 会员
  | student pupil 学生 同学 | teacher instructor professor faculty 教师 老师 教授 讲师 教员
  | player athlete 球员 运动员 选手 玩家 队员 | team club 球队 队伍 队 团队 俱乐部 | guest visitor 客人 访客 游客 来宾 宾客 旅客
  | author writer written 作者 作家 | singer artist 歌手 艺术家 | patient 病人 患者 | doctor physician 医生 医师 | applicant candidate 申请人 候选人
  | course 课程 课 | class 班级 班 | school college university 学校 大学 院校 高校 | project 项目 | game match 比赛 游戏 赛事
  | movie film 电影 影片 | book 书 书籍 图书 | song track 歌曲 歌 | car vehicle automobile auto 汽车 车 车辆 | flight 航班 | room 房间 客房
  | document doc 文档 文件 | review comment 评论 评价 | event activity 活动 事件 | station 车站 站 站点 | hotel 酒店 旅馆
  | ticket case 工单 | priority 优先级 | agent rep 客服 坐席 | tag 标签 | subscription subscriber 订阅 | plan 套餐
  | voucher 凭证 | invoice bill 发票 账单 | deal opportunity 商机 | contract 合同 | owner 负责人 | stage 阶段 | click 点击 | impression 曝光 | conversion 转化 | session | visit 访问 | pageview 浏览 | download 下载 | device 设备`;

/** Concepts, by their first word, that name people, and those that name other things that a row may stand for. */
export const PEOPLE =
  "employee customer user member student teacher player guest author singer patient doctor applicant";
export const THINGS =
  "product order transaction sales movie book song car flight review event game project course hotel ticket subscription voucher invoice deal contract";

/** Concepts that are units, so that a figure in one is never compared with a column in another. */
export const UNITS = "usd eur yuan minute hour day";

/** Quantities that add up over rows, and words in a name that say that it doesn't. */
export const ADDITIVE = `mrr arr sales profit quantity amount cost gross count occurrence total tax bonus commission fte
  click impression conversion session visit pageview download`;
export const TOTALLED = "mrr arr sales profit quantity gross total";
export const NOT_ADDITIVE = "rate average price margin score level age";
/** Other quantities that people mean the average of. One that is in no list may be meant either way. */
export const AVERAGED = "salary rating rank satisfaction experience height speed temperature";
/** Percentages, and how long something took. */
export const AVERAGED_NAMES =
  /%|(deliver|lead|respon|resol|wait|transit|cycle).*(time|day|hour|min|sec)|(day|hour|time)s?.to\b|(响应|等待|交付|配送|处理).*[时天]/i;

/** Words that ask for a number of rows, even where the rows hold money. */
export const COUNTING =
  /how many|number|\bcounts?\b|#|volume|often|common|frequen|distribut|\b(order|ticket|row|record|entrie|subscription)s\b|[数量几常]|多少[个笔条单张人家次名位]|[订下工]单|记录|分布/i;

/** Quantities of which more is better. */
export const DESIRED =
  "sales profit margin aov mrr arr quantity amount salary rating score satisfaction click conversion";

/** Stored values that people write in several ways. */
export const VALUE_CONCEPTS = `male m man men boy 男 男性 男生 男士 | female f woman women girl 女 女性 女生 女士
  | hr human_resources 人力资源 人事 人力 | finance 财务 | it 技术 信息技术 | sales 销售 | marketing 市场 | engineering 工程
  | r&d research_and_development 研发 | east eastern 东部 | west western 西部 | south southern 南部
  | north northern 北部 | central 中部 | usa us united_states america american 美国 | uk united_kingdom britain 英国
  | china chinese 中国 | japan japanese 日本 | europe european 欧洲 | germany german 德国 | france french 法国 | canada 加拿大
  | australia 澳大利亚 | india 印度 | russia 俄罗斯 | married 已婚 | single unmarried 单身 未婚 | divorced 离异 | online 线上
  | furniture 家具 | electronics 电子产品 | clothing clothes apparel 服装`;
