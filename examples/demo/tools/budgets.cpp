// What each plant may spend.
#include "demo/tools/arguments.hpp"
#include "demo/tools/company.hpp"
#include "demo/tools/paging.hpp"

namespace demo {
namespace {

constexpr Count forecast_months = 6;

vitrine::FieldOptions month(std::string title) {
  return {.title = std::move(title),
          .description = "Such as 2027-01.",
          .pattern = "^[0-9]{4}-(0[1-9]|1[0-2])$"};
}

struct Outlook {
  Plant plant = Plant::ulsan;
  Count growth_percent = 5;
};

void describe(vitrine::Fields<Outlook>& fields) {
  fields.add("plant", &Outlook::plant, {.required = false});
  fields.add("growth_percent", &Outlook::growth_percent,
             {.title = "Growth (%)", .required = false, .minimum = -50, .maximum = 100});
}

struct Month {
  std::string month;
  Decimal last_year;
  Decimal forecast;

  auto columns() { return std::tie(month, last_year, forecast); }
};

void describe(vitrine::Fields<Month>& fields) {
  fields.add("month", &Month::month);
  fields.add("last_year", &Month::last_year, {.title = "A year before"});
  fields.add("forecast", &Month::forecast);
}

struct Budget {
  Plant plant{};
  std::string first_month;
  std::string last_month;
  Count amount = 0;
};

void describe(vitrine::Fields<Budget>& fields) {
  fields.add("plant", &Budget::plant);
  fields.add("first_month", &Budget::first_month, month("First month"));
  fields.add("last_month", &Budget::last_month, month("Last month"));
  fields.add("amount", &Budget::amount, {.description = "In won.", .minimum = 0, .maximum = 1e12});
}

struct Forecast : Budget {
  Currency currency = Currency::krw;
  std::vector<Month> months;
};

void describe(vitrine::Fields<Forecast>& fields) {
  fields.add("plant", &Forecast::plant);
  fields.add("first_month", &Forecast::first_month);
  fields.add("last_month", &Forecast::last_month);
  fields.add("amount", &Forecast::amount, {.description = "The sum of the months' forecasts."});
  fields.add("currency", &Forecast::currency);
  fields.add("months", &Forecast::months);
}

Forecast forecast_spend(Transaction& db, const Outlook& in) {
  Forecast forecast;
  forecast.plant = in.plant;
  forecast.months =
      db.rows<Month>(R"(
    WITH RECURSIVE ahead (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM ahead WHERE n < ?5),
      spent AS (
        SELECT substr(order_date, 1, 7) AS month,
          sum(iif(currency = 'USD', amount * ?3 / 100, amount)) AS won
        FROM order_totals
        WHERE plant = ?1 AND status NOT IN ('draft', 'cancelled')
          AND order_date > date(?2, '-1 year')
        GROUP BY 1)
    SELECT strftime('%Y-%m', ?2, 'start of month', n || ' months'), coalesce(won, 0), 0,
      (coalesce(won, 0) + (SELECT coalesce(sum(won), 0) / 12 FROM spent)) * (100 + ?4) / 200
        / 100000 * 100000, 0
    FROM ahead
      LEFT JOIN spent ON month = strftime('%Y-%m', ?2, 'start of month', (n - 12) || ' months')
    ORDER BY n)",
                     in.plant, today(), won_per_dollar, in.growth_percent, forecast_months);
  forecast.first_month = forecast.months.front().month;
  forecast.last_month = forecast.months.back().month;
  for (const Month& each : forecast.months) forecast.amount += each.forecast.units();
  return forecast;
}

struct BudgetRow : Budget {
  static constexpr std::string_view sql_columns =
      "plant, first_month, last_month, amount, approved_on";

  Date approved_on{};
  Currency currency = Currency::krw;

  auto columns() { return std::tie(plant, first_month, last_month, amount, approved_on); }
};

void describe(vitrine::Fields<BudgetRow>& fields) {
  fields.add("plant", &BudgetRow::plant);
  fields.add("first_month", &BudgetRow::first_month);
  fields.add("last_month", &BudgetRow::last_month);
  fields.add("amount", &BudgetRow::amount);
  fields.add("currency", &BudgetRow::currency);
  fields.add("approved_on", &BudgetRow::approved_on);
}

BudgetRow approve_budget(Transaction& db, const Budget& in) {
  if (in.last_month < in.first_month) refuse("last_month: it is before first_month.");
  return db
      .rows<BudgetRow>(fmt::format("REPLACE INTO budgets VALUES (?, ?, ?, ?, ?) RETURNING {}",
                                   BudgetRow::sql_columns),
                       in.plant, in.first_month, in.last_month, in.amount, today())
      .at(0);
}

struct BudgetFilter : Paging {};

void describe(vitrine::Fields<BudgetFilter>& fields) {
  add_paging(fields);
}

Page<BudgetRow> list_budgets(Transaction& db, const BudgetFilter& in) {
  constexpr Listing budgets{.name = "budgets",
                            .key = "-rowid",
                            .columns = BudgetRow::sql_columns,
                            .from = "budgets WHERE TRUE"};
  return page_of<BudgetRow>(db, budgets, in);
}

}  // namespace

void add_budget_tools(Company& company) {
  company.tool({.name = "forecast_spend",
                .title = "Spend forecast",
                .description = "Forecast a plant's purchases for the next six months, to approve "
                               "as its budget. Each month is halfway between the same month a year "
                               "before and the year's average, plus growth.",
                .read_only = true},
               forecast_spend);
  company.tool({.name = "approve_budget",
                .title = "Approve a budget",
                .description = "Set what a plant may spend in a run of months. It replaces that "
                               "plant's budget with the same first month.",
                .destructive = false,
                .idempotent = true},
               approve_budget);
  company.tool({.name = "list_budgets",
                .title = "Budgets",
                .description = "List the budgets that have been approved, newest first.",
                .read_only = true},
               list_budgets);
}

}  // namespace demo
