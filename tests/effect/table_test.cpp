#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <mote/parameters.hpp>
#include <set>
#include <utility>

namespace mote {
namespace {

/// Calls `visit` with the fields of an emitter, and with those of a new entry of each of its lists.
template <class Visit>
void for_each_table(Visit visit) {
  EmitterDef emitter;
  visit(fields_of(emitter));
  for (const Field& list : fields_of(emitter)) {
    if (list.parameter().type != ParameterType::list) continue;
    SCOPED_TRACE(list.parameter().key);
    ASSERT_TRUE(list.insert(0));
    visit(list.entry(0));
  }
}

template <class Visit>
void for_each_scalar(Visit visit) {
  for_each_table([&](const std::vector<Field>& fields) {
    for (const Field& field : fields) {
      SCOPED_TRACE(field.parameter().key);
      if (field.parameter().type != ParameterType::list) visit(field);
    }
  });
}

/// Each field's value, or for a list its length.
std::vector<Value> values_of(const std::vector<Field>& fields) {
  std::vector<Value> values;
  values.reserve(fields.size());
  for (const Field& field : fields) {
    values.push_back(field.parameter().type == ParameterType::list ? static_cast<double>(field.size()) : field.get());
  }
  return values;
}

Result<void> change(const Field& field) {
  const Parameter& parameter = field.parameter();
  switch (parameter.type) {
    case ParameterType::list: return field.insert(0);
    case ParameterType::boolean: return field.set(!std::get<bool>(field.get()));
    case ParameterType::text: return field.set(std::string("changed"));
    default: break;
  }
  const double now = std::get<double>(field.get());
  if (parameter.type == ParameterType::choice) return field.set(now == 0 ? 1.0 : 0.0);
  return field.set(now == parameter.allowed.max ? parameter.allowed.min : parameter.allowed.max);
}

TEST(Table, KeysAreUniqueInAnyLetterCaseAndFitInAPath) {
  for_each_table([](const std::vector<Field>& fields) {
    for (const Field& field : fields) {
      const std::string_view key = field.parameter().key;
      EXPECT_EQ(
          std::ranges::count_if(fields, [&](const Field& other) { return same_name(other.parameter().key, key); }), 1)
          << key;
      EXPECT_EQ(split_path(key).value(), std::vector<PathStep>{key});
    }
  });
}

TEST(Table, EveryRowHasASentenceOfHelpAndWhatItsTypeNeeds) {
  for_each_table([](const std::vector<Field>& fields) {
    for (const Field& field : fields) {
      const Parameter& parameter = field.parameter();
      EXPECT_TRUE(parameter.help.ends_with('.')) << parameter.key;
      EXPECT_EQ(parameter.choices.empty(), parameter.type != ParameterType::choice) << parameter.key;
      EXPECT_EQ(parameter.items.empty(), parameter.type != ParameterType::list) << parameter.key;
    }
  });
}

TEST(Table, EachGroupIsInOnePiece) {
  std::set<std::string_view> seen;
  std::string_view present;
  for (const Parameter& parameter : emitter_parameters()) {
    EXPECT_TRUE(!parameter.group.empty() && (seen.insert(parameter.group).second || parameter.group == present))
        << parameter.key;
    present = parameter.group;
  }
}

TEST(Table, DefaultsAreThoseOfTheStructsAndAreAllowed) {
  for_each_scalar([](const Field& field) {
    const Value initial = field.parameter().default_value();
    EXPECT_EQ(field.get(), initial);
    EXPECT_TRUE(field.set(initial));
  });
}

TEST(Table, AKeyOfCocosThatIsAbsentMeansZeroButForTheBlend) {
  for_each_scalar([](const Field& field) {
    if (field.parameter().origin != Origin::cocos || field.parameter().key.starts_with("blendFunc")) return;
    EXPECT_TRUE(field.get() == Value{0.0} || field.get() == Value{false} || field.get() == Value{std::string()});
  });
}

TEST(Table, TheEndsOfEachRangeAndSliderAreAllowedAndNothingBeyond) {
  for_each_scalar([](const Field& field) {
    const Parameter& parameter = field.parameter();
    if (parameter.type != ParameterType::number && parameter.type != ParameterType::integer) return;
    const auto [min, max] = parameter.allowed;
    EXPECT_LT(parameter.typical.min, parameter.typical.max);
    for (const double value : {min, max, parameter.typical.min, parameter.typical.max}) {
      ASSERT_TRUE(field.set(value)) << value;
      EXPECT_FLOAT_EQ(static_cast<float>(std::get<double>(field.get())), static_cast<float>(value));
    }
    EXPECT_FALSE(field.set(min - std::abs(min) - 1));
    EXPECT_FALSE(field.set(2 * max + 1));
  });
}

TEST(Table, EveryChoiceCanBeMadeByItsName) {
  for_each_scalar([](const Field& field) {
    for (const Choice& choice : field.parameter().choices) {
      ASSERT_TRUE(field.set(std::string(choice.name)));
      EXPECT_EQ(field.get(), Value{static_cast<double>(choice.number)});
    }
  });
}

TEST(Table, EachRowReachesAFieldOfItsOwn) {
  for_each_table([](const std::vector<Field>& fields) {
    for (std::size_t index = 0; index < fields.size(); ++index) {
      SCOPED_TRACE(fields[index].parameter().key);
      std::vector<Value> before = values_of(fields);
      ASSERT_TRUE(change(fields[index]));
      const std::vector<Value> after = values_of(fields);
      EXPECT_NE(std::exchange(before[index], after[index]), after[index]);
      EXPECT_TRUE(before == after);
    }
  });
}

}  // namespace
}  // namespace mote
